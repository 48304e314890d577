package montecarlo

import (
	"context"
	"errors"
	"flag"
	"math"
	"reflect"
	"slices"
	"testing"

	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/internal/pool"
	"cluebot/internal/seeded"
	"cluebot/solver"
	"cluebot/solver/solvertest"
)

var full = flag.Bool("full", false, "check coverage with 200,000 draws a position, and 5,000 late games")

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func classic(seed seeded.Seed, players, turns int) solvertest.Position {
	return solvertest.Play(seed.Rand(), solvertest.Setup(solvertest.Deck(6, 6, 9), players, clue.FirstAnswers), turns)
}

// coverage counts the open cells of some positions, and the intervals that hold the exact odds.
type coverage struct {
	cells, covered int
	margins        []float64
}

func (cov *coverage) check(t *testing.T, known solvertest.Case, o Options) {
	t.Helper()
	v := must(clue.ReadFile(known.Game)).View()
	r := must(Estimate(t.Context(), v, o))
	if r.Consistent != known.Expect.Consistent {
		t.Fatalf("%s: consistent is %v", known.Name, r.Consistent)
	}
	if !r.Consistent {
		return
	}
	cov.margins = append(cov.margins, r.Margin)
	for c := range v.Deck.Cards().All() {
		for h := range v.Holders().All() {
			got, want := r.Odds[c][h], known.Expect.Odds[v.Deck.Name(c)][v.HolderName(h)]
			if (got == 0) != (want == 0) || (got == 1) != (want == 1) || math.Abs(got-want) > 3*r.Margins[c][h] {
				t.Errorf("%s: card %d, holder %d: got %v ± %v, want %v", known.Name, c, h, got, r.Margins[c][h], want)
			}
			if 0 < want && want < 1 {
				cov.cells++
				if math.Abs(got-want) <= r.Margins[c][h] {
					cov.covered++
				}
			}
		}
	}
}

func TestIntervalsCoverTheExactOdds(t *testing.T) {
	// Margins shrink with the root of the draws, so the short run allows a wider one.
	draws, widest := 5_000, 0.01*math.Sqrt(40)
	if *full {
		draws, widest = 200_000, 0.01
	}
	for name, cases := range map[string][]solvertest.Case{
		"classic":  solvertest.Cases(t, "classic"),
		"traps":    slices.Repeat(solvertest.Cases(t, "traps"), 10),
		"variants": slices.Concat(solvertest.Cases(t, "variants"), solvertest.Cases(t, "big")),
	} {
		var cov coverage
		for i, known := range cases {
			cov.check(t, known, Options{Deals: draws, Seed: uint64(i)})
		}
		slices.Sort(cov.margins)
		rate, p99 := float64(cov.covered)/float64(cov.cells), cov.margins[len(cov.margins)*99/100]
		t.Logf("%s: %.2f%% of %d intervals cover; margin %.4f at p99, %.4f at worst",
			name, 100*rate, cov.cells, p99, slices.Max(cov.margins))
		if rate < 0.935 || rate > 0.965 || p99 > widest {
			t.Errorf("%s: want about 95%% covered, and a margin of at most %v", name, widest)
		}
	}
}

// Late games have few families of deals, and a sampler that misses one is far out and sure of itself.
func TestNoLateGameIsFarOut(t *testing.T) {
	games := seeded.Seed(25)
	if *full {
		games = 5000
	}
	for seed := range games {
		rng := seed.Rand()
		setup := solvertest.Setup(solvertest.Deck(6, 6, 9), 2+rng.IntN(5),
			[]clue.Rule{clue.FirstAnswers, clue.AllAnswer}[seed%2])
		v := solvertest.Play(rng, setup, 8+rng.IntN(35)).View(clue.Nobody)
		r := must(Estimate(t.Context(), v, Options{Deals: 8000, Seed: uint64(seed)}))
		for c, row := range must(solver.Solve(t.Context(), v)).Odds {
			for h, want := range row {
				if math.Abs(r.Odds[c][h]-want) > 3*r.Margins[c][h] {
					t.Errorf("seed %d, card %d, holder %d: got %v ± %v, want %v",
						seed, c, h, r.Odds[c][h], r.Margins[c][h], want)
				}
			}
		}
	}
}

