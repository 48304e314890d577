package explain

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"cluebot/clue"
	"cluebot/reasoning/odds"
	"cluebot/solver/solvertest"
)

func TestInfluencesAreTheStrongest(t *testing.T) {
	compared := 0
	for seed := range 8 {
		v := seeded(seed)
		table := solve(t, v)
		open := table.May(clue.Envelope) &^ table.Held(clue.Envelope)
		if open == 0 {
			continue
		}
		card := open.First()
		e, err := Cell(t.Context(), uncached, v, table, card, clue.Envelope)
		if err != nil || e.Certain() || e.Partial || e.Odds != table.Odds[card][clue.Envelope] {
			t.Fatalf("seed %d: %+v, %v", seed, e, err)
		}
		var shifts []float64
		for i := range v.Entries {
			without := solve(t, v.With(slices.Concat(v.Entries[:i], v.Entries[i+1:])))
			shifts = append(shifts, math.Abs(without.Odds[card][clue.Envelope]-e.Odds))
		}
		slices.Sort(shifts)
		for i, influence := range e.Influences {
			compared++
			if want := shifts[len(shifts)-1-i]; e.shift(influence) != want {
				t.Errorf("seed %d: influence %d shifts by %v, want %v", seed, i, e.shift(influence), want)
			}
		}
	}
	if compared == 0 {
		t.Error("no influence was found")
	}
}

// BenchmarkLargeDecks reports the slowest of a few envelope cells in each view.
func BenchmarkLargeDecks(b *testing.B) {
	for _, sizes := range [][]int{{10, 8, 12}, {20, 20, 24}} {
		for _, players := range []int{3, 6, 10} {
			b.Run(fmt.Sprint(sizes, players), func(b *testing.B) {
				var slowest time.Duration
				for b.Loop() {
					for _, rule := range []clue.Rule{clue.FirstAnswers, clue.AllAnswer} {
						for _, turns := range []int{10, 20, 35, 70} {
							setup := solvertest.Setup(solvertest.Deck(sizes...), players, rule)
							slowest = max(slowest, slowestCell(b,
								solvertest.Play(rand.New(rand.NewPCG(1, 1)), setup, turns).View(clue.Nobody)))
						}
					}
				}
				b.ReportMetric(slowest.Seconds(), "s/slowest")
			})
		}
	}
}

func slowestCell(b *testing.B, v clue.View) (slowest time.Duration) {
	report, err := uncached.Odds(b.Context(), odds.Query{View: v})
	if err != nil {
		b.Fatal(err)
	}
	open := report.May(clue.Envelope) &^ report.Held(clue.Envelope)
	for _, cards := range []clue.CardSet{open, v.Deck.Cards() &^ open} {
		if cards == 0 {
			continue
		}
		start := time.Now()
		if _, err := Cell(b.Context(), uncached, v, report.Table, cards.First(), clue.Envelope); err != nil {
			b.Fatal(err)
		}
		slowest = max(slowest, time.Since(start))
	}
	return slowest
}
