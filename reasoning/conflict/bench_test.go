package conflict

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"cluebot/clue"
	"cluebot/solver"
	"cluebot/solver/solvertest"
)

// measure reports the mean and the worst time to find a conflict and its corrections.
func measure(b *testing.B, views []clue.View) {
	var total, worst time.Duration
	for b.Loop() {
		for _, v := range views {
			start := time.Now()
			must(Corrections(b.Context(), uncached, v, must(Find(b.Context(), uncached, v))))
			took := time.Since(start)
			total, worst = total+took, max(worst, took)
		}
	}
	b.ReportMetric(total.Seconds()*1000/float64(b.N*len(views)), "mean-ms")
	b.ReportMetric(worst.Seconds()*1000, "worst-ms")
}

func BenchmarkClassic(b *testing.B) {
	var views []clue.View
	for seed := uint64(0); len(views) < 200; seed++ {
		if s, ok := noticed(b, seed); ok {
			views = append(views, s.view)
		}
	}
	measure(b, views)
}

func BenchmarkLarge(b *testing.B) {
	for _, deck := range []*clue.Deck{solvertest.Deck(10, 8, 12), solvertest.Deck(20, 20, 24)} {
		for _, turns := range []int{15, 30, 60, 100, 500} {
			b.Run(fmt.Sprintf("%dcards/%dturns", deck.Len(), turns), func(b *testing.B) {
				var views []clue.View
				for seed := uint64(0); len(views) < 18; seed++ {
					rng := rand.New(rand.NewPCG(seed, 2))
					p := solvertest.Play(rng, solvertest.Setup(deck, 4+3*(len(views)%3), clue.FirstAnswers), turns)
					v := plant(rng, p.View([]clue.Holder{0, clue.Nobody}[len(views)%2]),
						clue.EntryID(1+rng.IntN(turns))).view
					if _, found, err := solver.Witness(b.Context(), v); !found && err == nil {
						views = append(views, v)
					}
				}
				measure(b, views)
			})
		}
	}
}
