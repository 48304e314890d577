package advisor

import (
	"errors"
	"testing"

	"cluebot/clue"
	"cluebot/internal/seeded"
	"cluebot/reasoning/slips"
	"cluebot/solver"
	"cluebot/solver/solvertest"
)

func TestAdviceGoesOnThroughConflicts(t *testing.T) {
	conflicts := 0
	for seed := range 40 {
		sizes := [][]int{{6, 6, 9}, {6, 6, 9}, {4, 5}, {10, 8, 12}}[seed%4]
		v := play(seed, 3+seed%3, 18, []clue.Rule{clue.FirstAnswers, clue.AllAnswer}[seed/4%2], sizes...).View(0)
		for slip := range 1 + seed%5 {
			v, _ = slips.Plant(v, 2*slip, seeded.Seed(seed).Split(uint64(slip)))
		}
		_, err := Judge(t.Context(), uncached, v, Options{}, false)
		isConflict := errors.Is(err, solver.ErrContradiction)
		advice := must(Advise(t.Context(), uncached, v, Options{Slips: true}))
		verdict := advice.Accusation
		if verdict.Conflicts != isConflict || isConflict && verdict.Certain || !(verdict.Tolerant < 1) ||
			advice.Suggestions[0].Cards.Len() != len(sizes) {
			t.Errorf("seed %d: %+v", seed, advice)
		}
		if isConflict {
			conflicts++
		}
	}
	if conflicts < 15 {
		t.Errorf("only %d logs conflicted", conflicts)
	}
}

func TestAProofThatRestsOnOneTurnIsCheckedFirst(t *testing.T) {
	empty := clue.View{Setup: solvertest.Setup(solvertest.Deck(6, 6, 9), 3, clue.FirstAnswers)}
	unanswered := clue.Event{Kind: clue.Suggestion, Cards: set(2, 8, 14), Passes: 0b110}
	once := with(empty, clue.Event{Kind: clue.Hand, Cards: set(0, 1, 6, 7, 12, 13)}, unanswered)
	if got := must(Judge(t.Context(), uncached, once, Options{}, false)); !got.Certain || got.Tolerant != 0 {
		t.Errorf("without slips: %+v", got)
	}
	got := must(Judge(t.Context(), uncached, once, Options{Slips: true}, false))
	if got.Accuse || got.Certain || !got.Shaky || got.Cards != unanswered.Cards {
		t.Errorf("after one turn: %+v", got)
	}
	got = must(Judge(t.Context(), uncached, with(once, unanswered), Options{Slips: true}, false))
	if !got.Accuse || !got.Certain || got.Shaky || got.Tolerant < sureEnough {
		t.Errorf("after two: %+v", got)
	}
}
