package odds

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"testing"

	"cluebot/clue"
	"cluebot/internal/pool"
	"cluebot/internal/seeded"
	"cluebot/montecarlo"
	"cluebot/solver"
	"cluebot/solver/solvertest"
)

var uncached = NewService(0)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func play(deck *clue.Deck, players, turns int) solvertest.Position {
	return solvertest.Play(seeded.Seed(1).Rand(), solvertest.Setup(deck, players, clue.FirstAnswers), turns)
}

func small() solvertest.Position { return play(solvertest.Deck(6, 6, 9), 4, 8) }

func large() solvertest.Position { return play(solvertest.Deck(10, 8, 12), 10, 15) }

func stating(events ...clue.Event) clue.View {
	var entries []clue.Entry
	for _, e := range events {
		entries = append(entries, clue.Entry{Event: e})
	}
	return small().View(clue.Nobody).With(entries)
}

func TestASmallGameIsExact(t *testing.T) {
	v := small().View(0)
	want := Report{Table: must(solver.Solve(t.Context(), v)), Solutions: must(solver.Solutions(t.Context(), v, 3))}
	if got := must(uncached.Odds(t.Context(), Query{View: v, Solutions: 3})); !reflect.DeepEqual(got, want) {
		t.Errorf("got solutions %v, want %v", got.Solutions, want.Solutions)
	}
	if got := must(uncached.Odds(t.Context(), Query{View: v})); got.Solutions != nil {
		t.Errorf("got solutions %v unasked", got.Solutions)
	}
}

// One slot also shows that no task waits for another.
func TestALargeGameIsSampledAlikeOnAnyPool(t *testing.T) {
	p := large()
	v := p.View(clue.Nobody)
	r := must(uncached.Odds(pool.New(1).Context(t.Context(), ""), Query{View: v, Solutions: 3}))
	if !r.Sampled || !r.SolutionsSampled || len(r.Solutions) != 3 || r.Margin <= 0 || r.Margin > goodMargin {
		t.Errorf("sampled %v, margin %v, solutions %v", r.Sampled, r.Margin, r.Solutions)
	}
	for h, cards := range p.Deal {
		for c := range cards.All() {
			if r.Odds[c][h] == 0 {
				t.Errorf("the true place of card %d is ruled out", c)
			}
		}
	}
	if again := must(uncached.Odds(pool.New(4).Context(t.Context(), ""),
		Query{View: v, Solutions: 3})); !reflect.DeepEqual(again, r) {
		t.Error("a second report differs")
	}
}

func TestAQueryCanSampleWhatCouldBeCounted(t *testing.T) {
	r := must(uncached.Odds(t.Context(),
		Query{View: small().View(0), Solutions: 2, Sample: &montecarlo.Options{Deals: 1000}}))
	if !r.Sampled || r.Deals != 1000 || len(r.Solutions) != 2 {
		t.Errorf("sampled %v, deals %v, solutions %v", r.Sampled, r.Deals, r.Solutions)
	}
}

func TestDealsFit(t *testing.T) {
	for _, v := range []clue.View{small().View(0), large().View(clue.Nobody)} {
		deals := must(uncached.Deals(t.Context(), v, 1, 200))
		different := map[clue.Deal]bool{}
		for _, deal := range deals {
			different[deal] = true
			if slices.ContainsFunc(v.Entries, func(e clue.Entry) bool { return !e.Fits(&deal) }) {
				t.Fatalf("%x does not fit", deal)
			}
		}
		if len(deals) != 200 || len(different) < 150 {
			t.Errorf("%d deals, %d different", len(deals), len(different))
		}
	}
}

func TestAContradictionIsAnAnswer(t *testing.T) {
	v := stating(clue.Event{Kind: clue.Has, Cards: 1}, clue.Event{Kind: clue.Lacks, Cards: 1})
	if r := must(uncached.Odds(t.Context(), Query{View: v, Solutions: 3})); r.Consistent || r.Solutions != nil {
		t.Errorf("consistent %v, solutions %v", r.Consistent, r.Solutions)
	}
	if !uncached.Contradicts(t.Context(), v) || uncached.Contradicts(t.Context(), stating()) {
		t.Error("Contradicts disagrees with the odds")
	}
	if _, err := uncached.Deals(t.Context(), v, 1, 5); !errors.Is(err, solver.ErrContradiction) {
		t.Errorf("got %v", err)
	}
}

func TestCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if uncached.Contradicts(ctx, stating()) {
		t.Error("a search that was cancelled passed for a proof")
	}
	if _, err := uncached.Odds(ctx, Query{View: small().View(0)}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
