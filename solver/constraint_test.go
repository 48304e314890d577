package solver

import (
	"slices"
	"testing"

	"cluebot/clue"
	"cluebot/internal/seeded"
)

func TestNoLegalHandIsLostOrGained(t *testing.T) {
	const deck = 1<<6 - 1
	concluded := 0
	for seed := range seeded.Seed(5000) {
		rng := seed.Rand()
		some := func() clue.CardSet { return clue.CardSet(rng.IntN(deck + 1)) }
		a, b, c := some(), some(), some()
		held := a & b & c
		open, fewest := (a|some())&^held, rng.IntN(4)
		most, clauses := fewest+rng.IntN(2), []clue.CardSet{some(), some(), b & some()}[:rng.IntN(4)]
		simple := Simplify(slices.Clone(clauses), held, open, func(a, b clue.CardSet) int { return a.Len() - b.Len() })
		may, must, ok := Narrow(clauses, held, open, fewest, most, seed%2 == 0)
		if ok && (may != open || must != 0) {
			concluded++
		}
		for got := range clue.CardSet(deck + 1) {
			if got&^open != 0 {
				continue
			}
			meets := Meets(held|got, clauses)
			if meets != Meets(got, simple) {
				t.Fatalf("seed %d: %b and %b disagree on %b", seed, clauses, simple, got)
			}
			if meets && fewest <= got.Len() && got.Len() <= most && (!ok || got&^may != 0 || must&^got != 0) {
				t.Fatalf("seed %d: the legal cards %b are ruled out", seed, got)
			}
		}
	}
	if concluded < 500 {
		t.Errorf("only %d steps concluded anything", concluded)
	}
}
