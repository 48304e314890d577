package slips

import (
	"flag"
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"cluebot/clue"
	"cluebot/internal/seeded"
	"cluebot/reasoning/conflict"
	"cluebot/reasoning/odds"
	"cluebot/solver"
	"cluebot/solver/solvertest"
)

var (
	games     = flag.Int("games", 200, "games to measure")
	firstSeed = flag.Uint64("seed", 0, "seed of the first game")
)

var uncached = odds.NewService(0)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A game is a player's view of random suggestions on the classic deck.
type game struct {
	clue.View
	envelope clue.CardSet
}

func classicGame(seed seeded.Seed, turns int) game {
	rng := seed.Rand()
	players := 3 + rng.IntN(4)
	setup := solvertest.Counted(solvertest.Setup(solvertest.Deck(6, 6, 9), players, clue.FirstAnswers))
	p := solvertest.Play(rng, setup, turns)
	return game{p.View(clue.Holder(rng.IntN(players))), p.Deal[clue.Envelope]}
}

// derailed plants a slip in the first 20 of 30 turns, and stops at the first turn that does not fit, if any.
func derailed(tb testing.TB, seed seeded.Seed) (g game, truth conflict.Correction, ok bool) {
	g = classicGame(seed, 30)
	g.View, truth = Plant(g.View, int(seed.Split(1)%20), seed.Split(2))
	if !uncached.Contradicts(tb.Context(), g.View) {
		return g, truth, false
	}
	g.View = untilFirstConflict(tb.Context(), uncached, g.View)
	return g, truth, true
}

// surprise is in bits, summed over the categories.
func surprise(t *solver.Table, envelope clue.CardSet) (bits float64) {
	for card := range envelope.All() {
		bits -= math.Log2(t.Odds[card][clue.Envelope])
	}
	return bits
}

// A mean adds up measurements.
type mean struct{ n, sum, squares float64 }

func (m *mean) add(x float64)  { m.n, m.sum, m.squares = m.n+1, m.sum+x, m.squares+x*x }
func (m *mean) value() float64 { return m.sum / m.n }

func (m *mean) count(hit bool) {
	if hit {
		m.add(1)
	} else {
		m.add(0)
	}
}

func (m *mean) String() string {
	return fmt.Sprintf("%.3f ± %.3f", m.value(), 1.96*math.Sqrt((m.squares/m.n-m.value()*m.value())/m.n))
}

// evenly is the baseline: a 2% chance of a slip in each turn, shared evenly among its wrong cards and showers.
// It returns the surprise at the envelope.
func evenly(tb testing.TB, g game) float64 {
	v, w := g.View, &Weighing{view: g.View}
	add := func(view clue.View, chance float64) {
		if table := must(solver.Solve(tb.Context(), view)); table.Consistent {
			w.versions = append(w.versions, version{table: table, weight: chance * table.Deals})
		}
	}
	add(v, 1)
	for _, e := range v.Entries {
		list := slices.DeleteFunc(conflict.SlipsIn(v).Of(e), func(c conflict.Correction) bool {
			kind := topicOf(v, c).Kind
			return kind != WhichCards && kind != WhoShowed
		})
		for _, c := range list {
			add(c.Apply(v), 0.02/float64(len(list)))
		}
	}
	w.merge()
	// A slip of another kind can make it deny the envelope. It is then let off with a finite surprise.
	w.isPartial = math.IsInf(surprise(w.blend(), g.envelope), 1)
	return surprise(w.blend(), g.envelope)
}

func TestMeasureCleanLogs(t *testing.T) {
	var cost, baseline, cut mean
	for i := range *games {
		g := classicGame(seeded.Seed(*firstSeed+uint64(i)), 1+i%30)
		report := must(Odds(t.Context(), uncached, g.View))
		plain := surprise(must(solver.Solve(t.Context(), g.View)), g.envelope)
		cost.add(surprise(report.Table, g.envelope) - plain)
		baseline.add(evenly(t, g) - plain)
		cut.count(report.Cut)
	}
	t.Logf("bits over the plain odds %v, baseline %v; cut %v", &cost, &baseline, &cut)
	if cost.value() > 0.03 {
		t.Error("want at most 0.03 bits")
	}
}

// settledBy counts the questions, answered truly, until the slip is mended or no repair left changes the envelope.
func settledBy(tb testing.TB, v clue.View, questions []Question, truth conflict.Correction) int {
	suspects := func(c conflict.Correction) clue.CardSet {
		return must(solver.Solve(tb.Context(), c.Apply(v))).May(clue.Envelope)
	}
	want := suspects(truth)
	for asked := range questions {
		if asked > 0 && answers(questions[asked-1], truth) {
			return asked
		}
		matters := func(q Question) bool {
			return slices.ContainsFunc(q.Answers, func(c conflict.Correction) bool { return suspects(c) != want })
		}
		if !slices.ContainsFunc(questions[asked:], matters) {
			return asked
		}
	}
	return len(questions)
}

