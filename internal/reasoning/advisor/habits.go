package advisor

import (
	"context"
	"math"
	"slices"

	"cluebot/clue"
	"cluebot/internal/plumbing/pool"
	"cluebot/internal/plumbing/streams"
	"cluebot/internal/reasoning/analysis"
	"cluebot/internal/reasoning/constraint"
	"cluebot/solver"
)

// likelyDeals returns n deals that fit a view, leaning toward those in which the others have asked as people usually do.
func likelyDeals(ctx context.Context, odds *analysis.Service, v clue.View, seed streams.Seed, n int) ([]clue.Deal, error) {
	deals, err := odds.Deals(ctx, v, seed.Split(dealStream), n)
	if err != nil {
		return deals, err
	}
	err = pool.Do(ctx, func() error {
		h, rng := newHabits(v), seed.Split(habitStream).Fast()
		deals = h.resample(deals, &rng)
		h.shuffle(deals, &rng)
		return nil
	})
	return deals, err
}

// habits weighs a deal by how often it has an opponent naming a card that they hold or have been shown.
type habits struct {
	rules solver.Knowledge
	// must is each holder's clauses, and should the ones that hold if nobody asked again for a card shown to them.
	must, should [clue.MaxHolders][]clue.CardSet
	named        [clue.MaxHolders]clue.CardSet
}

func newHabits(v clue.View) *habits {
	h := &habits{}
	h.rules.Learn(v)
	h.rules.ClausesByHolder(&h.must)
	for _, e := range slices.Backward(v.Entries) {
		if e.Kind != clue.Suggestion || e.Holder == v.Viewer {
			continue
		}
		dropped := e.Cards &^ h.named[e.Holder]
		for seat := range e.Shows.All() {
			if dropped != e.Cards && dropped != 0 {
				h.should[seat] = append(h.should[seat], dropped)
			}
		}
		h.named[e.Holder] |= e.Cards
	}
	return h
}

// oddities counts the habits that a hand breaks.
func (h *habits) oddities(holder clue.Holder, hand clue.CardSet) int {
	n := (hand & h.named[holder]).Len()
	for _, cards := range h.should[holder] {
		if hand&cards == 0 {
			n++
		}
	}
	return n
}

// resample repeats each deal in proportion to its weight.
func (h *habits) resample(deals []clue.Deal, rng *streams.Fast) []clue.Deal {
	counts := make([]int, len(deals))
	for i := range deals {
		for holder := range h.rules.Holders.All() {
			counts[i] += h.oddities(holder, deals[i][holder])
		}
	}
	fewest, total, upTo := slices.Min(counts), 0.0, make([]float64, len(deals))
	for i, n := range counts {
		total += math.Pow(unusual, float64(n-fewest))
		upTo[i] = total
	}
	picked, offset, from := make([]clue.Deal, len(deals)), rng.Unit(), 0
	for i := range picked {
		for lot := (float64(i) + offset) / float64(len(deals)) * total; from < len(deals)-1 && upTo[from] < lot; {
			from++
		}
		picked[i] = deals[from]
	}
	return picked
}

// shuffle parts the copies that resampling made, by Metropolis swaps that keep to the weights.
func (h *habits) shuffle(deals []clue.Deal, rng *streams.Fast) {
	_, contested := constraint.Cover((*clue.Deal)(&h.rules.May))
	open := slices.Collect(contested.All())
	if len(open) < 2 {
		return
	}
	var holders [clue.MaxCards]clue.Holder
	for i := range deals {
		deal := &deals[i]
		for holder := range h.rules.Holders.All() {
			for card := range deal[holder].All() {
				holders[card] = holder
			}
		}
		for range shuffles * len(open) {
			lot, n := rng.Uint64(), uint64(len(open))
			a, b := open[(lot>>32)*n>>32], open[(lot&math.MaxUint32)*n>>32]
			x, y, both := holders[a], holders[b], a.Set()|b.Set()
			if x != y && h.rules.May[x].Has(b) && h.rules.May[y].Has(a) && h.accepts(deal, x, y, both, rng) {
				deal[x], deal[y], holders[a], holders[b] = deal[x]^both, deal[y]^both, y, x
			}
		}
	}
}

func (h *habits) accepts(deal *clue.Deal, x, y clue.Holder, swapped clue.CardSet, rng *streams.Fast) bool {
	if !constraint.Meets(deal[x]^swapped, h.must[x]) || !constraint.Meets(deal[y]^swapped, h.must[y]) {
		return false
	}
	more := h.oddities(x, deal[x]^swapped) + h.oddities(y, deal[y]^swapped) - h.oddities(x, deal[x]) - h.oddities(y, deal[y])
	for range more {
		if rng.Unit() > unusual {
			return false
		}
	}
	return true
}
