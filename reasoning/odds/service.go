// Package odds answers questions about a view: exactly where the deals can
// be counted, and by sampling where they cannot.
//
// Every budget is a count of work, so an answer depends on the view alone and
// never on the clock or the number of cores. Heavy work waits in the pool of
// the context, so nothing here may be called from one of the pool's chunks.
package odds

import (
	"context"
	"errors"
	"slices"

	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/internal/pool"
	"cluebot/internal/seeded"
	"cluebot/montecarlo"
	"cluebot/solver"
)

const (
	// goodMargin is where sampling stops when it stands in for counting.
	goodMargin = 0.005
	// mostWork caps that sampling. Dealing a card costs a unit for each holder, and cardWork more.
	mostWork = 800_000_000
	cardWork = 8
)

var errUndecided = i18n.ToHistory.Refuse("This game is too tangled to work out: " +
	"no deal that fits was found, and none was ruled out. " +
	"Check the log for a mistake, or record a hand or some more turns and ask again.")

// A Report is what can be said of a view.
type Report struct {
	*solver.Table
	// Solutions are the likeliest envelopes, best first.
	Solutions []solver.Solution
	// SolutionsSampled is true when the solutions are estimates, which they can be beside exact odds.
	SolutionsSampled bool
}

// A Log is one that may be the true one, where entries can be wrong. Some deal fits it.
type Log struct {
	View   clue.View
	Chance float64
}

// A Query asks for the odds of a view.
type Query struct {
	View clue.View
	// Assume are events to take as true besides the view's own. Such a query is never cached.
	Assume []clue.Event
	// Solutions is how many of the likeliest envelopes to report. It takes the place of Sample's.
	Solutions int
	// Sample, if set, has the view sampled whether or not it could be counted.
	Sample *montecarlo.Options
	// Transient marks a view that is unlikely to be asked about again, such as a
	// past one. Its report takes no live board's place in the cache.
	Transient bool
}

// A Service stands before the counter, the sampler and the cache. It is safe for concurrent use.
type Service struct {
	cache    *cache
	findings *memo[any]
}

// NewService makes a service that keeps this many reports, about 8 KiB each, and a quarter as many findings.
func NewService(cachedReports int) *Service {
	return &Service{newCache(cachedReports), newMemo[any](cachedReports / 4)}
}

// Odds answers a query. The report may be shared, so the caller must not change it.
// A contradiction is a report that is not Consistent. When not even that can be
// decided, the error is a refusal.
func (s *Service) Odds(ctx context.Context, q Query) (Report, error) {
	if len(q.Assume) > 0 {
		q.View, q.Transient = assuming(q.View, q.Assume), true
	}
	switch {
	case q.Sample != nil:
		return sample(ctx, q.View, *q.Sample, q.Solutions)
	case q.Transient:
		return workOut(ctx, q.View, q.Solutions)
	}
	return s.cache.report(ctx, q.View, q.Solutions)
}

func assuming(v clue.View, events []clue.Event) clue.View {
	entries := slices.Clone(v.Entries)
	for _, e := range events {
		entries = append(entries, clue.Entry{Event: e})
	}
	return v.With(entries)
}

// workOut counts where it can, and samples elsewhere.
func workOut(ctx context.Context, v clue.View, solutions int) (Report, error) {
	table, err := ask(ctx, v, solver.Solve)
	switch {
	case errors.Is(err, solver.ErrTooLarge):
		return estimate(ctx, v, solutions)
	case err != nil:
		return Report{}, err
	case solutions <= 0 || !table.Consistent:
		return Report{Table: table}, nil
	}
	return withSolutions(ctx, v, table, solutions)
}

func withSolutions(ctx context.Context, v clue.View, table *solver.Table, n int) (Report, error) {
	solutions, err := ask(ctx, v, func(ctx context.Context, v clue.View) ([]solver.Solution, error) {
		return solver.Solutions(ctx, v, n)
	})
	report := Report{Table: table, Solutions: solutions}
	if errors.Is(err, solver.ErrTooLarge) {
		var sampled Report
		sampled, err = estimate(ctx, v, n)
		report.Solutions, report.SolutionsSampled = sampled.Solutions, true
	}
	if err != nil {
		return Report{}, err
	}
	return report, nil
}

// estimate samples with a fixed seed, until the margin is good or the work is spent.
func estimate(ctx context.Context, v clue.View, solutions int) (Report, error) {
	return sample(ctx, v, montecarlo.Options{Deals: affordableDeals(v), Margin: goodMargin}, solutions)
}

func affordableDeals(v clue.View) int {
	return min(mostWork/(v.Deck.Len()*(v.Holders().Len()+cardWork)), montecarlo.MaxDeals)
}

func sample(ctx context.Context, v clue.View, o montecarlo.Options, solutions int) (Report, error) {
	queue := queueFor(v)
	if o.Deals > affordableDeals(v) {
		queue = pool.Simulations
	}
	o.Solutions = solutions
	var result *montecarlo.Result
	err := pool.Heavy(ctx, queue, func(ctx context.Context) (err error) {
		result, err = montecarlo.Estimate(ctx, v, o)
		return err
	})
	if err != nil {
		return Report{}, refuseUndecided(err)
	}
	// A copy, so that a cached report does not keep the rest of the result alive.
	table := result.Table
	return Report{Table: &table, Solutions: result.Solutions, SolutionsSampled: len(result.Solutions) > 0}, nil
}

// Deals returns n equally weighted deals that fit a view, or
// [solver.ErrContradiction]. They are exactly uniform where the view can be
// counted, and resampled from weighted draws elsewhere.
func (*Service) Deals(ctx context.Context, v clue.View, seed seeded.Seed, n int) ([]clue.Deal, error) {
	deals := make([]clue.Deal, n)
	_, err := ask(ctx, v, func(ctx context.Context, v clue.View) ([]clue.Deal, error) {
		return deals, solver.Draw(ctx, v, seed.Rand(), deals)
	})
	if errors.Is(err, solver.ErrTooLarge) {
		err = pool.Heavy(ctx, queueFor(v), func(ctx context.Context) error {
			return montecarlo.Draw(ctx, v, uint64(seed), deals)
		})
	}
	if err != nil {
		return nil, refuseUndecided(err)
	}
	return deals, nil
}

func refuseUndecided(err error) error {
	if errors.Is(err, solver.ErrUndecided) {
		return errUndecided
	}
	return err
}
