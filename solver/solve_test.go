package solver

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"math"
	"slices"
	"testing"

	"cluebot/clue"
	"cluebot/solver/solvertest"
)

var seeds = flag.Int("seeds", 200, "how many small games to check by brute force")

// bySubsets runs the counter that the solver keeps for hard views of small decks.
func bySubsets(t *testing.T, v clue.View) (*subsets, *workspace) {
	t.Helper()
	w := new(workspace)
	if !w.load(v) {
		return nil, nil
	}
	return must(countSubsets(t.Context(), &w.rules, &w.root)), w
}

func TestEverythingAgreesWithBruteForce(t *testing.T) {
	t.Parallel()
	contradictions := 0
	for seed := range *seeds {
		label, v := fmt.Sprint("seed ", seed), smallView(seed)
		deals := bruteForce(v)
		want := tableOfDeals(deals)
		checkTable(t, label, must(Solve(t.Context(), v)), want)
		checkTable(t, label+", baseline", solveByMaps(v), want)
		checkSearches(t, label, v, want)
		if got := must(Count(t.Context(), v)); got != want.Deals {
			t.Fatalf("%s: Count = %v, want %v", label, got, want.Deals)
		}
		if deal, found, err := witnessByCounting(t.Context(), v); err != nil ||
			found != want.Consistent || found && !fits(v, &deal) {
			t.Fatalf("%s: counting gave the witness %v, %v, %v", label, deal, found, err)
		}
		all := envelopesOf(deals)
		for _, n := range []int{0, 1, 2, 5, math.MaxInt} {
			if got, want := must(Solutions(t.Context(), v, n)), all[:min(cmp.Or(n, len(all)),
				len(all))]; !slices.Equal(got, want) {
				t.Fatalf("%s: the top %d solutions are %v, want %v", label, n, got, want)
			}
		}
		checkSubsets(t, label+", by subsets", v, want, all)
		if !want.Consistent {
			contradictions++
		}
	}
	if contradictions < *seeds/10 || contradictions > *seeds/2 {
		t.Errorf("%d views in %d were contradictions, which is a poor mix", contradictions, *seeds)
	}
}

func checkSubsets(t *testing.T, label string, v clue.View, want *Table, envelopes []Solution) {
	t.Helper()
	s, w := bySubsets(t, v)
	if s == nil || s.total() == 0 {
		checkTable(t, label, &Table{}, want)
		return
	}
	checkTable(t, label, must(tabulate(t.Context(), s, &w.root)), want)
	best := newRanking(0, s.total(), &w.rules, &w.root)
	err := s.envelopes(t.Context(), 0, best)
	best.rank()
	if err != nil || !slices.Equal(best.entries, envelopes) {
		t.Fatalf("%s: the solutions are %v, %v, want %v", label, best.entries, err, envelopes)
	}
}

func envelopesOf(deals []clue.Deal) (all []Solution) {
	counts := map[clue.CardSet]float64{}
	for _, deal := range deals {
		counts[deal[clue.Envelope]]++
	}
	for cards, n := range counts {
		all = append(all, Solution{cards, n / float64(len(deals))})
	}
	slices.SortFunc(all, func(a, b Solution) int {
		return cmp.Or(cmp.Compare(b.Probability, a.Probability),
			slices.Compare(slices.Collect(a.Cards.All()), slices.Collect(b.Cards.All())))
	})
	return all
}

func TestSeededGamesAgreeWithBaseline(t *testing.T) {
	t.Parallel()
	for i, v := range classicViews(1, middle, late) {
		label, want := fmt.Sprint("view ", i), solveByMaps(v)
		got := must(Solve(t.Context(), v))
		checkTable(t, label, got, want)
		checkSearches(t, label, v, want)
		must(Solve(t.Context(), smallView(i)))
		if *must(Solve(t.Context(), v)) != *got {
			t.Fatalf("%s: solving again gave other bits", label)
		}
	}
}