func answers(q Question, truth conflict.Correction) bool {
	return slices.ContainsFunc(q.Answers, func(c conflict.Correction) bool {
		return c.Entry == truth.Entry && c.Event == truth.Event
	})
}

func TestMeasureConflicts(t *testing.T) {
	var bits, baseline, mended, first, second, settled, stated mean
	seed := seeded.Seed(*firstSeed)
	for ; int(bits.n) < *games; seed++ {
		g, truth, ok := derailed(t, seed)
		if !ok {
			continue
		}
		bits.add(surprise(must(Odds(t.Context(), uncached, g.View)).Table, g.envelope))
		baseline.add(evenly(t, g))
		mended.add(surprise(must(solver.Solve(t.Context(), truth.Apply(g.View))), g.envelope))
		questions := must(Questions(t.Context(), uncached, g.View))
		place := slices.IndexFunc(questions, func(q Question) bool { return answers(q, truth) })
		if place < 0 {
			t.Fatalf("seed %d: no question leads to %+v", seed, truth)
		}
		first.count(place == 0)
		second.count(place <= 1)
		stated.add(questions[0].Chance)
		settled.count(settledBy(t, g.View, questions, truth) <= 2)
	}
	t.Logf("%d games; bits %v, baseline %v, true log %v", uint64(seed)-*firstSeed, &bits, &baseline, &mended)
	t.Logf("true fix in the first question %v (stated %v), in two %v; settled by two %v",
		&first, &stated, &second, &settled)
	if bits.value() > baseline.value() || settled.value() < 0.8 {
		t.Error("want less surprise than the baseline, and 80% settled by two questions")
	}
}

// Each turn slips with the chance that the odds assume, so some logs have none, and some several.
func TestMeasureStatedChances(t *testing.T) {
	var stated, right [5]mean
	for i := range *games {
		seed := seeded.Seed(*firstSeed + uint64(i))
		turns, rng := 10+i%30, seed.Split(1).Fast()
		g := classicGame(seed, turns)
		for turn := range turns {
			if rng.Unit() < slipRate {
				g.View, _ = Plant(g.View, turn, seed.Split(uint64(2+turn)))
			}
		}
		table := must(Odds(t.Context(), uncached, g.View)).Table
		for card := range g.Deck.Cards().All() {
			chance := table.Odds[card][clue.Envelope]
			band, _ := slices.BinarySearch([]float64{0.05, 0.3, 0.6, 0.95}, chance)
			stated[band].add(chance)
			right[band].count(g.envelope.Has(card))
		}
	}
	for band := range stated {
		t.Logf("%5.0f cards stated at %.3f: %v in the envelope", stated[band].n, stated[band].value(), &right[band])
		want := stated[band].value()
		if math.Abs(right[band].value()-want) > 0.01+3*math.Sqrt(want*(1-want)/stated[band].n) {
			t.Error("the stated chance is off")
		}
	}
}

func benchmarkOdds(b *testing.B, views []clue.View) {
	var times []float64
	var cut mean
	for _, v := range views {
		best := time.Duration(math.MaxInt64)
		for range b.N {
			start := time.Now()
			cut.count(must(Odds(b.Context(), uncached, v)).Cut)
			best = min(best, time.Since(start))
		}
		times = append(times, best.Seconds()*1000)
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2], "median-ms")
	b.ReportMetric(times[len(times)*99/100], "p99-ms")
	b.ReportMetric(100*cut.value(), "%cut")
}

// Every second view has a slip.
func slippedViews(n int, deck *clue.Deck, seats []int, turns func(i int) int, viewer clue.Holder) (views []clue.View) {
	for i := range n {
		seed := seeded.Seed(i)
		setup := solvertest.Setup(deck, seats[i/2%len(seats)], clue.FirstAnswers)
		v := solvertest.Play(seed.Rand(), setup, turns(i)).View(viewer)
		if i%2 == 1 {
			v, _ = Plant(v, int(seed.Split(1)%seeded.Seed(turns(i))), seed.Split(2))
		}
		views = append(views, v)
	}
	return views
}

func BenchmarkClassic(b *testing.B) {
	for name, viewer := range map[string]clue.Holder{"player": 0, "board": clue.Nobody} {
		turns := func(i int) int { return 1 + i/8 }
		views := slippedViews(288, solvertest.Deck(6, 6, 9), []int{3, 4, 5, 6}, turns, viewer)
		b.Run(name, func(b *testing.B) { benchmarkOdds(b, views) })
	}
}

func BenchmarkLarge(b *testing.B) {
	for _, deck := range []*clue.Deck{solvertest.Deck(10, 8, 12), solvertest.Deck(20, 20, 24)} {
		views := slippedViews(24, deck, []int{4, 7, 10}, func(i int) int { return []int{15, 40, 100, 400}[i/6] }, 0)
		b.Run(fmt.Sprint(deck.Len(), "cards"), func(b *testing.B) { benchmarkOdds(b, views) })
	}
}
