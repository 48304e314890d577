package scene

import (
	"context"
	"slices"

	"cluebot/bot/internal/games/clue/action"
	"cluebot/bot/internal/screen"
	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/render"
	"cluebot/internal/presentation/text"
	"cluebot/internal/reasoning/analysis"
	"cluebot/internal/reasoning/conflict"
)

// Board draws the live message in a game's channel, from the public scene.
func (s Studio) Board(ctx context.Context, printer *text.Printer, public Scene) (chat.Message, error) {
	p := s.Painter(ctx, printer, public)
	return p.BoardPage(1, p.Panel()...)
}

// BoardPage draws one page of the board.
func (p Painter) BoardPage(page int, rows ...chat.Row) (_ chat.Message, err error) {
	v, newest := p.View, LatestPublic(p.View)
	doc := p.Doc(p.Say("Clue board"), p.status())
	if len(v.History) == 0 {
		doc.Add(p.Setup(&v.Setup))
	}
	listed, deduces := p.Mode.board(p)
	latest := render.Section{Heading: p.Say("Latest entries")}
	for i, e := range v.Entries {
		if i >= len(v.Entries)-listed || e.ID == newest { // which may have been inserted anywhere
			latest.Lines = append(latest.Lines, p.Mode.entry(p, e))
		}
	}
	if doc.Add(latest); deduces {
		err = p.addDeductions(doc, newest, p.Level)
	}
	doc.Add(p.Mode.footer(p)...)
	return p.Page(doc, page, func(page int) chat.ControlID { return action.BoardPage.With(p, action.PageArgs{Page: page}) }, rows...), err
}

// addDeductions writes the body of a board or a notebook: what an entry newly
// proved, the envelope, the table and the open clauses.
func (p Painter) addDeductions(doc *render.Doc, newest clue.EntryID, shown Level) error {
	v := p.View
	if shown == Log {
		if p.odds.Contradicts(p.ctx, v) {
			return p.AddConflict(doc)
		}
		return nil
	}
	now, err := p.odds.Odds(p.ctx, analysis.Query{View: v})
	switch tooHard, refused := p.Refusal(err); {
	case refused:
		doc.Add(render.Say(render.Escape(tooHard)))
		return nil
	case err != nil:
		return err
	case !now.Consistent:
		return p.AddConflict(doc)
	}
	if newest != 0 {
		if before, err := p.odds.Odds(p.ctx, analysis.Query{View: v.Without(newest)}); err == nil {
			doc.Add(p.News(v, p.Say("New from entry {n}", newest), before.Table, now.Table))
		}
	}
	doc.Add(p.Envelope(v, now.Table, shown == Odds))
	if now.Sampled && shown == Odds {
		doc.Add(p.Method(now.Table))
	}
	doc.Add(p.Marks(v, now.Table)...)
	doc.Add(p.Clauses(v, now.Table))
	return nil
}

// AddConflict names the entries that cannot all be true, and offers the likeliest ways out.
func (p Painter) AddConflict(doc *render.Doc) error {
	return p.AddCorrections(doc, 0, chat.MaxRowButtons-1) // which leaves room for the button that shows more
}

// AddCorrections is [Painter.AddConflict] with any stretch of the list.
func (p Painter) AddCorrections(doc *render.Doc, first, count int) error {
	v := p.View
	found, err := conflict.Diagnose(p.ctx, p.odds, v)
	if err != nil {
		return err
	}
	if len(found.Entries) == 0 {
		return text.Refuse("The entries fit together now, so there is nothing to correct.")
	}
	if doc.Add(p.Conflict(v, found.Conflict)); p.Over && !p.Decided {
		return nil
	}
	all := found.Corrections
	if len(all) == 0 {
		doc.Add(p.Line("No single change makes everything fit. Correct them one by one with /clue fix."))
		return nil
	}
	first = min(first, len(all)-1)
	list := render.Section{Heading: p.Say("Any one of these would make it all fit, likeliest first")}
	var buttons []chat.Button
	for i, c := range all[first:min(first+count, len(all))] {
		button := p.Button(p.correctionID(c), "Fix {n}", first+i+1)
		list.Lines, buttons = append(list.Lines, "`"+button.Label+"` "+p.Correction(v, c)), append(buttons, button)
	}
	public := !slices.ContainsFunc(v.Entries, func(e clue.Entry) bool { return e.ID.IsPrivate() })
	if next := first + count; next < len(all) {
		buttons = append(buttons, p.Button(action.Corrections.With(p, action.CorrectionArgs{From: uint(next), Public: public}), "More fixes"))
	}
	if !public {
		list.Lines = append(list.Lines, p.Say("The whole table is told of a change to a public entry."))
	}
	doc.Add(list)
	doc.Rows = screen.Rows(buttons...)
	return nil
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
