package scene

import (
	"context"

	"cluebot/bot/internal/games/clue/action"
	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/render"
	"cluebot/internal/presentation/text"
	"cluebot/internal/reasoning/review"
)

// An Ended game may be looked back on by anyone.
type Ended struct {
	Public Scene
	// Open holds the views that everybody may now read, and Charted is the one whose odds are drawn.
	Open    []clue.View
	Charted clue.View
}

// Finale draws the message that gives a dealt game's result.
func (s Studio) Finale(ctx context.Context, printer *text.Printer, e Ended) (chat.Message, error) {
	p := s.Painter(ctx, printer, e.Public)
	doc, err := p.LookBack(e)
	if err != nil {
		return chat.Message{}, err
	}
	turnTo := func(page int) chat.ControlID {
		return action.Review.With(p, action.ReviewArgs{PageArgs: action.PageArgs{Page: page}})
	}
	return p.Page(doc, 1, turnTo, p.Panel()...), nil
}

// LookBack writes the review.
func (p Painter) LookBack(e Ended) (*render.Doc, error) {
	r, err := review.Of(p.ctx, p.odds, p.View, e.Open)
	if err != nil {
		return nil, err
	}
	outcome := p.status()
	for _, entry := range p.View.Entries {
		if entry.Correct {
			outcome.Lines = append(outcome.Lines, p.Entry(p.setup(), entry))
		}
	}
	doc := p.Doc(p.Say("Review"), outcome)
	doc.Add(p.Mode.footer(p)...)
	doc.Add(p.Review(p.View, r)...)
	return doc, p.AddChart(doc, e.Charted)
}

// Afterword is the buttons under a review: a private one, and one that is posted.
func (p Painter) Afterword() (private, posted []chat.Button) { return p.Mode.afterword(p) }
