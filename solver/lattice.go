package solver

import (
	"context"
	"math"
	"math/rand/v2"

	"cluebot/clue"
)

// A move gives a layer's card to a holder, and leads to a state of the next layer.
type move uint32

const holderBits = 4

func (m move) holder() clue.Holder { return clue.Holder(m & (1<<holderBits - 1)) }
func (m move) target() uint32      { return uint32(m >> holderBits) }

// A layer is the states in which the same cards have been dealt.
type layer struct {
	// paths counts the paths into each state or, after the backward pass, out of it.
	paths []float64
	// The moves from state s are moves[first[s]:first[s+1]].
	first []uint32
	moves []move
}

func (l *layer) movesFrom(state uint32) []move { return l.moves[l.first[state]:l.first[state+1]] }

// A lattice is a graph whose paths are the fitting deals.
type lattice struct {
	plan
	layers [clue.MaxCards + 1]layer
	states []uint64
	next   index
	ranker ranker
	// size is the words that the latest build has spent.
	size int
}

// latticeBudget bounds a lattice, in words of four bytes, and so the time to build it.
const latticeBudget = 6 << 20

// stateSize is the words that a layer spends on a state. A move takes one.
const stateSize = 3

// build is the forward pass.
func (l *lattice) build(ctx context.Context, r *rules, p *position) error {
	l.size = 0
	if !l.make(r, p, allowed(ctx, nodeBudget)) {
		return ErrTooLarge
	}
	l.states = append(l.states[:0], l.start)
	l.layers[0].paths = append(l.layers[0].paths[:0], 1)
	if int64(l.start) < 0 {
		l.order, l.layers[0].paths = l.order[:0], l.layers[0].paths[:0]
	}
	budget := allowed(ctx, latticeBudget)
	for i, card := range l.order {
		if err := ctx.Err(); err != nil {
			return err
		}
		from, offers := &l.layers[i], l.offers[card]
		// Refuse a layer before spending anything on it, by the most that it could take.
		if l.size+len(l.states)*l.mostWords(i) > budget {
			return ErrTooLarge
		}
		// Nor finish one that leads to more states than the next could be allowed.
		mostStates := math.MaxInt
		if i+1 < len(l.order) {
			mostStates = (budget - l.size) / (stateSize + l.mostWords(i+1))
		}
		if !l.expand(from, offers, mostStates) {
			return ErrTooLarge
		}
		l.states = append(l.states[:0], l.next.keys...)
		l.layers[i+1].paths = from.spread(l.layers[i+1].paths, len(l.states))
		l.size += len(from.moves) + stateSize*len(l.states)
	}
	return nil
}

// mostWords is what the budget sets aside for each state of a layer.
func (l *lattice) mostWords(layer int) int { return len(l.offers[l.order[layer]]) + 2*stateSize }

// footprint returns the words that the layers and their index hold on to, in use or not.
func (l *lattice) footprint() int {
	words := cap(l.next.slots) + 2*(cap(l.next.keys)+cap(l.states))
	for i := range l.layers {
		words += cap(l.layers[i].moves) + stateSize*cap(l.layers[i].paths)
	}
	return words
}

// expand finds the moves from every state of a layer. It gives up once they lead to too many.
func (l *lattice) expand(from *layer, offers []offer, mostStates int) bool {
	next := &l.next
	next.reset(2*len(l.states), l.stateBits)
	first := sized(from.first, len(l.states)+1)
	moves := sized(from.moves, len(l.states)*len(offers))
	count := uint32(0)
	var take [1 << holderBits]uint64
	for s, state := range l.states {
		first[s] = count
		skipped := state
		var can, must clue.HolderSet
		for i := range offers {
			o := &offers[i]
			step := &o.steps[state>>(o.shift&63)&o.mask]
			skipped += step.skip
			take[o.holder%(1<<holderBits)] = step.take
			can |= step.can
			must |= step.must
		}
		if must&(must-1) != 0 {
			continue
		}
		if must != 0 {
			can = must
		}
		if len(next.keys) > mostStates {
			return false
		}
		next.reserve(len(offers))
		for ; can != 0; can &= can - 1 {
			h := can.First() % (1 << holderBits)
			if after := skipped + take[h]; int64(after) >= 0 {
				moves[count] = move(next.number(after))<<holderBits | move(h)
				count++
			}
		}
	}
	first[len(l.states)] = count
	from.first, from.moves = first, moves[:count]
	return true
}

// spread counts the paths into each of the n states of the next layer.
func (l *layer) spread(into []float64, n int) []float64 {
	into = zeroed(into, n)
	for s, paths := range l.paths {
		for _, m := range l.movesFrom(uint32(s)) {
			into[m.target()] += paths
		}
	}
	return into
}

// total counts the deals. Only one state can follow the last card.
func (l *lattice) total() float64 {
	if last := l.layers[len(l.order)].paths; len(last) > 0 {
		return last[0]
	}
	return 0
}

// tally is the backward pass.
func (l *lattice) tally(ctx context.Context, counts *cellCounts) error {
	l.layers[len(l.order)].paths[0] = 1
	for i := len(l.order) - 1; i >= 0; i-- {
		if err := ctx.Err(); err != nil {
			return err
		}
		from, ahead := &l.layers[i], l.layers[i+1].paths
		var deals [1 << holderBits]float64
		for s, into := range from.paths {
			out := 0.0
			for _, m := range from.movesFrom(uint32(s)) {
				paths := ahead[m.target()]
				out += paths
				// The conversion forbids a fused multiply-add, which only some processors have.
				deals[m.holder()] += float64(into * paths)
			}
			from.paths[s] = out
		}
		if counts != nil {
			copy(counts[l.order[i]][:], deals[:])
		}
	}
	return nil
}

func (l *lattice) prepare(ctx context.Context) error { return l.tally(ctx, nil) }

// draw follows each move in proportion to the paths beyond it.
func (l *lattice) draw(rng *rand.Rand, deal *clue.Deal) {
	state := uint32(0)
	for i, card := range l.order {
		from, ahead := &l.layers[i], l.layers[i+1].paths
		moves := from.movesFrom(state)
		// The lot is below the total, which tally summed in this same order.
		lot, sum, chosen := rng.Float64()*from.paths[state], 0.0, 0
		for _, m := range moves[:len(moves)-1] {
			sum += ahead[m.target()]
			if sum <= lot {
				chosen++
			}
		}
		deal[moves[chosen].holder()] |= card.Set()
		state = moves[chosen].target()
	}
}
