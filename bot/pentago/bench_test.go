package pentago

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"cluebot/internal/pool"
	"cluebot/internal/seeded"
)

func BenchmarkOpening(b *testing.B) {
	ctx := pool.New(0).Context(b.Context(), "")
	for depth := 1; depth <= 6; depth++ {
		b.Run(fmt.Sprint(depth, " plies"), func(b *testing.B) {
			b.ReportAllocs()
			var r Result
			for seed := seeded.Seed(0); b.Loop(); seed++ {
				var err error
				r, err = Search(ctx, Position{}, Limits{Depth: depth}, seed)
				if err != nil || r.Depth != depth {
					b.Fatal(r, err)
				}
			}
			b.ReportMetric(float64(r.Nodes), "nodes")
		})
	}
}

// middleGames come from four random moves and then two-ply play, and have no win that four plies can see.
func middleGames(b *testing.B) (positions []Position) {
	rng := rand.New(rand.NewPCG(5, 5))
	for len(positions) < 22 {
		p, marbles := randomPosition(rng, 4), 8+len(positions)%11
		for p.Outcome() == undecided && cellCount-p.Empty().Len() < marbles {
			p = play(p, search(b, 1, p, Limits{Depth: 2}, seeded.Seed(rng.Uint64())).Move)
		}
		if p.Outcome() != undecided {
			continue
		}
		if score := search(b, 0, p, Limits{Depth: 4}, 0).Score; !score.IsWin() && !score.IsLoss() {
			positions = append(positions, p)
		}
	}
	return positions
}

func BenchmarkTopLevelInTheMiddleGame(b *testing.B) {
	positions := middleGames(b)
	limits, _ := hard.Limits()
	var depths []int
	var times []time.Duration
	for b.Loop() {
		for _, p := range positions {
			began := time.Now()
			depths, times = append(depths, search(b, 0, p, limits, 1).Depth), append(times, time.Since(began))
		}
	}
	b.Logf("plies reached: %v", depths)
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2].Seconds(), "median-s")
	b.ReportMetric(slices.Max(times).Seconds(), "worst-s")
	if slices.Min(depths) < 5 || slices.Max(times) > 2*time.Second {
		b.Errorf("at worst %d plies and %v", slices.Min(depths), slices.Max(times))
	}
}
