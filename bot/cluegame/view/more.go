package view

import (
	"cmp"
	"slices"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/stored"
	"cluebot/bot/ui"
)

// More has the controls that are not wanted every turn: help first, then the log, then the table's affairs.
func (p Painter) More() chat.Reply {
	var buttons []chat.Button
	if p.ReaderSees == stored.Odds && !p.Over {
		buttons = append(buttons, p.Button(action.Hint.On(p), "Hint"))
	}
	if p.ReaderSees == stored.Odds {
		buttons = append(buttons, p.Button(action.Odds.On(p), "Odds"))
	}
	buttons = slices.Concat(buttons, []chat.Button{p.Button(action.History.On(p), "History")}, p.Mode.extras(p))
	if !p.Over {
		buttons = append(append(buttons, p.Button(action.Settings.On(p), "Settings")), p.dmButton()...)
	}
	rows := ui.Rows(buttons...)
	if !p.Over {
		rows = append(rows, p.Mode.menus(p)...)
	}
	return p.Notice(p.status(), append(rows, p.displayMenu())...)
}

func (p Painter) displayMenu() chat.Row {
	return ui.PickOne(action.Display.On(p), p.Label("Show my table as"),
		ui.Selecting(p.Displays(), cmp.Or(p.Display, stored.Picture)))
}

// Displays are the ways to show a table.
func (p Painter) Displays() []chat.Choice {
	return []chat.Choice{
		ui.Choice(p.Label("Table as a picture"), stored.Picture),
		ui.Choice(p.Label("Table as a grid"), stored.Grid),
		ui.Choice(p.Label("Table as lists, for a screen reader"), stored.Lists),
	}
}
