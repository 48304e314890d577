package montecarlo

import (
	"cmp"
	"slices"

	"cluebot/clue"
	"cluebot/solver"
)

// envelopes sums the weight of every envelope that could be made from a deck.
// An envelope's place is a number with one digit for each category.
type envelopes struct {
	groups  []clue.CardSet
	digit   [clue.MaxCards]int
	weights []float64
}

func newEnvelopes(groups []clue.CardSet) *envelopes {
	e, size := &envelopes{groups: groups}, 1
	for _, group := range groups {
		for c := range group.All() {
			e.digit[c] = int(c-group.First()) * size
		}
		size *= group.Len()
	}
	e.weights = make([]float64, size)
	return e
}

func (e *envelopes) add(draws []solver.Solution) {
	for _, d := range draws {
		place := 0
		for c := range d.Cards.All() {
			place += e.digit[c]
		}
		e.weights[place] += d.Probability
	}
}

// likeliest returns up to n of the envelopes that were drawn, best first.
func (e *envelopes) likeliest(n int, total float64, table *solver.Table) []solver.Solution {
	var all []solver.Solution
	proved := table.Held(clue.Envelope)
	for place, weight := range e.weights {
		if weight == 0 {
			continue
		}
		s := solver.Solution{Probability: weight / total}
		for _, group := range e.groups {
			c := group.First() + clue.Card(place%group.Len())
			place /= group.Len()
			s.Cards |= c.Set()
			// No envelope is likelier than one of its cards, which keeps it below 1 unless proved.
			s.Probability = min(s.Probability, table.Odds[c][clue.Envelope])
		}
		if s.Cards == proved {
			s.Probability = 1
		}
		all = append(all, s)
	}
	slices.SortFunc(all, func(a, b solver.Solution) int {
		return cmp.Or(cmp.Compare(b.Probability, a.Probability), cmp.Compare(a.Cards, b.Cards))
	})
	return slices.Clone(all[:min(n, len(all))])
}
