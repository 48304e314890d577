package scene

import (
	"context"

	"cluebot/bot/internal/games/clue/action"
	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/render"
	"cluebot/internal/presentation/text"
	"cluebot/internal/reasoning/analysis"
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