func TestSamplesWithoutTheSearch(t *testing.T) {
	v := classic(4, 4, 15).View(0)
	var k solver.Knowledge
	k.Learn(v)
	s := &sampler{plan: newPlan(&k, stated(&k))}
	total, _, err := s.run(t.Context(), Options{Deals: 50_000}, nil)
	if err != nil {
		t.Fatal(err)
	}
	r := Result{Table: *stated(&k)}
	total.write(s.plan, &r)
	for c, row := range must(solver.Solve(t.Context(), v)).Odds {
		for h, want := range row {
			unsettled := r.Unsettled[c].Has(clue.Holder(h))
			if math.Abs(r.Odds[c][h]-want) > 0.02 || want > 0.01 && unsettled ||
				want == 0 && r.Odds[c][h] > 0 && !unsettled {
				t.Errorf("card %d, holder %d: got %v, unsettled %v; want %v", c, h, r.Odds[c][h], unsettled, want)
			}
		}
	}
}

// oddGame has unknown hand sizes, cards face down, and wrong accusations.
func oddGame(seed seeded.Seed) clue.View {
	rng := seed.Rand()
	setup := solvertest.Setup(solvertest.Deck(3, 3, 4), 3+rng.IntN(2), clue.FirstAnswers)
	setup.FaceDown = rng.IntN(3)
	p := solvertest.Play(rng, setup, 2)
	p.Accuse(rng, 0)
	p.Accuse(rng, 1)
	return p.View(clue.Nobody)
}

func TestAgreesWithBlindDealing(t *testing.T) {
	for seed := range seeded.Seed(6) {
		v := oddGame(seed)
		kept := blind(seed.Rand(), v, 40_000)
		r := must(Estimate(t.Context(), v, Options{Deals: 20_000}))
		for c, row := range shares(kept) {
			for h, want := range row {
				if math.Abs(r.Odds[c][h]-want) > 2/math.Sqrt(float64(len(kept)))+r.Margin {
					t.Errorf("seed %d, card %d, holder %d: got %v, and %v from %d blind deals",
						seed, c, h, r.Odds[c][h], want, len(kept))
				}
			}
		}
	}
}

// The mean weight estimates the number of deals, so any deal that the plan
// cannot reach, or wrongly accepts, shows in it.
func TestUntrackedClausesStillHold(t *testing.T) {
	p := solvertest.Play(seeded.Seed(1).Rand(),
		solvertest.Counted(solvertest.Setup(solvertest.Deck(6, 6, 9), 3, clue.FirstAnswers)), 0)
	rng := seeded.Seed(2).Rand()
	for range 150 {
		p.Accuse(rng, 0)
	}
	v := p.View(clue.Nobody)
	s := must(newSampler(t.Context(), v, 1))
	if len(s.unchecked) == 0 {
		t.Fatal("every clause is tracked")
	}
	total, drawn, err := s.run(t.Context(), Options{Deals: 50_000}, nil)
	got, want := total.all.sum/float64(drawn), must(solver.Solve(t.Context(), v)).Deals
	if err != nil || math.Abs(got/want-1) > 0.02 {
		t.Errorf("mean weight %v, error %v; want %v", got, err, want)
	}
}

func TestOneSeedGivesOneResultOnAnyNumberOfWorkers(t *testing.T) {
	v := classic(1, 5, 12).View(clue.Nobody)
	run := func(workers int, seed uint64) (*Result, []clue.Deal) {
		ctx, deals := pool.New(workers).Context(t.Context(), "channel"), make([]clue.Deal, 3000)
		if err := Draw(ctx, v, seed, deals); err != nil {
			t.Fatal(err)
		}
		return must(Estimate(ctx, v, Options{Deals: 70_001, Seed: seed, Solutions: 5})), deals
	}
	want, wantDeals := run(1, 7)
	for _, workers := range []int{2, 8} {
		if got, deals := run(workers, 7); !reflect.DeepEqual(got, want) || !slices.Equal(deals, wantDeals) {
			t.Errorf("%d workers differ from one", workers)
		}
	}
	if other, _ := run(2, 8); other.Odds == want.Odds || other.Deals != 70_001 {
		t.Errorf("another seed gave the same odds, or drew %v deals", other.Deals)
	}
}

func TestCancellingStopsWithinARound(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	var reports [][2]int
	_, err := Estimate(ctx, classic(1, 3, 8).View(0), Options{Deals: MaxDeals, Progress: func(done, total int) {
		reports = append(reports, [2]int{done, total})
		cancel()
	}})
	if !errors.Is(err, context.Canceled) || !slices.Equal(reports, [][2]int{{roundChunks * chunkDraws, MaxDeals}}) {
		t.Errorf("got %v after %v", err, reports)
	}
}

