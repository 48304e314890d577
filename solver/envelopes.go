package solver

import (
	"context"
	"math"

	"cluebot/clue"
)

// A front is some states of one layer, each with a count of paths into it.
type front []arrival

type arrival struct {
	state uint32
	paths float64
}

// A ranker is the memory for counting the deals of each envelope.
type ranker struct {
	budget int
	// fronts has a pair to swap between for each number of missing cards.
	fronts [clue.MaxCategories + 1][2]front
	// sums is all zero between uses.
	sums []float64
}

// rankingBudget bounds the moves followed for the envelopes of a large deck.
const rankingBudget = 80_000_000

func (l *lattice) envelopes(ctx context.Context, missing int, best *ranking) error {
	if err := l.prepare(ctx); err != nil {
		return err
	}
	r, widest := &l.ranker, 0
	for i := range len(l.order) + 1 {
		widest = max(widest, len(l.layers[i].paths))
	}
	r.sums, r.budget = zeroed(r.sums, widest), allowed(ctx, rankingBudget)
	if len(l.order) <= maxSubsetCards && !isBrief(ctx) {
		r.budget = math.MaxInt
	}
	r.fronts[missing][0] = append(r.fronts[missing][0][:0], arrival{0, 1})
	return l.extend(ctx, 0, 0, missing, best)
}

// extend enters the envelopes that got these cards above a layer, and get the
// missing ones from there on. The paths that lead so far are in fronts[missing][0].
func (l *lattice) extend(ctx context.Context, depth int, cards clue.CardSet, missing int, best *ranking) error {
	r := &l.ranker
	pair := &r.fronts[missing]
	for ; depth < len(l.order); depth++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		r.budget -= 16 + len(pair[0])*(1+len(l.offers[l.order[depth]]))
		if r.budget < 0 {
			return ErrTooLarge
		}
		taken := &r.fronts[missing-1][0]
		with, without := l.split(depth, pair[0], taken, &pair[1])
		if with > 0 && with >= best.floor && best.leaders.Has(l.order[depth]) {
			if more := cards | l.order[depth].Set(); missing == 1 {
				best.enter(more, with)
			} else if err := l.extend(ctx, depth+1, more, missing-1, best); err != nil {
				return err
			}
		}
		if without == 0 || without < best.floor {
			break
		}
		pair[0], pair[1] = pair[1], pair[0]
	}
	return nil
}

// split moves a front on by one card, into the states where the envelope took it
// and those where it did not. It returns the deals through each.
func (l *lattice) split(depth int, from front, taken, skipped *front) (with, without float64) {
	here, ahead, sums := &l.layers[depth], l.layers[depth+1].paths, l.ranker.sums
	took, rest := (*taken)[:0], (*skipped)[:0]
	for _, a := range from {
		for _, m := range here.movesFrom(a.state) {
			to := m.target()
			if m.holder() == clue.Envelope {
				took = append(took, arrival{to, a.paths})
				with += float64(a.paths * ahead[to])
				continue
			}
			if sums[to] == 0 {
				rest = append(rest, arrival{state: to})
			}
			sums[to] += a.paths
		}
	}
	alive := rest[:0]
	for _, a := range rest {
		a.paths, sums[a.state] = sums[a.state], 0
		if ahead[a.state] > 0 {
			alive = append(alive, a)
			without += float64(a.paths * ahead[a.state])
		}
	}
	*taken, *skipped = took, alive
	return with, without
}
