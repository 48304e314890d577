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
	// Logs, if any, are read in the view's place, each by its chance.
	Logs []odds.Log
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
	r, parts := &Reading{view: v, seed: o.Seed.Split(1), plain: o.Plain}, allot(v, o)
	for _, part := range parts {
		deals, err := odds.Deals(ctx, *part.log, part.seed, part.deals)
		if err != nil {
			return nil, err
		}
		r.deals = append(r.deals, deals...)
	}
	r.candidates, r.weights = make([]candidate, len(r.deals)), make([]float64, len(r.deals))
	return r, pool.Do(ctx, func() error {
		logChances, power := r.weigh(parts, o), 1.0
		if o.Plain {
			power = 0
		}
		r.setWeights(logChances, power)
		for r.effective < min(fewestEffective, float64(len(r.deals))/2) {
			power *= 0.85
			r.setWeights(logChances, power)
		}
		return ctx.Err()
	})
}

// A part is the deals that are drawn from one log.
type part struct {
	log   *clue.View
	seed  seeded.Seed
	deals int
}

// allot shares the deals among the logs by their chances.
func allot(v clue.View, o Options) (parts []part) {
	if len(o.Logs) == 0 {
		return []part{{&v, o.Seed.Split(0), o.Deals}}
	}
	given, reached := 0, 0.0
	for i := range o.Logs {
		reached += o.Logs[i].Chance
		due := int(math.Round(reached*float64(o.Deals))) - given
		if due > 0 {
			parts = append(parts, part{&o.Logs[i].View, o.Seed.Split(0).Split(uint64(i)), due})
			given += due
		}
	}
	return parts
}

// weigh fills in the candidates, and returns the logarithm of the chance of the rivals' play in each.
func (r *Reading) weigh(parts []part, o Options) (logChances []float64) {
	rng, firstByLuck := o.Seed.Split(2).Fast(), 0.0
	for n, part := range parts {
		e := newEvidence(*part.log, o)
		if n == 0 {
			firstByLuck = e.byLuck()
		}
		// A log must not gain by having a turn less to explain.
		handicap, shown := firstByLuck-e.byLuck(), make([]clue.CardSet, len(e.shows))
		for range part.deals {
			i := len(logChances)
			r.candidates[i].log = part.log
			logChances = append(logChances, handicap+e.weigh(&r.candidates[i], &r.deals[i], shown, &rng))
		}
	}
	return logChances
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
	// Log is the one that the deal fits, which need not be the view that was read.
	Log *clue.View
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
		worlds[place] = World{Deal: r.deals[from], Log: r.candidates[from].log, Seen: r.candidates[from].seen}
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
