package rivals

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"cluebot/clue"
	"cluebot/internal/pool"
	"cluebot/internal/seeded"
	"cluebot/reasoning/odds"
	"cluebot/solver"
)

// Options steer a reading.
type Options struct {
	Seed seeded.Seed
	// Deals is how many are weighed.
	Deals int
	// Plain weighs all deals alike, and takes every rival for a logician.
	Plain bool
	// Walking is for a mansion, where a room is never a free choice.
	Walking bool
}

// A Reading is deals that fit a view, each with its weight. A view and a seed always give the same one.
type Reading struct {
	view       clue.View
	seed       seeded.Seed
	plain      bool
	deals      []clue.Deal
	candidates []candidate
	// weights add up to 1, and are worth effective deals of equal weight.
	weights   []float64
	effective float64
}

// fewestEffective is the worth below which weights are flattened, so that a few lucky deals do not pass for knowledge.
const fewestEffective = 40

// Read weighs deals. A view that none fits gives solver.ErrContradiction. A pool task must not call it.
func Read(ctx context.Context, odds *odds.Service, v clue.View, o Options) (*Reading, error) {
	deals, err := odds.Deals(ctx, v, o.Seed.Split(0), o.Deals)
	if err != nil {
		return nil, err
	}
	r := &Reading{
		view: v, seed: o.Seed.Split(1), plain: o.Plain, deals: deals,
		candidates: make([]candidate, len(deals)), weights: make([]float64, len(deals)),
	}
	return r, pool.Do(ctx, func() error {
		e, rng := newEvidence(v, o), o.Seed.Split(2).Fast()
		logs, shown := make([]float64, len(deals)), make([]clue.CardSet, len(e.shows))
		for i := range deals {
			logs[i] = e.weigh(&r.candidates[i], &deals[i], shown, &rng)
		}
		power := 1.0
		if o.Plain {
			power = 0
		}
		for r.setWeights(logs, power); r.effective < min(fewestEffective,
			float64(len(deals))/2); r.setWeights(logs, power) {
			power *= 0.85
		}
		return ctx.Err()
	})
}

func (r *Reading) setWeights(logs []float64, power float64) {
	top, total, squares := slices.Max(logs), 0.0, 0.0
	for i, l := range logs {
		r.weights[i] = math.Exp(power * (l - top))
		total += r.weights[i]
	}
	for i := range r.weights {
		r.weights[i] /= total
		squares += r.weights[i] * r.weights[i]
	}
	r.effective = 1 / squares
}

// Likeliest returns the envelope with the most weight, and that weight.
func (r *Reading) Likeliest() (best solver.Solution) {
	chances := map[clue.CardSet]float64{}
	for i, w := range r.weights {
		envelope := r.deals[i][clue.Envelope]
		chances[envelope] += w
		if chances[envelope] > best.Probability {
			best = solver.Solution{Cards: envelope, Probability: chances[envelope]}
		}
	}
	return best
}

// A World is one way that the game may stand.
type World struct {
	Deal clue.Deal
	// Seen is the cards that each seat has been shown.
	Seen   [clue.MaxSeats]clue.CardSet
	Styles [clue.MaxSeats]Style
}

// Worlds draws n by their weights, in no order. The viewer plays as a logician in them.
func (r *Reading) Worlds(n int) []World {
	rng, worlds := r.seed.Rand(), make([]World, n)
	offset, from, below := rng.Float64(), 0, r.weights[0]
	for i, place := range rng.Perm(n) {
		for lot := (float64(i) + offset) / float64(n); from < len(r.deals)-1 && below < lot; below += r.weights[from] {
			from++
		}
		worlds[place] = World{Deal: r.deals[from], Seen: r.candidates[from].seen}
		if !r.plain {
			r.candidates[from].drawStyles(rng, r.view.Seats()&^r.view.Viewer.Set(), &worlds[place].Styles)
		}
	}
	return worlds
}

func (c *candidate) drawStyles(rng *rand.Rand, rivals clue.HolderSet, into *[clue.MaxSeats]Style) {
	weights, together := c.shared()
	one, isOne := drawStyle(rng.Float64()*together, &weights, nil), rng.Float64()*(1-alike+alike*together) > 1-alike
	for seat := range rivals.All() {
		into[seat] = one
		if !isOne {
			into[seat] = drawStyle(rng.Float64(), &priors, c.fits[seat])
		}
	}
}

func drawStyle(lot float64, weights *[styles]float64, f *fit) Style {
	for s, w := range weights {
		if f != nil {
			w *= float64(f.byStyle[s])
		}
		lot -= w
		if lot < 0 {
			return Style(s)
		}
	}
	return 0
}
