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
// a contradiction, a useless margin, or any failure. Nothing is cached.
func (s *Service) Glance(ctx context.Context, v clue.View) (*solver.Table, bool) {
	q := Query{View: v, Transient: true}
	if !IsQuick(v) {
		q.Sample = &montecarlo.Options{Deals: glanceDeals}
	}
	report, err := s.Odds(ctx, q)
	return report.Table, err == nil && report.Consistent && report.Margin <= glanceMargin
}
