package rivals

import (
	"math"
	"slices"
	"testing"

	"cluebot/clue"
	"cluebot/internal/seeded"
	"cluebot/reasoning/odds"
	"cluebot/solver"
	"cluebot/solver/solvertest"
)

var uncached = odds.NewService(0)

func tells(t testing.TB, v clue.View) (*solver.Table, Report) {
	t.Helper()
	plain, err := uncached.Odds(t.Context(), odds.Query{View: v})
	if err != nil {
		t.Fatal(err)
	}
	report, err := Tells(t.Context(), uncached, v, plain.Table, false)
	if err != nil {
		t.Fatal(err)
	}
	return plain.Table, report
}

func TestEachStyleAsksAsItIsWeighed(t *testing.T) {
	const draws = 20_000
	deck, rng := solvertest.Deck(3, 3, 3), seeded.Seed(1).Fast()
	hand, suspects := clue.CardSet(0b001_000_001), clue.CardSet(0b110_101_010)
	for s := range Style(styles) {
		counts := map[clue.CardSet]float64{}
		for range draws {
			cards, _ := s.Ask(&rng, deck, hand, suspects)
			counts[cards]++
		}
		for cards, n := range counts {
			chosen, rolled := new(newAsk(deck, cards, hand, suspects)).chance(s.manner())
			if want := chosen + s.roomDice()*(rolled-chosen); math.Abs(n/draws-want) > 0.015 {
				t.Errorf("style %d asks for %09b with chance %.3f, and is weighed at %.3f", s, cards, n/draws, want)
			}
		}
	}
}

func TestLikelyOddsKeepEveryCertaintyAndMakeNone(t *testing.T) {
	for seed := range seeded.Seed(24) {
		rng := seed.Rand()
		setup := solvertest.Setup(solvertest.Deck([][]int{{6, 6, 9}, {4, 5}, {3, 4, 3, 4}}[seed%3]...),
			3+rng.IntN(3), []clue.Rule{clue.FirstAnswers, clue.AllAnswer}[seed%2])
		setup.FaceDown, setup.FaceUp = rng.IntN(2), clue.CardSet(rng.IntN(2))
		v := solvertest.Play(rng, setup, rng.IntN(40)).View([]clue.Holder{0, clue.Nobody}[seed/4%2])
		plain, report := tells(t, v)
		for card := range v.Deck.Cards().All() {
			sum := 0.0
			for h, likely := range report.Likely.Odds[card] {
				sum += likely
				if (likely == 1) != (plain.Odds[card][h] == 1) || (likely == 0) != (plain.Odds[card][h] == 0) {
					t.Fatalf("seed %d: odds of %v became %v", seed, plain.Odds[card][h], likely)
				}
			}
			if !(math.Abs(sum-1) < 1e-9) {
				t.Fatalf("seed %d: a card's chances add up to %v", seed, sum)
			}
		}
	}
}

func viewOf(events ...clue.Entry) clue.View {
	return clue.View{
		Setup: solvertest.Setup(solvertest.Deck(6, 6, 9), 3, clue.FirstAnswers), Entries: events, History: events,
	}
}

func TestACardShownIsEvidenceAgainstTheOthers(t *testing.T) {
	const shown, other = 0, 6
	plain, report := tells(t, viewOf(
		clue.Entry{ID: -1, Event: clue.Event{Kind: clue.Hand, Cards: 0b111111 << 12}},
		clue.Entry{ID: 1, Event: clue.Event{Kind: clue.Suggestion, Cards: 1<<shown | 1<<other | 1<<12, Shows: 0b10}},
		clue.Entry{ID: -2, After: 1, Event: clue.Event{Kind: clue.Shown, Holder: 1, Cards: 1 << shown}}))
	p := plain.Odds[other][1]
	if got, want := report.Likely.Odds[other][1], p/2/(p/2+1-p); math.Abs(got-want) > 0.02 {
		t.Errorf("the shower holds the other card with chance %.3f, want %.3f", got, want)
	}
}

func TestAHabitIsReadFromCardsKnownToBeOwn(t *testing.T) {
	// The viewer has glimpsed seat 1's hand, and hears it test one room after another.
	entries := []clue.Entry{{ID: -1, Event: clue.Event{Kind: clue.Has, Holder: 1, Cards: 1<<0 | 1<<1 | 1<<6 | 1<<7}}}
	for turn := range 4 {
		cards := clue.CardSet(1<<(turn%2) | 1<<(6+turn/2) | 1<<(12+turn))
		entries = append(entries, clue.Entry{
			ID: clue.EntryID(turn + 1), Event: clue.Event{Kind: clue.Suggestion, Holder: 1, Cards: cards, Shows: 0b100},
		})
	}
	if _, report := tells(t, viewOf(entries...)); report.Habits != [clue.MaxSeats]Habit{1: FillsTwo} {
		t.Errorf("the habits are %v", report.Habits)
	}
}

func TestFewestHoldersKeepsTheTiesOfEachCategory(t *testing.T) {
	may := solver.Grid{0: 0b011_000_111, 1: 0b110_001_100, clue.Envelope: 0b111_010_110}
	if got := fewestHolders(solvertest.Deck(3, 3, 3), &may); got != 0b101_010_010 {
		t.Errorf("got %09b", got)
	}
}

func TestClosingInIsRead(t *testing.T) {
	// Seat 1 keeps to cards that seat 2 is known to lack, one after another.
	lacked := clue.CardSet(0b111<<0 | 0b111<<6 | 0b111<<12)
	entries := []clue.Entry{{ID: 1, Event: clue.Event{Kind: clue.Lacks, Holder: 2, Cards: lacked}}}
	for turn, cards := range []clue.CardSet{1<<0 | 1<<6 | 1<<12, 1<<1 | 1<<7 | 1<<13, 1<<2 | 1<<8 | 1<<14} {
		entries = append(entries, clue.Entry{
			ID:    clue.EntryID(turn + 2),
			Event: clue.Event{Kind: clue.Suggestion, Holder: 1, Cards: cards, Passes: 0b100, Shows: 0b001},
		})
	}
	if _, report := tells(t, viewOf(entries...)); report.Habits[1] != ClosesIn {
		t.Errorf("the habits are %v", report.Habits)
	}
}

func BenchmarkTells(b *testing.B) {
	var times []float64
	for i := 0; b.Loop(); i++ {
		v := solvertest.Play(seeded.Seed(i%100).Rand(),
			solvertest.Setup(solvertest.Deck(6, 6, 9), 3+i%4, clue.FirstAnswers), 1+i%100/4).View(0)
		before := b.Elapsed()
		tells(b, v)
		times = append(times, (b.Elapsed()-before).Seconds()*1000)
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2], "median-ms")
	b.ReportMetric(times[len(times)-1], "worst-ms")
}
