package bot

import (
	"context"

	"cluebot/clue"
	"cluebot/internal/analysis"
	"cluebot/internal/chat"
	"cluebot/internal/picture"
	"cluebot/internal/pool"
	"cluebot/internal/render"
	"cluebot/montecarlo"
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

// A deck past the classic size can be slow to count, so its chart has fewer
// points, sampled to about the width of a line.
const (
	exactChartCards = 21
	exactPoints     = 50
	sampledPoints   = 12
	chartDeals      = 5000
	chartMargin     = 0.05
)

// envelopeHistory gives the odds at the start and after evenly spaced public
// entries. It leaves out those that have no good estimate.
func envelopeHistory(ctx context.Context, v clue.View) (history []picture.Point, err error) {
	points, odds := exactPoints, func(then clue.View) (analysis.Report, error) { return analysis.Analyze(ctx, then, 0) }
	if v.Deck.Len() > exactChartCards {
		points, odds = sampledPoints, func(then clue.View) (analysis.Report, error) {
			return analysis.Simulate(ctx, then, montecarlo.Options{Deals: chartDeals}, 0)
		}
	}
	moments := v.Moments()
	points = min(points, len(moments))
	for i := range points {
		then := moments[i*(len(moments)-1)/max(1, points-1)]
		report, err := odds(then.View)
		if err != nil || !report.Consistent || report.Margin > chartMargin {
			continue
		}
		point := picture.Point{After: then.After}
		for card := range v.Deck.Cards().All() {
			point.Envelope[card] = report.Odds[card][clue.Envelope]
		}
		history = append(history, point)
	}
	return history, ctx.Err()
}
