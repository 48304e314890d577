package solver

import (
	"cmp"
	"context"
	"slices"

	"cluebot/clue"
)

// Solutions returns the n likeliest envelopes, or every possible one if n is not
// positive. Ties come in deck order. A contradiction has none. Past the budget
// the error is [ErrTooLarge].
func Solutions(ctx context.Context, v clue.View, n int) ([]Solution, error) {
	w := borrow()
	defer w.release()
	c, err := w.count(ctx, v)
	if c == nil {
		return nil, err
	}
	best := newRanking(n, c.total(), &w.rules, &w.root)
	_, missing := w.rules.room(&w.root, clue.Envelope)
	if missing == 0 {
		best.enter(0, best.total)
	} else if err := c.envelopes(ctx, missing, best); err != nil {
		return nil, err
	}
	best.rank()
	return best.entries, nil
}

// tie is the ratio above which two probabilities differ only by rounding.
const tie = 1 - 1e-13

// A ranking keeps the likeliest of the envelopes entered.
type ranking struct {
	places  int
	total   float64
	settled clue.CardSet
	entries []Solution
	// floor is a number of deals below which an envelope cannot be placed.
	floor float64
	// leaders is the first card of each set of interchangeable cards, and alike the whole of its set.
	// Only envelopes of leaders need counting, because the others are just as likely.
	leaders clue.CardSet
	alike   [clue.MaxCards]clue.CardSet
}

func newRanking(places int, total float64, r *rules, p *position) *ranking {
	best := &ranking{places: places, total: total, settled: p.held[clue.Envelope]}
	for left := p.may[clue.Envelope]; left != 0; {
		leader := left.First()
		best.leaders |= leader.Set()
		best.alike[leader] = r.interchangeable(p, leader)
		left &^= best.alike[leader]
	}
	return best
}

// enter offers every envelope made from cards interchangeable with some leaders. Each is in so many deals.
func (p *ranking) enter(leaders clue.CardSet, deals float64) { p.enterWith(p.settled, leaders, deals) }

func (p *ranking) enterWith(cards, leaders clue.CardSet, deals float64) {
	if leaders != 0 {
		for card := range p.alike[leaders.First()].All() {
			p.enterWith(cards|card.Set(), leaders&(leaders-1), deals)
		}
		return
	}
	p.entries = append(p.entries, Solution{cards, min(deals/p.total, almostOne)})
	if p.places > 0 && len(p.entries)/2 >= p.places {
		p.rank()
		p.floor = p.entries[p.places-1].Probability * p.total * tie
	}
}

// rank sorts the entries and drops those that have no place.
func (p *ranking) rank() {
	if len(p.entries) == 1 && p.floor == 0 { // No other was ever entered.
		p.entries[0].Probability = 1
	}
	slices.SortFunc(p.entries, func(a, b Solution) int { return cmp.Compare(b.Probability, a.Probability) })
	for rest := p.entries; len(rest) > 0; {
		n := 1
		for ; n < len(rest) && rest[n].Probability >= rest[0].Probability*tie; n++ {
			rest[n].Probability = rest[0].Probability
		}
		slices.SortFunc(rest[:n], inDeckOrder)
		rest = rest[n:]
	}
	if p.places > 0 {
		p.entries = p.entries[:min(p.places, len(p.entries))]
	}
}

func inDeckOrder(a, b Solution) int {
	return cmp.Compare((a.Cards &^ b.Cards).First(), (b.Cards &^ a.Cards).First())
}
