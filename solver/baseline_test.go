package solver

import (
	"slices"

	"cluebot/clue"
)

// The baseline is the plain way to count: deal one card at a time, and keep each
// layer's states in a map. It shares only Knowledge with the solver.

type baselineState struct {
	taken [clue.MaxHolders]uint8
	// filled is the envelope's categories that have their card.
	filled uint8
	// open has a bit for each clause that is not yet met.
	open [2]uint64
}

type baseline struct {
	Knowledge
	holders []clue.Holder
	order   []clue.Card
	// The rest is by position in order.
	group []uint8
	meets [][clue.MaxHolders][2]uint64
	ends  [][2]uint64
	later [][clue.MaxHolders]int
}

func newBaseline(v clue.View) *baseline {
	b := &baseline{}
	b.Learn(v)
	b.holders = slices.Collect(b.Holders.All())
	for _, named := range b.Wrong {
		b.Clauses = append(b.Clauses, Clause{clue.Envelope, b.Cards &^ named})
	}
	var known, shared clue.CardSet
	for _, may := range b.May {
		known, shared = known|may, shared|known&may
	}
	for i, clause := range b.Clauses {
		b.Clauses[i].Cards &= b.May[clause.Holder]
	}
	b.Clauses = slices.DeleteFunc(b.Clauses, func(c Clause) bool { return c.Cards&^shared != 0 })
	b.order = slices.Collect((b.Cards &^ shared).All())
	for left := shared; left != 0; {
		next := slices.MinFunc(slices.Collect(left.All()), func(x, y clue.Card) int {
			return b.halfDealt(left&^x.Set()) - b.halfDealt(left&^y.Set())
		})
		b.order, left = append(b.order, next), left&^next.Set()
	}
	left := b.Cards
	for _, card := range b.order {
		left &^= card.Set()
		b.describe(card, left, uint8(1)<<v.Deck.CategoryOf(card))
	}
	return b
}

func (b *baseline) halfDealt(left clue.CardSet) (n int) {
	for _, clause := range b.Clauses {
		if clause.Cards&left != 0 && clause.Cards&^left != 0 {
			n++
		}
	}
	return n
}

func (b *baseline) describe(card clue.Card, left clue.CardSet, group uint8) {
	var meets [clue.MaxHolders][2]uint64
	var ends [2]uint64
	var later [clue.MaxHolders]int
	for i, clause := range b.Clauses {
		if clause.Cards.Has(card) {
			meets[clause.Holder][i/64] |= 1 << (i % 64)
		}
		if clause.Cards&left == 0 {
			ends[i/64] |= 1 << (i % 64)
		}
	}
	for _, h := range b.holders {
		later[h] = (b.May[h] & left).Len()
	}
	b.group, b.meets, b.ends, b.later = append(b.group, group), append(b.meets,
		meets), append(b.ends, ends), append(b.later, later)
}

// step gives the i-th card to a holder, unless that breaks a clause or leaves a hand unfillable.
func (b *baseline) step(s baselineState, i int, h clue.Holder) (baselineState, bool) {
	if !b.May[h].Has(b.order[i]) || int(s.taken[h]) == b.Most[h] || h == clue.Envelope && s.filled&b.group[i] != 0 {
		return s, false
	}
	s.taken[h]++
	if h == clue.Envelope {
		s.filled |= b.group[i]
	}
	for word := range s.open {
		s.open[word] &^= b.meets[i][h][word]
		if s.open[word]&b.ends[i][word] != 0 {
			return s, false
		}
	}
	for _, other := range b.holders {
		if int(s.taken[other])+b.later[i][other] < b.Least[other] {
			return s, false
		}
	}
	return s, true
}

func solveByMaps(v clue.View) *Table {
	b := newBaseline(v)
	var start baselineState
	for i := range b.Clauses {
		start.open[i/64] |= 1 << (i % 64)
	}
	forward := []map[baselineState]float64{{start: 1}}
	for i := range b.order {
		next := map[baselineState]float64{}
		for s, paths := range forward[i] {
			for _, h := range b.holders {
				if after, ok := b.step(s, i, h); ok {
					next[after] += paths
				}
			}
		}
		forward = append(forward, next)
	}
	var counts cellCounts
	ahead := map[baselineState]float64{}
	for s := range forward[len(b.order)] {
		ahead[s] = 1
	}
	for i, card := range slices.Backward(b.order) {
		here := make(map[baselineState]float64, len(forward[i]))
		for s, paths := range forward[i] {
			out := 0.0
			for _, h := range b.holders {
				if after, ok := b.step(s, i, h); ok {
					ways := ahead[after]
					out += ways
					counts[card][h] += paths * ways
				}
			}
			here[s] = out
		}
		ahead = here
	}
	return tableOf(&counts, ahead[start])
}

func tableOf(counts *cellCounts, deals float64) *Table {
	t := &Table{Consistent: deals > 0, Deals: deals}
	for c := range counts {
		for h, n := range counts[c] {
			if n > 0 {
				t.Possible[c] |= clue.Holder(h).Set()
				t.Odds[c][h] = n / deals
			}
		}
	}
	return t
}
