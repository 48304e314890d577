package solver

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"testing"
	"time"

	"cluebot/clue"
	"cluebot/solver/solvertest"
)

// The turns that stand for each part of a game.
var early, middle, late = []int{0, 3, 6}, []int{9, 13, 17}, []int{22, 28, 36}

func classicDeck() *clue.Deck { return solvertest.Deck(6, 6, 9) }
func largestDeck() *clue.Deck { return solvertest.Deck(13, 13, 13, 13, 12) }

// classicViews covers 3 to 6 players, seen by a player and by a spectator.
func classicViews(games int, turns ...[]int) (views []clue.View) {
	for players := 3; players <= 6; players++ {
		setup := solvertest.Counted(solvertest.Setup(classicDeck(), players, clue.FirstAnswers))
		for _, turn := range slices.Repeat(slices.Concat(turns...), games) {
			p := solvertest.Play(fixedRand(len(views)), setup, turn)
			views = append(views, p.View(0), p.View(clue.Nobody))
		}
	}
	return views
}

// hardViews covers both rules, with hand sizes stated and unknown.
func hardViews(deck *clue.Deck, players, turns []int) (views []clue.View) {
	for _, n := range players {
		for _, rule := range []clue.Rule{clue.FirstAnswers, clue.AllAnswer} {
			setup := solvertest.Setup(deck, n, rule)
			for _, turn := range turns {
				views = append(views, played(len(views), setup, turn, clue.Nobody),
					played(len(views), solvertest.Counted(setup), turn, 0))
			}
		}
	}
	return views
}

// timings is the least time that each view has taken, in microseconds.
type timings []float64

func (t *timings) measure(views []clue.View, work func(clue.View)) {
	for i, v := range views {
		start := time.Now()
		work(v)
		if took := time.Since(start).Seconds() * 1e6; i == len(*t) {
			*t = append(*t, took)
		} else {
			(*t)[i] = min((*t)[i], took)
		}
	}
}

func (t timings) percentile(p int) float64 { return slices.Sorted(slices.Values(t))[(len(t)-1)*p/100] }

func (t timings) report(b *testing.B) {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(t.percentile(50), "median-µs")
	b.ReportMetric(t.percentile(99), "p99-µs")
	b.ReportMetric(t.percentile(100), "worst-µs")
}

func timeEach(b *testing.B, views []clue.View, work func(clue.View)) {
	var t timings
	for b.Loop() {
		t.measure(views, work)
	}
	t.report(b)
}

func BenchmarkClassic(b *testing.B) {
	all := classicViews(6, early, middle, late)
	only := func(keep func(clue.View) bool) []clue.View {
		return slices.DeleteFunc(slices.Clone(all), func(v clue.View) bool { return !keep(v) })
	}
	for _, set := range []struct {
		name  string
		views []clue.View
	}{
		{"all", all},
		{"early", classicViews(6, early)},
		{"middle", classicViews(6, middle)},
		{"late", classicViews(6, late)},
		{"player", only(func(v clue.View) bool { return v.Viewer != clue.Nobody })},
		{"spectator", only(func(v clue.View) bool { return v.Viewer == clue.Nobody })},
	} {
		b.Run(set.name, func(b *testing.B) { compareWithBaseline(b, set.views) })
	}
}

func compareWithBaseline(b *testing.B, views []clue.View) {
	solve := func(v clue.View) { must(Solve(b.Context(), v)) }
	var fast, plain timings
	for b.Loop() {
		fast.measure(views, solve)
		plain.measure(views, func(v clue.View) { solveByMaps(v) })
	}
	fast.report(b)
	b.ReportMetric(plain.percentile(50), "baseline-median-µs")
	b.ReportMetric(plain.percentile(50)/fast.percentile(50), "median-speedup")
	b.ReportMetric(plain.percentile(99)/fast.percentile(99), "p99-speedup")
	b.ReportMetric(testing.AllocsPerRun(1, func() { fast.measure(views, solve) })/float64(len(views)), "allocs/solve")
}

func BenchmarkSolutions(b *testing.B) {
	timeEach(b, classicViews(6, early, middle, late), func(v clue.View) { must(Solutions(b.Context(), v, 5)) })
}

// BenchmarkDraw times 1,500 deals, with the counting that comes before them.
func BenchmarkDraw(b *testing.B) {
	rng, deals := fixedRand(1), make([]clue.Deal, 1500)
	timeEach(b, classicViews(6, early, middle, late), func(v clue.View) { must(0, Draw(b.Context(), v, rng, deals)) })
}

// BenchmarkWitness times each view as it is, and with three made-up turns that may contradict it.
func BenchmarkWitness(b *testing.B) {
	views := classicViews(6, early, middle, late)
	for i, v := range views {
		views = append(views, v.With(slices.Concat(v.Entries, played(-i, v.Setup, 3, clue.Nobody).Entries)))
	}
	timeEach(b, views, func(v clue.View) {
		_, found, err := Witness(b.Context(), v)
		must(found, err)
	})
}

// BenchmarkLarge times counting or giving up, and deduction, where the budgets matter.
func BenchmarkLarge(b *testing.B) {
	for _, set := range []struct {
		name  string
		views []clue.View
	}{
		{"21cards", hardViews(classicDeck(), []int{5, 7, 10}, []int{0, 3, 6, 10, 15, 30})},
		{"30cards", hardViews(solvertest.Deck(10, 8, 12), []int{3, 6, 8, 10}, []int{0, 3, 10, 20, 35, 60})},
		{"64cards", hardViews(largestDeck(), []int{4, 10}, []int{10, 40, 80, 150, 250, 500})},
	} {
		b.Run(set.name+"/Solve", func(b *testing.B) { solveLarge(b, set.views) })
		b.Run(set.name+"/Solutions", func(b *testing.B) {
			timeEach(b, set.views, func(v clue.View) {
				if top, err := Solutions(b.Context(), v, 5); !errors.Is(err, ErrTooLarge) {
					must(top, err)
				}
			})
		})
		b.Run(set.name+"/Deduce", func(b *testing.B) { deduceLarge(b, set.views) })
	}
}

func solveLarge(b *testing.B, views []clue.View) {
	var exact float64
	var most uint64
	timeEach(b, views, func(v clue.View) {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		if _, err := Solve(b.Context(), v); !errors.Is(err, ErrTooLarge) {
			exact += must(1.0, err)
		}
		runtime.ReadMemStats(&after)
		most = max(most, after.TotalAlloc-before.TotalAlloc)
	})
	b.ReportMetric(100*exact/float64(b.N*len(views)), "%exact")
	b.ReportMetric(float64(most>>20), "most-MiB-allocated")
}

func deduceLarge(b *testing.B, views []clue.View) {
	var undecided, unsettled float64
	timeEach(b, views, func(v clue.View) {
		if t, err := Deduce(b.Context(), v); errors.Is(err, ErrUndecided) {
			undecided++
		} else if must(t, err).Unsettled != [clue.MaxCards]clue.HolderSet{} {
			unsettled++
		}
	})
	b.ReportMetric(100*undecided/float64(b.N*len(views)), "%undecided")
	b.ReportMetric(100*unsettled/float64(b.N*len(views)), "%unsettled")
}

// BenchmarkContrived times classic views with so many long clauses that they are counted hand by hand.
func BenchmarkContrived(b *testing.B) {
	for _, length := range []int{6, 10} {
		b.Run(fmt.Sprint("20clauses-of-", length), func(b *testing.B) {
			b.ReportAllocs()
			v := planted(1, classicDeck(), 3, 20, length)
			for b.Loop() {
				must(Solve(b.Context(), v))
			}
		})
	}
}
