package analysis

import (
	"context"

	"cluebot/clue"
	"cluebot/montecarlo"
	"cluebot/solver"
)

const (
	quickCards   = 21
	glanceDeals  = 5000
	glanceMargin = 0.05
)

// IsQuick reports whether a view's deck is small enough to count hundreds of times in one request.
func IsQuick(v clue.View) bool { return v.Deck.Len() <= quickCards }

// Glance gives odds that are good enough for a chart or a ranking, soon: exact
// where that is quick, and from a small sample elsewhere. It reports false for
// a contradiction, a useless margin, or any failure.
func Glance(ctx context.Context, v clue.View) (*solver.Table, bool) {
	var report Report
	var err error
	if IsQuick(v) {
		report, err = Analyze(ctx, v, 0)
	} else {
		report, err = Simulate(ctx, v, montecarlo.Options{Deals: glanceDeals}, 0)
	}
	return report.Table, err == nil && report.Consistent && report.Margin <= glanceMargin
}
