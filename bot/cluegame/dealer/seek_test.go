package dealer

import (
	"slices"
	"testing"
	"time"

	"cluebot/clue"
	"cluebot/clue/mansion"
	"cluebot/internal/seeded"
)

func dealMansion(tb testing.TB, setup clue.Setup, seed seeded.Seed) (*clue.Game, *Dealer) {
	tb.Helper()
	game, d, err := DealMansion(setup, make([]clue.CardSet, len(setup.Players)), seed.Rand())
	if err != nil {
		tb.Fatal(err)
	}
	return game, d
}

func playNext(tb testing.TB, s Strategy, game *clue.Game, d *Dealer, seed seeded.Seed) {
	tb.Helper()
	m, err := s.Choose(tb.Context(), uncached, game.SeatView(d.Awaited().First()),
		d.Progress, seed.Split(uint64(d.Step)))
	if err == nil {
		err = d.Play(game, m)
	}
	if err != nil {
		tb.Fatalf("%s played %+v: %v", s, m, err)
	}
}

func TestATableOfOneLevelFinishesInTheMansion(t *testing.T) {
	for strategy, games := range map[Strategy]int{Paper: 150, Logician: 12, Advisor: 4} {
		for seed := range seeded.Seed(games) {
			setup := classic(2 + int(seed%3))
			if seed%2 == 1 {
				setup.FaceDown = 2
				for seat := range setup.Players {
					setup.Players[seat].HandSize = clue.UnknownSize
				}
			}
			game, d := dealMansion(t, setup, seed)
			for d.Phase != Over && d.Step < 2000 {
				playNext(t, strategy, game, d, seed)
			}
			if v := game.PublicView(); v.Winner() == clue.Nobody && v.Eliminated() != v.Seats() {
				t.Errorf("%s, seed %d: unsolved after %d steps", strategy, seed, d.Step)
			}
		}
	}
}

func TestPaperLeavesARoomWhereNobodyAnswered(t *testing.T) {
	game, d := dealMansion(t, classic(3), 1)
	envelope, pawn := d.sealed.Deal[clue.Envelope], d.Board.Pawn(d.Turn)
	for room := range d.Board.Among(envelope).All() {
		pawn.At, pawn.Summoned = room.Spot(), true
	}
	seat, before := d.Turn, d.Progress
	if m := PaperMove(game.SeatView(seat), before, 1); m.Act != Suggest {
		t.Fatalf("summoned to a room in doubt, it plays %+v", m)
	}
	if err := d.Play(game, Move{Suggest, seat, envelope}); err != nil {
		t.Fatal(err)
	}
	if m := PaperMove(game.SeatView(seat), before, 1); m.Act == Suggest ||
		seeker(game.SeatView(seat), &d.Board, game.Deck.Rooms()).Wanted&mansion.RoomsAt(pawn.At) != 0 {
		t.Errorf("it still wants the room, and plays %+v", m)
	}
}

// BenchmarkMansionTurn times whole turns of four advisors, from the roll to the end, with the rivals' answers.
func BenchmarkMansionTurn(b *testing.B) {
	var took []time.Duration
	var seed seeded.Seed
	game, d := dealMansion(b, classic(4), seed)
	for b.Loop() {
		if d.Phase == Over {
			seed++
			game, d = dealMansion(b, classic(4), seed)
		}
		began := time.Now()
		for opened := d.Opened; d.Opened == opened && d.Phase != Over; {
			playNext(b, Advisor, game, d, seed)
		}
		took = append(took, time.Since(began))
	}
	slices.Sort(took)
	b.ReportMetric(took[len(took)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(took[len(took)-1].Seconds()*1000, "worst-ms")
}
