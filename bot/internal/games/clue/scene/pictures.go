package scene

import (
	"cluebot/bot/internal/screen"
	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/picture"
	"cluebot/internal/presentation/render"
	"cluebot/internal/reasoning/analysis"
	"cluebot/solver"
)

// AddHeatMap draws the reader's table.
func (p Painter) AddHeatMap(doc *render.Doc, t *solver.Table) error {
	return screen.AddPicture(p.ctx, doc, func() (chat.File, error) { return picture.HeatMap(p.Printer, p.View, t) })
}

// AddChart draws the envelope's odds over the game so far, once there is a turn to show.
func (p Painter) AddChart(doc *render.Doc, v clue.View) error {
	history := p.envelopeHistory(v)
	if p.ctx.Err() != nil || len(history) < 2 {
		return p.ctx.Err()
	}
	return screen.AddPicture(p.ctx, doc, func() (chat.File, error) { return picture.Chart(p.Printer, v, history) })
}

// envelopeHistory gives the odds at the start and after evenly spaced public
// entries. It leaves out those that have no good estimate.
func (p Painter) envelopeHistory(v clue.View) (history []picture.Point) {
	const exactPoints, roughPoints = 50, 12
	moments := v.Moments()
	points := min(exactPoints, len(moments))
	if !analysis.IsQuick(v) {
		points = min(roughPoints, points)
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
