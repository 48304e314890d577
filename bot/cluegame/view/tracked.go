package view

import (
	"slices"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/view/render"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/reasoning/advisor"
)

// AtTable is a game at a real board, whose players record what happens.
type AtTable struct{}

func (AtTable) status(p Painter) string {
	return p.Say("Next to play: **{who}**.", p.Holder(p.setup(), p.View.NextPlayer()))
}

func (AtTable) entry(p Painter, e clue.Entry) string { return p.Entry(p.setup(), e) }

func (AtTable) lead(p Painter) []ui.Section {
	var latest ui.Section
	if id := LatestPublic(p.View); id != 0 {
		latest = ui.Say(p.EntryLine(id))
	}
	return []ui.Section{latest, p.status()}
}

func (AtTable) footer(Painter) []ui.Section { return nil }

func (t AtTable) board(p Painter) (latest []string, deduces bool) {
	for i, e := range p.View.Entries {
		if i >= len(p.View.Entries)-3 || e.ID == LatestPublic(p.View) { // which may have been inserted anywhere
			latest = append(latest, t.entry(p, e))
		}
	}
	return latest, true
}

func (AtTable) addMap(Painter, *ui.Doc) error { return nil }

func (AtTable) destinations(Painter) []chat.Row { return nil }

func (AtTable) first(p Painter) chat.Button {
	if p.Over {
		return ui.Primary(p.Button(action.Review.On(p), "Review"))
	}
	return ui.Primary(p.Button(action.Suggest.On(p), "Record turn"))
}

func (t AtTable) quick(p Painter) []chat.Button {
	buttons := []chat.Button{t.first(p)}
	if _, known := p.View.Hand(); !known && p.View.Viewer.IsSeat() && !p.Over {
		buttons = append(buttons, p.Button(action.Hand.On(p), "My hand"))
	}
	return append(buttons, p.Button(action.Notebook.On(p), "Notebook"), p.Button(action.More.On(p), "More"))
}

func (AtTable) skip(p Painter) chat.Button {
	d := action.NewDraft(p.View, clue.Skipped, p.View.NextPlayer())
	return p.Button(d.Control(p, action.Record), "No suggestion")
}

func (t AtTable) extras(p Painter) (buttons []chat.Button) {
	if latest := LatestPublic(p.View); latest != 0 && (!p.Over || p.Decided) {
		buttons = append(buttons, p.Button(action.Undo.With(p, action.UndoArgs{Ask: latest}), "Undo"))
	}
	if p.Over {
		return buttons
	}
	buttons = append(buttons, t.skip(p), p.Button(action.Hand.On(p), "My hand"),
		p.Button(action.Shown.On(p), "Card shown"), p.Button(action.LateGuest.On(p), "Add a guest"))
	if p.View.Viewer == clue.Nobody {
		buttons = append(buttons, p.Button(action.Join.On(p), "Join"))
	}
	return append(buttons, p.Button(action.Settings.On(p), "Settings"))
}

// panel lets each of the two who saw the latest card note it with one press.
func (t AtTable) panel(p Painter) []chat.Row {
	notebook, more := p.Button(action.Notebook.On(p), "Notebook"), p.Button(action.More.On(p), "More")
	if p.Over {
		return ui.Rows(t.first(p), notebook, more)
	}
	rows := ui.Rows(t.first(p), t.skip(p), notebook, p.Button(action.Hand.On(p), "My hand"), more)
	for _, turn := range slices.Backward(p.View.Entries) {
		if turn.Shows == 0 || turn.ID.IsPrivate() {
			continue
		}
		var cards []chat.Button
		for card := range turn.Cards.All() {
			id := action.Shown.WithSeats(p,
				action.ShownArgs{Turn: turn.ID, Revision: turn.Revision, From: clue.Nobody, Card: &card})
			cards = append(cards, p.Button(id, "Saw {card}", p.View.Deck.Short(card)))
		}
		return append(rows, ui.OneRow(append(cards, p.Button(action.Shown.On(p), "Card shown"))...)...)
	}
	return rows
}

func (t AtTable) welcome(p Painter, doc *ui.Doc) []chat.Row {
	next, line := p.Button(action.Hand.On(p), "My hand"), p.Line("Next, press My hand. "+
		"Then press Record turn after each turn, or type one like `/turn line: {line}`.", render.SampleLine(p.setup()))
	if p.View.Viewer == clue.Nobody {
		next, line = p.Button(action.Join.On(p),
			"Take a seat"), p.Line("You have no seat yet. If you are playing, press Take a seat.")
	}
	doc.Add(line)
	buttons := []chat.Button{ui.Primary(next), p.Button(action.Suggest.On(p), "Record turn")}
	return ui.OneRow(slices.Concat(buttons, p.dmButton(), []chat.Button{p.Button(action.More.On(p), "More")})...)
}

func (AtTable) followHint(Painter, advisor.Advice) []chat.Button { return nil }

func (AtTable) afterword(p Painter, _ bool) []chat.Button {
	if p.IsSolo() {
		return nil
	}
	return []chat.Button{p.Button(action.Publish.On(p), "Publish my notebook")}
}
