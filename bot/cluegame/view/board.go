package view

import (
	"cmp"
	"context"
	"slices"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/stored"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/reasoning/conflict"
	"cluebot/solver"
)

// Board draws the live message in a game's channel, from the public scene.
func (s Studio) Board(ctx context.Context, printer *i18n.Printer, public Scene) (chat.Message, error) {
	public.Head = public.Head.SeenIn(public.Head.Channel)
	p := s.Painter(ctx, printer, public)
	m, err := p.BoardPage(1, p.Panel()...)
	return m, err
}

// BoardPage draws one page of the board.
func (p Painter) BoardPage(page int, rows ...chat.Row) (_ chat.Message, err error) {
	v, newest := p.View, LatestPublic(p.View)
	doc := p.Doc(p.Say("Clue board") + " · " + p.status().Lines[0])
	if len(v.History) == 0 {
		doc.Game = "" // the setup names the players
		doc.Add(p.Setup(&v.Setup))
	}
	latest, deduces := p.Mode.board(p)
	doc.Add(ui.Say(latest...))
	if deduces {
		err = p.withTable(doc, p.ChannelSees, func(t *solver.Table) error {
			p.addPublicTable(doc, t, newest)
			return nil
		})
	}
	doc.Add(p.Mode.footer(p)...)
	if !p.Over { // the finale has it
		err = cmp.Or(err, p.Mode.addMap(p, doc))
	}
	return p.Page(doc, page,
		func(page int) chat.ControlID { return action.BoardPage.With(p, action.PageArgs{Page: page}) }, rows...), err
}

// addPublicTable keeps quiet once the log proves the solution, since whoever reads the board first would win.
func (p Painter) addPublicTable(doc *ui.Doc, t *solver.Table, newest clue.EntryID) {
	switch v := p.View; {
	case p.ChannelSees == stored.PlainSheet || len(v.Entries) == 0:
	case t.Held(clue.Envelope).Len() == len(v.Deck.Groups()) && !p.Over:
		doc.Add(p.Line("The solution now follows from these entries. It is in your notebook, if you want it."))
	default:
		doc.Add(ui.Say(append(p.news(newest, t), p.EnvelopeLines(v, t, p.ChannelSees == stored.Odds)...)...))
		if t.Sampled && p.ChannelSees == stored.Odds {
			doc.Add(p.Method(t))
		}
		doc.Add(append(p.Words.Known(v, t), p.Clauses(v, t))...)
	}
}

// withTable calls add, unless there is a conflict or a game too hard to tell of instead.
func (p Painter) withTable(doc *ui.Doc, level stored.Assistance, add func(*solver.Table) error) error {
	t, err := p.table(level)
	switch tooHard, refused := p.Refusal(err); {
	case refused:
		doc.Add(ui.Say(chat.Escape(tooHard)))
		return nil
	case err != nil:
		return err
	case !t.Consistent:
		return p.AddConflict(doc)
	}
	return add(t)
}

// firstCorrections leaves room in their row for the button that shows more.
const firstCorrections = chat.MaxRowButtons - 1

// AddConflict names the entries that cannot all be true, and offers the likeliest ways out.
func (p Painter) AddConflict(doc *ui.Doc) error {
	return p.AddCorrections(doc, 0, firstCorrections)
}

// AddCorrections is [Painter.AddConflict] with any stretch of the list.
func (p Painter) AddCorrections(doc *ui.Doc, first, count int) error {
	found, err := conflict.Diagnose(p.ctx, p.odds, p.View)
	if err != nil {
		return err
	}
	if len(found.Entries) == 0 {
		return i18n.ToNotebook.Refuse("The entries fit together now, so there is nothing to correct.")
	}
	lines, buttons := p.corrections(found.Corrections, first, count)
	list := ui.Say(lines...)
	if len(buttons) > 0 {
		list.Heading = p.Say("Any one of these would make it all fit, likeliest first")
	}
	doc.Add(p.Conflict(p.View, found.Conflict), list)
	doc.Rows = ui.Rows(buttons...)
	return nil
}

func (p Painter) corrections(all []conflict.Correction, first, count int) (lines []string, buttons []chat.Button) {
	switch {
	case p.Over && !p.Decided:
		return nil, nil
	case len(all) == 0:
		return []string{p.Say("No single change makes everything fit. Correct them one by one with /clue fix.")}, nil
	}
	first = min(first, len(all)-1)
	for i, c := range all[first:min(first+count, len(all))] {
		button := p.Button(p.correctionID(c), "Fix {n}", first+i+1)
		lines, buttons = append(lines, "`"+button.Label+"` "+p.Correction(p.View, c)), append(buttons, button)
	}
	public := !slices.ContainsFunc(p.View.Entries, func(e clue.Entry) bool { return e.ID.IsPrivate() })
	if next := first + count; next < len(all) {
		buttons = append(buttons,
			p.Button(action.Corrections.With(p, action.CorrectionArgs{From: uint(next), Public: public}), "More fixes"))
	}
	if !public {
		lines = append(lines, p.Say("The whole table is told of a change to a public entry."))
	}
	return lines, buttons
}

// correctionID carries the whole change, so what a press does to the
// public log cannot depend on the private log of whoever presses.
func (p Painter) correctionID(c conflict.Correction) chat.ControlID {
	if c.Void {
		return action.Undo.With(p, action.UndoArgs{Entry: c.Entry, Fix: true})
	}
	old, _ := p.View.Entry(c.Entry)
	return action.Replacing(p.setup(), old, c.Event).Control(p, action.Correct)
}
