package solver

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"cluebot/clue"
	"cluebot/solver/solvertest"
)

// planted gives every seat true clauses of some length and no passes, which is
// much harder than any played game.
func planted(seed int, deck *clue.Deck, players, clauses, length int) clue.View {
	rng := fixedRand(seed)
	p := solvertest.Play(rng, solvertest.Setup(deck, players, clue.AllAnswer), 0)
	v := p.View(clue.Nobody)
	for seat := range v.Seats().All() {
		for goal := len(v.Entries) + clauses; len(v.Entries) < goal; {
			if e := (clue.Event{
				Kind: clue.OneOf, Holder: seat, Cards: randomCards(rng, deck, length),
			}); e.Fits(&p.Deal) {
				v = with(v, e)
			}
		}
	}
	return v
}

func TestClassicDeckIsExactPastTheBudget(t *testing.T) {
	t.Parallel()
	v, w := planted(400, classicDeck(), 2, 200, 6), new(workspace)
	c := must(w.count(t.Context(), v))
	if _, ok := c.(*subsets); !ok {
		t.Fatal("the view is too easy to exhaust the lattice's budget")
	}
	table := must(tabulate(t.Context(), c, &w.root))
	checkSearches(t, "200 clauses", v, table)
	for h := range v.Holders().All() {
		sum := 0.0
		for card := range v.Deck.Cards().All() {
			sum += table.Odds[card][h]
		}
		if size, _ := v.Size(h); !near(sum, float64(size)) {
			t.Errorf("holder %d expects %v cards, want %d", h, sum, size)
		}
	}
}

func TestBothCountersAgreeBeyondBruteForce(t *testing.T) {
	t.Parallel()
	for players := 2; players <= 7; players++ {
		v := planted(players, solvertest.Deck(4, 4, 6), players, 2, 4)
		checkSubsets(t, fmt.Sprint(players, " players"), v,
			must(Solve(t.Context(), v)), must(Solutions(t.Context(), v, 0)))
	}
}

func TestWitnessAmongThousandsOfClauses(t *testing.T) {
	t.Parallel()
	for _, clauses := range []int{3, 10, 200, 500} {
		v := planted(clauses, largestDeck(), 10, clauses, 5)
		if deal, found, err := Witness(t.Context(), v); err != nil || !found || !fits(v, &deal) {
			t.Errorf("%d clauses a seat: Witness gave %v, %v, %v", clauses, deal, found, err)
		}
	}
}

func TestDeduceNeverGuesses(t *testing.T) {
	t.Parallel()
	unsettled := 0
	for seed := range 20 {
		v := planted(seed, classicDeck(), 5, 8, 3)
		exact := must(Solve(t.Context(), v))
		for _, budget := range []int{0, 5_000, 20_000} {
			got := must(new(workspace).deduce(t.Context(), v, budget))
			for c, possible := range exact.Possible {
				if possible&^got.Possible[c] != 0 || got.Possible[c]&^got.Unsettled[c]&^possible != 0 {
					t.Fatalf("seed %d: card %d may be with %b, of which %b unsettled; want %b",
						seed, c, got.Possible[c], got.Unsettled[c], possible)
				}
				unsettled += got.Unsettled[c].Len()
			}
		}
	}
	if unsettled == 0 {
		t.Error("no budget ran out")
	}
}

func TestLargestGameIsSearchedNotCounted(t *testing.T) {
	t.Parallel()
	p := solvertest.Play(fixedRand(1), solvertest.Setup(largestDeck(), 10, clue.FirstAnswers), 20)
	v := p.View(clue.Nobody)
	if _, err := Solve(t.Context(), v); !errors.Is(err, ErrTooLarge) {
		t.Errorf("Solve gave %v, want ErrTooLarge", err)
	}
	if deal, found, err := Witness(t.Context(), v); err != nil || !found || !fits(v, &deal) {
		t.Errorf("Witness gave %v, %v, %v", deal, found, err)
	}
	table := must(Deduce(t.Context(), v))
	for h, cards := range p.Deal {
		if lost := cards &^ table.May(clue.Holder(h)); lost != 0 {
			t.Errorf("Deduce denies holder %d the cards %b that it has", h, lost)
		}
	}
}

func TestHandsThatShareTooFewCards(t *testing.T) {
	t.Parallel()
	v := played(1, solvertest.Setup(largestDeck(), 10, clue.FirstAnswers), 0, clue.Nobody)
	// Five hands of at least five cards cannot come from 24.
	for seat := range clue.Holder(5) {
		v = with(v, clue.Event{Kind: clue.Lacks, Holder: seat, Cards: v.Deck.Cards() >> 24 << 24})
	}
	checkSearches(t, "24 cards", v, &Table{})
}

// fuse is a context that is cancelled once it has been asked some number of times.
type fuse struct {
	context.Context
	left int
}

func (f *fuse) Err() error {
	f.left--
	if f.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestCancellationAtEveryStep(t *testing.T) {
	t.Parallel()
	v := planted(1, solvertest.Deck(3, 3, 4), 3, 2, 3)
	for name, call := range map[string]func(context.Context) string{
		"Solve":     func(ctx context.Context) string { return outcome(Solve(ctx, v)) },
		"Count":     func(ctx context.Context) string { return outcome(Count(ctx, v)) },
		"Solutions": func(ctx context.Context) string { return outcome(Solutions(ctx, v, 3)) },
		"Deduce":    func(ctx context.Context) string { return outcome(Deduce(ctx, v)) },
		"Witness": func(ctx context.Context) string {
			deal, _, err := Witness(ctx, v)
			return outcome(deal, err)
		},
		"Draw": func(ctx context.Context) string {
			deals := make([]clue.Deal, 3)
			return outcome(deals, Draw(ctx, v, fixedRand(1), deals))
		},
	} {
		want, steps := call(t.Context()), 0
		for call(&fuse{t.Context(), steps}) == context.Canceled.Error() {
			steps++
		}
		if got := call(&fuse{t.Context(), steps}); steps == 0 || got != want {
			t.Errorf("%s cancelled after %d steps gave %s, want %s", name, steps, got, want)
		}
	}
}

func outcome[T any](value T, err error) string {
	if err != nil {
		return err.Error()
	}
	return fmt.Sprint(value)
}
