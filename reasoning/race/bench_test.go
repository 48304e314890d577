package race

import (
	"fmt"
	"testing"

	"cluebot/clue"
	"cluebot/internal/seeded"
	"cluebot/solver/solvertest"
)

func classic(players int) clue.Setup {
	return solvertest.Counted(solvertest.Setup(solvertest.Deck(6, 6, 9), players, clue.FirstAnswers))
}

func benchmark(b *testing.B, setup clue.Setup, turns int, viewer clue.Holder) (r Result) {
	v := solvertest.Play(seeded.Seed(1).Rand(), setup, turns).View(viewer)
	for b.Loop() {
		r = run(b, v, Options{})
	}
	b.ReportMetric(float64(r.Playouts), "playouts")
	b.ReportMetric(100*r.Margin(), "±points")
	return r
}

func run(tb testing.TB, v clue.View, o Options) Result {
	tb.Helper()
	r, err := Run(tb.Context(), uncached, v, o)
	if err != nil {
		tb.Fatal(err)
	}
	return r
}

func BenchmarkClassic(b *testing.B) {
	for _, players := range []int{3, 4, 6} {
		for _, turns := range []int{0, 12} {
			b.Run(fmt.Sprintf("players=%d/turns=%d", players, turns), func(b *testing.B) {
				r := benchmark(b, classic(players), turns, clue.Nobody)
				if seconds := b.Elapsed().Seconds() / float64(b.N); seconds > 2 || r.Margin() > 0.02 {
					b.Errorf("%.2f s for ±%.3f, want at most 2 s for ±0.02", seconds, r.Margin())
				}
			})
		}
	}
}

func BenchmarkLarge(b *testing.B) {
	for _, deck := range []*clue.Deck{solvertest.Deck(10, 8, 12), solvertest.Deck(13, 13, 13, 13, 12)} {
		for _, turns := range []int{0, 30} {
			b.Run(fmt.Sprintf("cards=%d/turns=%d", deck.Len(), turns), func(b *testing.B) {
				benchmark(b, solvertest.Setup(deck, 10, clue.FirstAnswers), turns, 0)
			})
		}
	}
}