func TestAGoodMarginEndsTheRun(t *testing.T) {
	r := must(Estimate(t.Context(), classic(1, 3, 8).View(0), Options{Deals: MaxDeals, Margin: 0.003}))
	if r.Margin > 0.003 || r.Deals != 2*roundChunks*chunkDraws {
		t.Errorf("margin %v after %v deals", r.Margin, r.Deals)
	}
}

func TestRefusesTooFewOrTooManyDeals(t *testing.T) {
	for _, deals := range []int{-1, 0, MaxDeals + 1} {
		_, err := Estimate(t.Context(), classic(1, 3, 0).View(0), Options{Deals: deals})
		if !i18n.IsRefusal(err) {
			t.Errorf("%d deals: got %v", deals, err)
		}
	}
}

func TestOneDrawProvesNothing(t *testing.T) {
	v := classic(1, 4, 6).View(0)
	r, exact := must(Estimate(t.Context(), v, Options{Deals: 1, Solutions: 3})), must(solver.Solve(t.Context(), v))
	if r.Margin != 1 || len(r.Solutions) != 1 || r.Solutions[0].Probability >= 1 {
		t.Errorf("margin %v, solutions %v", r.Margin, r.Solutions)
	}
	for c, row := range exact.Odds {
		for h, want := range row {
			if got := r.Odds[c][h]; (got == 0) != (want == 0) || (got == 1) != (want == 1) {
				t.Errorf("card %d, holder %d: got %v, and exactly %v", c, h, got, want)
			}
		}
	}
}

func TestMarginShowsCollapse(t *testing.T) {
	sums := tally{cells: make([]moments, 2)}
	if _, margin := sums.estimate(0); margin != 1 {
		t.Errorf("with no draw that fits, the margin is %v", margin)
	}
	for i := range 100_000 {
		sums.all.add(1)
		sums.cells[i%2].add(1)
	}
	sums.all.add(1e9)
	sums.cells[0].add(1e9)
	if _, margin := sums.estimate(0); margin != 1 {
		t.Errorf("with one draw that outweighs the rest, the margin is %v", margin)
	}
}

func TestSolutionsMatchTheExactOnes(t *testing.T) {
	v := classic(3, 4, 14).View(0)
	exact := map[clue.CardSet]float64{}
	for _, s := range must(solver.Solutions(t.Context(), v, 324)) {
		exact[s.Cards] = s.Probability
	}
	got := must(Estimate(t.Context(), v, Options{Deals: 50_000, Solutions: 4})).Solutions
	if len(got) != min(4, len(exact)) {
		t.Fatalf("got %v", got)
	}
	for i, s := range got {
		if math.Abs(s.Probability-exact[s.Cards]) > 0.01 || i > 0 && s.Probability > got[i-1].Probability {
			t.Errorf("place %d: got %v, exactly %v", i, s, exact[s.Cards])
		}
	}
}

func TestDrawnDealsFitAndAreEven(t *testing.T) {
	for _, v := range []clue.View{oddGame(1), classic(2, 5, 15).View(clue.Nobody), classic(2, 3, 200).View(0)} {
		deals := make([]clue.Deal, 5000)
		if err := Draw(t.Context(), v, 1, deals); err != nil {
			t.Fatal(err)
		}
		for _, deal := range deals {
			for h := range v.Holders().All() {
				if least, most := v.Size(h); deal[h].Len() < least || deal[h].Len() > most || !fits(v, &deal) {
					t.Fatalf("%x does not fit", deal)
				}
			}
		}
		exact := must(solver.Solve(t.Context(), v))
		for c, row := range shares(deals) {
			for h, got := range row {
				if math.Abs(got-exact.Odds[c][h]) > 0.03 {
					t.Errorf("card %d, holder %d: got %v, want %v", c, h, got, exact.Odds[c][h])
				}
			}
		}
	}
}

func TestContradiction(t *testing.T) {
	v := classic(1, 3, 0).View(clue.Nobody).With([]clue.Entry{
		{Event: clue.Event{Kind: clue.Has, Holder: 0, Cards: 1}},
		{Event: clue.Event{Kind: clue.Has, Holder: 1, Cards: 1}},
	})
	if r := must(Estimate(t.Context(), v, Options{Deals: 10})); !reflect.DeepEqual(r, &Result{}) {
		t.Errorf("consistent is %v", r.Consistent)
	}
	if err := Draw(t.Context(), v, 1, make([]clue.Deal, 1)); !errors.Is(err, solver.ErrContradiction) {
		t.Errorf("got %v", err)
	}
}