func TestManyClausesWithOneHolder(t *testing.T) {
	t.Parallel()
	for seed := range 5 {
		rng, deck := fixedRand(seed), solvertest.Deck(6, 7)
		p := solvertest.Play(rng, solvertest.Setup(deck, 2, clue.FirstAnswers), 0)
		v := p.View(clue.Nobody)
		for range 150 {
			if e := (clue.Event{Kind: clue.OneOf, Cards: randomCards(rng, deck, 6)}); e.Fits(&p.Deal) {
				v = with(v, e)
			}
		}
		if w := new(workspace); !w.load(v) || len(w.rules.clauses[0]) <= 2*batchSize {
			t.Fatalf("seed %d leaves too few clauses for several batches", seed)
		}
		want := tableOfDeals(bruteForce(v))
		checkTable(t, fmt.Sprint("seed ", seed), must(Solve(t.Context(), v)), want)
		checkSearches(t, fmt.Sprint("seed ", seed), v, want)
	}
}

func TestEveryAccusationButOneIsWrong(t *testing.T) {
	t.Parallel()
	v := played(1, solvertest.Setup(classicDeck(), 4, clue.FirstAnswers), 0, clue.Nobody)
	all := must(Solutions(t.Context(), v, 0))
	for _, s := range all[1:] {
		v = with(v, clue.Event{Kind: clue.Accusation, Cards: s.Cards})
	}
	if got := must(Solve(t.Context(), v)).Held(clue.Envelope); len(all) != 324 || got != all[0].Cards {
		t.Errorf("the envelope holds %b after ruling out all of %d but %b", got, len(all), all[0].Cards)
	}
	checkSearches(t, "all wrong", with(v, clue.Event{Kind: clue.Accusation, Cards: all[0].Cards}), &Table{})
}

func TestTiesSurviveRounding(t *testing.T) {
	t.Parallel()
	v := played(1, solvertest.Setup(solvertest.Deck(13, 14, 15), 3, clue.FirstAnswers), 0, clue.Nobody)
	for i, s := range must(Solutions(t.Context(), v, 5)) {
		if want := clue.CardSet(1 | 1<<13 | 1<<(27+i)); s.Cards != want || !near(s.Probability, 1.0/(13*14*15)) {
			t.Errorf("solution %d is %v, want the cards %v", i, s, want)
		}
	}
}

func TestDrawIsUniform(t *testing.T) {
	t.Parallel()
	tried := 0
	for seed := 0; tried < 20; seed++ {
		v := smallView(seed)
		all := bruteForce(v)
		drawn := make([]clue.Deal, 40*len(all))
		if err := Draw(t.Context(), v, fixedRand(seed), drawn); errors.Is(err, ErrContradiction) != (len(all) == 0) {
			t.Fatalf("seed %d has %d deals, and Draw gave %v", seed, len(all), err)
		}
		if len(all) < 10 || len(all) > 200 {
			continue
		}
		tried++
		checkUniform(t, seed, all, drawn)
		s, w := bySubsets(t, v)
		for i, rng := 0, fixedRand(seed); i < len(drawn); i++ {
			drawn[i] = w.root.held
			s.draw(rng, &drawn[i])
		}
		checkUniform(t, seed, all, drawn)
	}
}

func checkUniform(t *testing.T, seed int, all, drawn []clue.Deal) {
	t.Helper()
	counts := map[clue.Deal]float64{}
	for _, deal := range drawn {
		counts[deal]++
	}
	n, chiSquared := float64(len(all)), 0.0
	expected := float64(len(drawn)) / n
	for _, deal := range all {
		chiSquared += (counts[deal] - expected) * (counts[deal] - expected) / expected
		delete(counts, deal)
	}
	if len(counts) > 0 || chiSquared > n+5*math.Sqrt(2*n) {
		t.Errorf("seed %d: %d deals do not fit, and chi-squared is %.0f over %v", seed, len(counts), chiSquared, n)
	}
}

func TestAClauseOnAPileThatIsGoneIsAContradiction(t *testing.T) {
	v := clue.View{Setup: solvertest.Setup(solvertest.Deck(3, 3), 2, clue.FirstAnswers)}
	table, err := Solve(t.Context(),
		v.With([]clue.Entry{{Event: clue.Event{Kind: clue.OneOf, Holder: clue.FaceDown, Cards: 3}}}))
	if err != nil || table.Consistent {
		t.Errorf("%+v, %v", table, err)
	}
}
