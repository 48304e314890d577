package odds

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"cluebot/clue"
	"cluebot/solver"
	"cluebot/solver/solvertest"
)

func largeGame(turns int) solvertest.Position {
	return solvertest.Play(rand.New(rand.NewPCG(1, 1)),
		solvertest.Setup(solvertest.Deck(10, 10, 12), 6, clue.FirstAnswers), turns)
}

func TestACappedSearchGivesUpAndProvesNothingFalse(t *testing.T) {
	p := largeGame(40)
	v := p.View(clue.Nobody)
	if _, found, err := solver.Witness(t.Context(), v); !found || err != nil {
		t.Fatalf("with no cap: found %v, %v", found, err)
	}
	if _, found, err := solver.Witness(solver.Capped(t.Context(), 1), v); found ||
		!errors.Is(err, solver.ErrUndecided) {
		t.Errorf("with a cap of 1: found %v, %v", found, err)
	}
	cutShort := false
	for units := 1; units < 1<<20; units *= 2 {
		table, err := solver.Deduce(solver.Capped(t.Context(), units), v)
		if errors.Is(err, solver.ErrUndecided) {
			continue
		} else if err != nil {
			t.Fatal(err)
		}
		cutShort = cutShort || slices.Max(table.Unsettled[:]) != 0
		for h := range v.Holders().All() {
			if p.Deal[h]&^table.May(h) != 0 {
				t.Errorf("a cap of %d rules out a card of holder %d", units, h)
			}
		}
	}
	if !cutShort {
		t.Error("no cap left a cell unsettled")
	}
}
