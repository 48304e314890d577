package montecarlo

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"testing"
	"time"

	"cluebot/clue"
	"cluebot/internal/pool"
	"cluebot/internal/seeded"
	"cluebot/solver/solvertest"
)

// midgame returns classic views at turns 8 to 20, for 3 to 6 players. Half are
// a spectator's, and half have hands of unknown size.
func midgame(n int) []clue.View {
	views := make([]clue.View, n)
	for i := range views {
		rng := seeded.Seed(i).Rand()
		setup := solvertest.Setup(solvertest.Deck(6, 6, 9), 3+i/4%4, clue.FirstAnswers)
		if i/2%2 == 0 {
			setup = solvertest.Counted(setup)
		}
		views[i] = solvertest.Play(rng, setup, 8+rng.IntN(13)).View([]clue.Holder{0, clue.Nobody}[i%2])
	}
	return views
}

// BenchmarkMidgame times whole simulations of the default size, deduction and tuning included.
func BenchmarkMidgame(b *testing.B) {
	views := midgame(96)
	var share, rate []float64
	for b.Loop() {
		for _, v := range views {
			start := time.Now()
			r := must(Estimate(b.Context(), v, Options{Deals: 200_000}))
			share, rate = append(share, r.Effective/r.Deals), append(rate, r.Effective/time.Since(start).Seconds())
		}
	}
	slices.Sort(share)
	slices.Sort(rate)
	b.ReportMetric(share[len(share)/2], "share-median")
	b.ReportMetric(share[len(share)/10], "share-p10")
	b.ReportMetric(rate[len(rate)/2]/1e6, "M-effective/s-median")
	b.ReportMetric(rate[len(rate)/10]/1e6, "M-effective/s-p10")
}

func timed(ctx context.Context, workers int, v clue.View, deals int) (*Result, float64) {
	start := time.Now()
	r := must(Estimate(pool.New(workers).Context(ctx, ""), v, Options{Deals: deals}))
	return r, time.Since(start).Seconds()
}

// BenchmarkTwoCores compares the best times of each view on one worker and on
// two, so more iterations see past more of a machine's other load.
func BenchmarkTwoCores(b *testing.B) {
	for _, deals := range []int{200_000, 1_000_000} {
		b.Run(fmt.Sprint(deals), func(b *testing.B) {
			views := midgame(16)
			times := make([][2][]float64, len(views))
			for b.Loop() {
				for i, v := range views {
					for extra := range 2 {
						_, took := timed(b.Context(), 1+extra, v, deals)
						times[i][extra] = append(times[i][extra], took)
					}
				}
			}
			var one, two float64
			for _, t := range times {
				one, two = one+slices.Min(t[0]), two+slices.Min(t[1])
			}
			b.ReportMetric(one/two, "speedup")
		})
	}
}

// BenchmarkMemory reports the live heap after the first or the last round, whichever is more.
func BenchmarkMemory(b *testing.B) {
	v := classic(1, 6, 12).View(clue.Nobody)
	for _, deals := range []int{2_000_000, MaxDeals} {
		b.Run(fmt.Sprint(deals), func(b *testing.B) {
			b.ReportAllocs()
			var live uint64
			measure := func(done, total int) {
				if done == total || done == roundChunks*chunkDraws {
					var stats runtime.MemStats
					runtime.GC()
					runtime.ReadMemStats(&stats)
					live = max(live, stats.HeapAlloc)
				}
			}
			for b.Loop() {
				must(Estimate(b.Context(), v, Options{Deals: deals, Solutions: 5, Progress: measure}))
			}
			b.ReportMetric(float64(live)/(1<<20), "MiB-live")
		})
	}
}

// BenchmarkAgainstBlind compares effective deals a second on one core, early enough for blind dealing to work.
func BenchmarkAgainstBlind(b *testing.B) {
	const draws = 200_000
	for _, turns := range []int{2, 5, 8} {
		b.Run(fmt.Sprintf("turn%d", turns), func(b *testing.B) {
			var kept, effective, blindTime, weightedTime float64
			for b.Loop() {
				for seed := range seeded.Seed(4) {
					v := classic(seed, 3+int(seed), turns).View(clue.Nobody)
					r, took := timed(b.Context(), 1, v, draws)
					effective, weightedTime = effective+r.Effective, weightedTime+took
					start := time.Now()
					kept += float64(len(blind(seed.Rand(), v, draws)))
					blindTime += time.Since(start).Seconds()
				}
			}
			b.ReportMetric(kept/blindTime, "blind/s")
			b.ReportMetric(effective/weightedTime/(kept/blindTime), "times-blind")
		})
	}
}
