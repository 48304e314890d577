package bot

import (
	"context"

	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/plumbing/pool"
	"cluebot/internal/presentation/picture"
	"cluebot/internal/presentation/render"
	"cluebot/internal/reasoning/analysis"
	"cluebot/solver"
)

func addPicture(ctx context.Context, doc *render.Doc, draw func() (chat.File, error)) error {
	return pool.Do(ctx, func() error {
		file, err := draw()
		doc.Pictures = append(doc.Pictures, file)
		return err
	})
}

func addHeatMap(ctx context.Context, doc *render.Doc, v clue.View, t *solver.Table) error {
	return addPicture(ctx, doc, func() (chat.File, error) { return picture.HeatMap(v, t) })
}

// addChart draws the envelope's odds over the game so far, once there is a turn to show.
func addChart(ctx context.Context, doc *render.Doc, v clue.View) error {
	history, err := envelopeHistory(ctx, v)
	if err != nil || len(history) < 2 {
		return err
	}
	return addPicture(ctx, doc, func() (chat.File, error) { return picture.Chart(v, history) })
}

const (
	exactPoints = 50
	roughPoints = 12
)

// envelopeHistory gives the odds at the start and after evenly spaced public
// entries. It leaves out those that have no good estimate.
func envelopeHistory(ctx context.Context, v clue.View) (history []picture.Point, err error) {
	moments := v.Moments()
	points := min(exactPoints, len(moments))
	if !analysis.IsQuick(v) {
		points = min(roughPoints, points)
	}
	for i := range points {
		then := moments[i*(len(moments)-1)/max(1, points-1)]
		table, ok := analysis.Glance(ctx, then.View)
		if !ok {
			continue
		}
		point := picture.Point{After: then.After}
		for card := range v.Deck.Cards().All() {
			point.Envelope[card] = table.Odds[card][clue.Envelope]
		}
		history = append(history, point)
	}
	return history, ctx.Err()
}
