package solver

import (
	"slices"
	"testing"

	"cluebot/clue"
	"cluebot/solver/solvertest"
)

func TestCorpus(t *testing.T) {
	t.Parallel()
	for _, set := range []string{"classic", "variants", "big", "traps"} {
		for _, c := range solvertest.Cases(t, set) {
			checkCase(t, c)
		}
	}
}

func TestPublished(t *testing.T) {
	t.Parallel()
	for _, c := range solvertest.Published(t) {
		v, table := checkCase(t, c)
		certain := v.Deck.Names(table.Held(clue.Envelope))
		for _, name := range c.Published {
			if !slices.Contains(certain, name) {
				t.Errorf("%s: %s is not among the certain cards %v", c.Name, name, certain)
			}
		}
	}
}

func checkCase(t *testing.T, c solvertest.Case) (clue.View, *Table) {
	t.Helper()
	v := must(clue.ReadFile(c.Game)).View()
	want := &Table{Consistent: c.Expect.Consistent, Deals: c.Expect.Deals}
	for card := range v.Deck.Cards().All() {
		for h := range v.Holders().All() {
			if odds, possible := c.Expect.Odds[v.Deck.Name(card)][v.HolderName(h)]; possible {
				want.Possible[card] |= h.Set()
				want.Odds[card][h] = odds
			}
		}
	}
	got, err := Solve(t.Context(), v)
	if err != nil {
		t.Fatalf("%s: %v", c.Name, err)
	}
	checkTable(t, c.Name, got, want)
	checkSearches(t, c.Name, v, want)
	checkSolutions(t, c.Name, v, want)
	return v, got
}

// checkSolutions holds the envelopes to a table's odds, and the top five to the whole list.
func checkSolutions(t *testing.T, label string, v clue.View, want *Table) {
	t.Helper()
	all := must(Solutions(t.Context(), v, 0))
	for card := range v.Deck.Cards().All() {
		sum := 0.0
		for _, s := range all {
			if s.Cards.Has(card) {
				sum += s.Probability
			}
		}
		if !near(sum, want.Odds[card][clue.Envelope]) {
			t.Fatalf("%s: the solutions with card %d add up to %v, want %v",
				label, card, sum, want.Odds[card][clue.Envelope])
		}
	}
	top := must(Solutions(t.Context(), v, 5))
	if !slices.EqualFunc(top, all[:min(5, len(all))],
		func(a, b Solution) bool { return a.Cards == b.Cards && near(a.Probability, b.Probability) }) {
		t.Fatalf("%s: the top five are %v, and the whole list is %v", label, top, all)
	}
}
