package odds

import (
	"context"
	"errors"

	"cluebot/clue"
	"cluebot/montecarlo"
	"cluebot/solver"
)

const (
	quickCards   = 21
	glanceDeals  = 5000
	glanceMargin = 0.05
	// glanceEffort bounds each search, and the tuning of each sample, on a deck that is not quick.
	glanceEffort = 1_000_000
)

// IsQuick reports whether a view's deck is small enough to count hundreds of times in one request.
func IsQuick(v clue.View) bool { return v.Deck.Len() <= quickCards }

// Glance gives odds that are good enough for a chart or a ranking, soon: exact
// where that is quick, and from a small sample elsewhere. It reports false for
// a contradiction, a useless margin, or any failure. Nothing is cached.
func (s *Service) Glance(ctx context.Context, v clue.View) (*solver.Table, bool) {
	q := Query{View: v, Transient: true}
	if !IsQuick(v) {
		ctx, q.Sample = solver.Capped(ctx, glanceEffort), &montecarlo.Options{Deals: glanceDeals}
	}
	report, err := s.Odds(ctx, q)
	return report.Table, err == nil && report.Consistent && report.Margin <= glanceMargin
}

// A Case is what a view proves of the envelope.
type Case uint8

// The cases. All but Undecided are proved.
const (
	Undecided Case = iota
	Unsolved
	Solved
	Contradicted
)

// CaseOf looks briefly for two deals with different envelopes. A quick deck is never Undecided.
func (s *Service) CaseOf(ctx context.Context, v clue.View) (Case, error) {
	if !IsQuick(v) {
		ctx = solver.Capped(ctx, glanceEffort)
	}
	verdict := Contradicted
	err := s.Exactly(ctx, func(exact Exact) error {
		deal, found, err := exact.Witness(v)
		if !found {
			return err
		}
		another := clue.Event{Kind: clue.Accusation, Cards: deal[clue.Envelope]}
		_, found, err = exact.Witness(assuming(v, []clue.Event{another}))
		if found {
			verdict = Unsolved
		} else {
			verdict = Solved
		}
		return err
	})
	switch {
	case errors.Is(err, solver.ErrUndecided):
		return Undecided, nil
	case err != nil:
		return Undecided, err
	}
	return verdict, nil
}
