package review

import (
	"math"
	"math/rand/v2"
	"testing"

	"cluebot/clue"
	"cluebot/reasoning/odds"
	"cluebot/solver"
	"cluebot/solver/solvertest"
)

var uncached = odds.NewService(0)

func TestFirstKnownMatchesSolvingAfterEveryTurn(t *testing.T) {
	solvedGames := 0
	for seed := range uint64(30) {
		rng := rand.New(rand.NewPCG(seed, 6))
		p := solvertest.Play(rng, solvertest.Setup(solvertest.Deck(4, 4, 5), 3, clue.FirstAnswers), 0)
		var want Knowing
		for turn := range 20 {
			p.Suggest(rng, clue.Holder(turn%3))
			table, err := solver.Solve(t.Context(), p.View(1))
			if err != nil {
				t.Fatal(err)
			}
			if !want.Solved && table.Held(clue.Envelope).Len() == 3 {
				want = Knowing{Solved: true, After: clue.EntryID(turn + 1)}
				solvedGames++
			}
		}
		if _, err := p.Game.Record(clue.Event{
			Kind: clue.Accusation, Cards: p.Deal[clue.Envelope], Correct: true,
		}); err != nil {
			t.Fatal(err)
		}
		r, err := Of(t.Context(), uncached, p.View(clue.Nobody), []clue.View{p.View(1)})
		if _, leaked := r.Knew[0]; err != nil || r.Knew[1] != want || leaked {
			t.Errorf("seed %d: %+v, %v; want %+v for seat 1 alone", seed, r.Knew, err, want)
		}
	}
	if solvedGames < 10 {
		t.Errorf("only %d games were solved", solvedGames)
	}
}

func TestAnUnansweredFirstSuggestionTeachesEverything(t *testing.T) {
	p := solvertest.Play(rand.New(rand.NewPCG(1, 1)),
		solvertest.Setup(solvertest.Deck(6, 6, 9), 3, clue.FirstAnswers), 0)
	if _, err := p.Game.Record(clue.Event{
		Kind: clue.Suggestion, Cards: p.Deal[clue.Envelope], Passes: 0b110,
	}); err != nil {
		t.Fatal(err)
	}
	envelopes := 1
	for _, group := range p.Game.Deck.Groups() {
		envelopes *= (group &^ p.Deal[0]).Len()
	}
	r, err := Of(t.Context(), uncached, p.View(clue.Nobody), []clue.View{p.View(0)})
	if err != nil || len(r.Best) != 1 || math.Abs(math.Exp2(r.Best[0].Bits)-float64(envelopes)) > 1e-6 {
		t.Errorf("%+v, %v; want a field %d times narrower", r.Best, err, envelopes)
	}
}
