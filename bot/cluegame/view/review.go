package view

import (
	"context"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/view/picture"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/reasoning/odds"
	"cluebot/reasoning/review"
	"cluebot/solver"
)

// An Ended game may be looked back on by anyone.
type Ended struct {
	Public Scene
	// Open holds the views that everybody may now read, and Charted is the one whose odds are drawn.
	Open    []clue.View
	Charted clue.View
}

// Finale draws the message that gives a dealt game's result.
func (s Studio) Finale(ctx context.Context, printer *i18n.Printer, e Ended) (chat.Message, error) {
	p := s.Painter(ctx, printer, e.Public)
	write := p.LookBack
	if d := p.Mode.(Dealt); d.Board.Exists() {
		p.Screen.Head, write = p.Screen.SeenIn(p.Screen.Channel), func(e Ended) (*ui.Doc, error) {
			return d.curtain(p, e)
		}
	}
	doc, err := write(e)
	if err != nil {
		return chat.Message{}, err
	}
	turnTo := func(page int) chat.ControlID {
		return action.Review.With(p, action.ReviewArgs{PageArgs: action.PageArgs{Page: page}})
	}
	return p.Page(doc, 1, turnTo, p.Panel()...), nil
}

// curtain is the last scene of a mansion game: who, where and with what, then who could have known when.
func (d Dealt) curtain(p Painter, e Ended) (*ui.Doc, error) {
	r, err := review.Of(p.ctx, p.odds, p.View, e.Open)
	if err != nil {
		return nil, err
	}
	opening := p.Line("The guests go home, and the envelope is found in the morning.")
	if winner := p.View.Winner(); winner != clue.Nobody {
		opening = p.Line("{who} gathers everyone together, and points a finger. "+
			"The envelope is opened, and the room falls silent.", p.Holder(p.setup(), winner))
	}
	doc := p.Doc(p.Verdict(p.setup(), d.Reveal.Deal[clue.Envelope])+" "+p.status().Lines[0],
		opening, p.Review(p.View, r)[0])
	return doc, d.addMap(p, doc)
}

// LookBack writes the review.
func (p Painter) LookBack(e Ended) (*ui.Doc, error) {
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
	if r.Shortlisted {
		doc.Add(p.Line("In a game this large, only the most promising suggestions were weighed."))
	}
	if r.MaybeSooner {
		doc.Add(p.Line(
			"This game is too tangled to search in full, so the case may have been provable sooner than is said here."))
	}
	return doc, p.AddChart(doc, e.Charted)
}

// Afterword is the buttons under a review: a private one, and one that is posted.
func (p Painter) Afterword() (private, posted []chat.Button) {
	return p.Mode.afterword(p, false), p.Mode.afterword(p, true)
}

// AddHeatMap draws the reader's table.
func (p Painter) AddHeatMap(doc *ui.Doc, t *solver.Table) error {
	return ui.AddPicture(p.ctx, doc, func() (chat.File, error) { return picture.HeatMap(p.Printer, p.View, t) })
}

// AddChart draws the envelope's odds over the game so far, once there is a turn to show.
func (p Painter) AddChart(doc *ui.Doc, v clue.View) error {
	history := p.envelopeHistory(v)
	if p.ctx.Err() != nil || len(history) < 2 {
		return p.ctx.Err()
	}
	return ui.AddPicture(p.ctx, doc, func() (chat.File, error) { return picture.Chart(p.Printer, v, history) })
}

// envelopeHistory gives the odds at the start and after evenly spaced public
// entries. It leaves out those that have no good estimate.
func (p Painter) envelopeHistory(v clue.View) (history []picture.Point) {
	const exactPoints, roughPoints, roughCards = 50, 12, 6 * clue.MaxCards
	moments := v.Moments()
	points := min(exactPoints, len(moments))
	if !odds.IsQuick(v) {
		points = min(roughPoints, roughCards/v.Deck.Len(), points)
	}
	for i := range points {
		then := moments[i*(len(moments)-1)/max(1, points-1)]
		table, ok := p.odds.Glance(p.ctx, then.View)
		if !ok {
			continue
		}
		point := picture.Point{After: then.After}
		for card := range v.Deck.Cards().All() {
			point.Envelope[card] = table.Odds[card][clue.Envelope]
		}
		history = append(history, point)
	}
	return history
}
