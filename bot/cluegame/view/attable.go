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

func (AtTable) status(p Painter) string { return p.nextToPlay(p.View.NextPlayer()) }

func (AtTable) entry(p Painter, e clue.Entry) string { return p.Entry(p.setup(), e) }

// recent ends with the newest entry, which may have been inserted anywhere.
func (AtTable) recent(p Painter, turns int) (lines []string) {
	var ids []clue.EntryID
	for _, e := range p.View.Entries {
		if !e.ID.IsPrivate() {
			ids = append(ids, e.ID)
		}
	}
	slices.Sort(ids)
	for _, id := range lastOf(slices.Compact(ids), turns) {
		lines = append(lines, p.LogLine(id))
	}
	return lines
}

func lastOf[T any](items []T, n int) []T { return items[max(0, len(items)-n):] }

func (AtTable) reminders(Painter) []string { return nil }

func (AtTable) first(p Painter) chat.Button {
	if p.Over {
		return ui.Primary(p.Button(action.Rematch.On(p), "Rematch"))
	}
	return ui.Primary(p.Button(action.Suggest.On(p), "Record turn"))
}

func (t AtTable) quick(p Painter) []chat.Button {
	buttons := []chat.Button{t.first(p)}
	if _, known := p.View.Hand(); !known && p.View.Viewer.IsSeat() && !p.Over {
		buttons = append(buttons, p.Button(action.Hand.On(p), "My hand"))
	}
	if p.Over {
		buttons = append(buttons, p.Button(action.Review.On(p), "Review"))
	} else if hasReveals(p.setup()) {
		buttons = append(buttons, revealButton(p))
	}
	return append(buttons, p.Button(action.Notebook.On(p), "Notebook"), p.Button(action.More.On(p), "More"))
}

// hasReveals is true of the boxes with Clue cards or snooping.
func hasReveals(s *clue.Setup) bool {
	edition, err := clue.FindEdition(s.Edition)
	return err == nil && edition.Reveals
}

func revealButton(p Painter) chat.Button {
	return p.Button(action.Reveal.WithSeats(p, action.RevealArgs{}), "Card revealed")
}

func (t AtTable) underNotebook(p Painter) []chat.Button {
	return slices.DeleteFunc(
		t.quick(p),
		func(b chat.Button) bool { return b.ID == action.Notebook.On(p) || b == revealButton(p) },
	)
}

func (AtTable) skip(p Painter) chat.Button {
	d := action.NewDraft(p.View, clue.Skipped, p.View.NextPlayer())
	return p.Button(d.Control(p, action.Record), "No suggestion")
}

func (AtTable) extras(p Painter) (buttons []chat.Button) {
	if latest := LatestPublic(p.View); latest != 0 && (!p.Over || p.Decided) {
		buttons = append(buttons, p.Button(action.Undo.With(p, action.UndoArgs{Ask: latest}), "Undo"))
	}
	switch {
	case p.Over:
		return buttons
	case p.View.Viewer == clue.Nobody:
		buttons = append(buttons, p.Button(action.Join.On(p), "Join"))
	default:
		buttons = append(buttons, p.Button(action.Hand.On(p), "My hand"))
	}
	return append(buttons, revealButton(p), p.Button(action.LateGuest.On(p), "Add a guest"))
}

func (AtTable) menus(p Painter) []chat.Row {
	present := p.View.Seats() &^ p.View.Departed()
	if present == 0 {
		return nil
	}
	leave := action.Leave.WithSeats(p, action.SeatArgs{})
	return []chat.Row{ui.PickOne(leave, p.Label("Someone leaves"), SeatChoices(p.setup(), present, 0))}
}

func (t AtTable) panel(p Painter) []chat.Row {
	notebook, more := p.Button(action.Notebook.On(p), "Notebook"), p.Button(action.More.On(p), "More")
	if p.Over {
		return ui.Rows(t.first(p), p.Button(action.Review.On(p), "Review"), notebook, more)
	}
	second := t.sawButtons(p)
	if hasReveals(p.setup()) {
		second = append(second, revealButton(p))
	}
	if len(p.View.Entries) < len(p.View.Players) { // whose hand is missing is a secret
		second = append(second, p.Button(action.Hand.On(p), "My hand"))
	}
	accuse := p.Button(action.NextTurn(p.View, clue.Accusation).Form(p), "Accuse")
	return append(ui.Rows(t.first(p), t.skip(p), accuse, notebook, more), ui.OneRow(second...)...)
}

// sawButtons let each of the two who saw the latest card note it with one press.
func (AtTable) sawButtons(p Painter) (buttons []chat.Button) {
	for _, turn := range slices.Backward(p.View.Entries) {
		if turn.Shows == 0 || turn.ID.IsPrivate() {
			continue
		}
		for card := range turn.Cards.All() {
			id := action.Shown.WithSeats(p,
				action.ShownArgs{Turn: turn.ID, Revision: turn.Revision, From: clue.Nobody, Card: &card})
			buttons = append(buttons, p.Button(id, "Saw {card}", p.View.Deck.ShortNouns(card.Set())))
		}
		return append(buttons, p.Button(action.Shown.On(p), "Card shown"))
	}
	return nil
}

func (AtTable) welcome(p Painter, doc *ui.Doc) ([]chat.Button, error) { //nolint:unparam // a dealt game's can fail
	next := p.Button(action.Hand.On(p), "My hand")
	doc.Title = p.Say("Press **My hand**, and pick your cards.")
	if p.View.Viewer == clue.Nobody {
		next = p.Button(action.Join.On(p), "Take a seat")
		doc.Title = p.Say("You have no seat yet. If you are playing, press Take a seat.")
	}
	doc.Add(p.Line("After each turn press Record turn, or type one like `/turn line: {line}`.",
		render.SampleLine(p.setup())))
	buttons := []chat.Button{ui.Primary(next), p.Button(action.Suggest.On(p), "Record turn")}
	return slices.Concat(buttons, p.dmButton(), []chat.Button{p.Button(action.More.On(p), "More")}), nil
}

func (AtTable) followHint(Painter, advisor.Advice) []chat.Button { return nil }

func (AtTable) afterword(p Painter, _ bool) []chat.Button {
	if p.IsSolo() {
		return nil
	}
	return []chat.Button{p.Button(action.Publish.On(p), "Publish my notebook")}
}
