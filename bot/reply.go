package bot

import (
	"fmt"
	"slices"
	"strconv"

	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/render"
)

// name says which game a message is about, by its channel and players.
func (g *game) name() string {
	place := "Solo game"
	if !g.isSolo() {
		place = fmt.Sprintf("<#%s>", g.Channel)
	}
	if len(g.seats().Players) == 0 {
		return place
	}
	return place + " · " + render.Players(g.seats())
}

// doc starts a document about the game, which may be nil.
func (g *game) doc(title string, sections ...render.Section) *render.Doc {
	doc := &render.Doc{Title: title, Sections: sections}
	if g != nil {
		doc.Game = g.name()
	}
	return doc
}

// reply sends all of a document, with the controls under its last page.
func reply(doc *render.Doc, rows ...chat.Row) chat.Reply {
	pages := doc.Pages()
	pages[len(pages)-1].Rows = slices.Concat(doc.Rows, rows)
	return chat.Reply{Messages: pages}
}

func (c *call) say(text string, rows ...chat.Row) chat.Reply {
	return reply(c.game.doc("", render.Say(text)), rows...)
}

func replyWith(m chat.Message) chat.Reply { return chat.Reply{Messages: []chat.Message{m}} }

// page picks one page of a document, with buttons that have an action draw the others.
func (g *game) page(doc *render.Doc, number int, redraw actionName, rows ...chat.Row) chat.Message {
	pages := doc.Pages()
	number = min(max(number, 1), len(pages))
	var turns []chat.Button
	for _, to := range []int{number - 1, number + 1} {
		if to >= 1 && to <= len(pages) {
			turns = append(turns, button(fmt.Sprintf("Page %d", to), g.control(redraw, "page", strconv.Itoa(to))))
		}
	}
	m := pages[number-1]
	m.Rows = slices.Concat(doc.Rows, buttonRows(turns...), rows)
	return m
}

// pageAsked is the page that a button asked for, or else the given one.
func (c *call) pageAsked(otherwise int) int {
	if page, err := strconv.Atoi(c.Options["page"]); err == nil {
		return page
	}
	return otherwise
}

func button(label string, id chat.ControlID) chat.Button {
	return chat.Button{ID: id, Label: render.Clip(label, chat.MaxButtonLabel)}
}

func styled(style chat.Style, b chat.Button) chat.Button {
	b.Style = style
	return b
}

func buttonRows(buttons ...chat.Button) []chat.Row {
	var rows []chat.Row
	for row := range slices.Chunk(buttons, chat.MaxRowButtons) {
		rows = append(rows, chat.Row{Buttons: row})
	}
	return rows
}

// pickOne is a menu from which exactly one choice is taken.
func pickOne(id chat.ControlID, placeholder string, choices []chat.Choice) chat.Row {
	return pickSome(id, placeholder, choices, 1, 1)
}

func pickSome(id chat.ControlID, placeholder string, choices []chat.Choice, least, most int) chat.Row {
	return chat.Row{Menu: &chat.Menu{ID: id, Placeholder: placeholder, Choices: choices, Min: least, Max: min(most, len(choices))}}
}
