package odds

import (
	"errors"
	"fmt"
	"runtime/debug"
	"runtime/metrics"
	"testing"
	"time"

	"cluebot/clue"
	"cluebot/internal/seeded"
	"cluebot/solver/solvertest"
)

// watchMemory samples what the runtime holds from the system, until the returned function is called for the peak.
func watchMemory() (stop func() (mebibytes float64)) {
	done, result := make(chan struct{}), make(chan float64)
	go func() {
		samples := []metrics.Sample{
			{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"},
		}
		var peak uint64
		for tick := time.Tick(2 * time.Millisecond); ; {
			metrics.Read(samples)
			peak = max(peak, samples[0].Value.Uint64()-samples[1].Value.Uint64())
			select {
			case <-tick:
			case <-done:
				result <- float64(peak) / (1 << 20)
				return
			}
		}
	}()
	return func() float64 { close(done); return <-result }
}

// sweep works out a spectator's and a player's view of each game, and reports the worst of each measure.
func sweep(b *testing.B, deck *clue.Deck, players, turns []int) {
	views := map[string]clue.View{}
	for _, n := range players {
		for _, rule := range []clue.Rule{clue.FirstAnswers, clue.AllAnswer} {
			for _, turn := range turns {
				p := solvertest.Play(seeded.Seed(n).Split(uint64(turn)).Rand(), solvertest.Setup(deck, n, rule), turn)
				name := fmt.Sprintf("%d players, rule %s, turn %d", n, rule, turn)
				views[name+", spectator"], views[name+", player"] = p.View(clue.Nobody), p.View(0)
			}
		}
	}
	var w worst
	debug.FreeOSMemory()
	peak := watchMemory()
	for b.Loop() {
		for name, v := range views {
			w.measure(b, name, v)
		}
	}
	b.Logf("slowest: %s; widest: %s", w.slowestView, w.widestView)
	b.ReportMetric(peak(), "MiB-peak")
	b.ReportMetric(w.seconds, "s-worst")
	b.ReportMetric(100*w.margin, "points-worst")
	b.ReportMetric(float64(len(views)), "views")
	b.ReportMetric(w.sampled/float64(b.N), "sampled")
	b.ReportMetric(w.wide/float64(b.N), "over-half-a-point")
	b.ReportMetric(w.refused/float64(b.N), "refused")
}

type worst struct {
	seconds, margin         float64
	slowestView, widestView string
	sampled, wide, refused  float64
}

func (w *worst) measure(b *testing.B, name string, v clue.View) {
	start := time.Now()
	r, err := uncached.Odds(b.Context(), Query{View: v, Solutions: 3})
	if took := time.Since(start).Seconds(); took > w.seconds {
		w.seconds, w.slowestView = took, name
	}
	if errors.Is(err, errUndecided) {
		w.refused++
		return
	}
	if err != nil || !r.Consistent {
		b.Fatalf("%s: no odds, and error %v", name, err)
	}
	if r.Sampled {
		w.sampled++
	}
	if r.Margin > goodMargin {
		w.wide++
	}
	if r.Margin > w.margin {
		w.margin, w.widestView = r.Margin, name
	}
}

func BenchmarkThirtyCards(b *testing.B) {
	sweep(b, solvertest.Deck(10, 8, 12), []int{3, 5, 7, 8, 9, 10}, []int{0, 3, 6, 10, 15, 20, 30, 45, 60})
}

func BenchmarkLimits(b *testing.B) {
	for _, seats := range []int{3, 6, clue.MaxSeats} {
		b.Run(fmt.Sprintf("%dseats", seats), func(b *testing.B) {
			sweep(b, solvertest.Deck(13, 13, 13, 13, 12), []int{seats},
				[]int{0, 10, 25, 50, 100, 150, 250, clue.MaxEntries})
		})
	}
}
