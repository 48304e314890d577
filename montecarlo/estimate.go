package montecarlo

import (
	"context"
	"errors"

	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/internal/pool"
	"cluebot/internal/seeded"
	"cluebot/solver"
)

// MaxDeals is the most deals that one simulation draws.
const MaxDeals = 20_000_000

const (
	chunkDraws  = 1024
	roundChunks = 64
)

// The branches of a seed.
const (
	pilotStreams = iota
	chunkStreams
	resampleStream
)

// Options say how much to draw, and what to report.
type Options struct {
	// Deals is the number of draws, from 1 to [MaxDeals].
	Deals int
	// Seed chooses the draws. The same view and options give the same result.
	Seed uint64
	// Margin, if positive, ends the simulation after the first round that leaves no margin wider.
	Margin float64
	// Solutions is how many of the likeliest envelopes to report.
	Solutions int
	// Progress, if set, is called after each round, on the caller's goroutine.
	Progress func(done, total int)
}

// A Result is a table of estimates.
type Result struct {
	solver.Table
	// Margins are the 95% half-widths of the odds, and 0 where those are proved.
	Margins [clue.MaxCards][clue.MaxHolders]float64
	// Effective is the number of equally weighted deals that the draws are worth.
	Effective float64
	// Solutions are the likeliest envelopes among those drawn, best first.
	Solutions []solver.Solution
}

// Estimate samples the deals that fit a view, on all cores, until it is done or
// ctx ends. A contradiction is a result that is not Consistent. The error is
// [solver.ErrUndecided] if no deal that fits was found and no contradiction either.
func Estimate(ctx context.Context, v clue.View, o Options) (*Result, error) {
	if o.Deals < 1 || o.Deals > MaxDeals {
		return nil, i18n.Refuse(
			"A simulation cannot draw {n} deals. Ask for 1 to {max} million.", o.Deals, MaxDeals/1_000_000)
	}
	s, err := newSampler(ctx, v, seeded.Seed(o.Seed))
	if errors.Is(err, solver.ErrContradiction) {
		return &Result{}, nil
	} else if err != nil {
		return nil, err
	}
	var solutions *envelopes
	if o.Solutions > 0 {
		solutions = newEnvelopes(v.Deck.Groups())
	}
	total, drawn, err := s.run(ctx, o, solutions)
	if err != nil {
		return nil, err
	}
	if !s.known.Consistent && total.all.sum == 0 {
		return nil, solver.ErrUndecided
	}
	r := &Result{Effective: total.all.effective(), Table: solver.Table{
		Consistent: true, Sampled: true, Deals: float64(drawn), Margin: total.margin(s.plan),
		Possible: s.known.Possible, Unsettled: s.known.Unsettled,
	}}
	total.write(s.plan, r)
	if solutions != nil {
		r.Solutions = solutions.likeliest(o.Solutions, total.all.sum, &r.Table)
	}
	return r, nil
}

// A sampler is a tuned plan, with what was proved of its view.
type sampler struct {
	*plan
	seed seeded.Seed
	// known is not Consistent if the search could not tell whether any deal fits.
	known *solver.Table
}

func newSampler(ctx context.Context, v clue.View, seed seeded.Seed) (*sampler, error) {
	var k solver.Knowledge
	k.Learn(v)
	known, err := deduce(ctx, v, &k)
	if err != nil {
		return nil, err
	}
	s := &sampler{seed: seed, known: known}
	var pilot *pilot
	err = pool.Do(ctx, func() error {
		s.plan = newPlan(&k, s.known)
		pilot = newPilot(s.plan)
		return nil
	})
	for round, more := uint64(0), true; err == nil && more && round < pilot.rounds(ctx); round++ {
		more, err = pilot.tune(ctx, seed.Split(pilotStreams).Split(round))
	}
	return s, err
}

// deduce returns what search proves or, failing that, what the view states outright.
func deduce(ctx context.Context, v clue.View, k *solver.Knowledge) (*solver.Table, error) {
	known, err := solver.Deduce(ctx, v)
	if err == nil && !known.Consistent {
		return nil, solver.ErrContradiction
	}
	if !errors.Is(err, solver.ErrUndecided) {
		return known, err
	}
	return stated(k), nil
}

func stated(k *solver.Knowledge) *solver.Table {
	known := &solver.Table{}
	for h := range k.Holders.All() {
		for c := range k.May[h].All() {
			known.Possible[c] |= h.Set()
		}
	}
	known.Unsettled = known.Possible
	return known
}

func (s *sampler) chunkSeed(chunk int) seeded.Seed {
	return s.seed.Split(chunkStreams).Split(uint64(chunk))
}

// run draws round by round, and sums each round's chunks in order.
func (s *sampler) run(ctx context.Context, o Options, solutions *envelopes) (total *tally, drawn int, err error) {
	total = &tally{cells: make([]moments, len(s.cells))}
	round := make([]tally, roundChunks)
	for drawn < o.Deals {
		first, n := drawn/chunkDraws, min(o.Deals-drawn, roundChunks*chunkDraws)
		chunks := round[:(n+chunkDraws-1)/chunkDraws]
		err := pool.Each(ctx, len(chunks), func(i int) error {
			chunks[i].fill(s.plan, s.chunkSeed(first+i), min(n-i*chunkDraws, chunkDraws), solutions != nil)
			return nil
		})
		if err != nil {
			return nil, 0, err
		}
		for i := range chunks {
			total.merge(&chunks[i])
			if solutions != nil {
				solutions.add(chunks[i].envelopes)
			}
		}
		drawn += n
		if o.Progress != nil {
			o.Progress(drawn, o.Deals)
		}
		if o.Margin > 0 && total.margin(s.plan) <= o.Margin {
			break
		}
	}
	return total, drawn, nil
}
