package dealer

import (
	"testing"

	"cluebot/clue"
	"cluebot/clue/mansion"
	"cluebot/internal/seeded"
	"cluebot/solver/solvertest"
)

func TestEveryStrategyWalksLegallyToTheEnd(t *testing.T) {
	var editions []clue.Edition
	for _, edition := range clue.Editions() {
		if mansion.Check(edition.Deck, mansion.MaxPawns) == nil {
			editions = append(editions, edition)
		}
	}
	type moment struct {
		Strategy
		Phase
		Act
	}
	seen := map[moment]bool{}
	for n := range 90 {
		seed, edition := seeded.Seed(n), editions[n%len(editions)]
		setup := edition.Setup(solvertest.Setup(edition.Deck, 2+n%5, edition.Rule).Players)
		setup.Rule, setup.FaceDown = []clue.Rule{clue.FirstAnswers, clue.AllAnswer}[n/5%2], []int{0, 0, 2}[n/10%3]
		game, d, err := DealMansion(setup, make([]clue.CardSet, len(setup.Players)), seed.Rand())
		if err != nil {
			t.Fatal(err)
		}
		for d.Phase != Over && d.Step < 5000 {
			seat, phase := d.Awaited().First(), d.Phase
			strategy := Strategies()[(n/3+int(seat))%2]
			if n%7 == 0 && seat == 1 { // seldom, to keep the test quick
				strategy = Advisor
			}
			v, seed := game.SeatView(seat), seed.Split(uint64(d.Step))
			if fallback := PaperMove(v, d.Progress, seed); d.Allows(&game.Setup, seat, fallback.Act) != nil {
				t.Fatalf("game %d: the fallback is %+v in phase %s", n, fallback, phase)
			}
			m, err := strategy.Choose(t.Context(), uncached, v, d.Progress, seed)
			if err == nil {
				err = d.Play(game, m)
			}
			if err != nil {
				t.Fatalf("game %d: %s played %+v in phase %s: %v", n, strategy, m, phase, err)
			}
			seen[moment{strategy, phase, m.Act}] = true
		}
		if game.PublicView().Winner() == clue.Nobody {
			t.Errorf("game %d: nobody won in %d steps", n, d.Step)
		}
	}
	for _, s := range Strategies() {
		for _, m := range []moment{
			{s, Opening, Roll}, {s, Opening, Passage}, {s, Opening, Suggest},
			{s, Moving, Walk}, {s, Arrived, Suggest}, {s, Closing, Accuse},
		} {
			if !seen[m] {
				t.Errorf("never saw %v", m)
			}
		}
	}
}

func TestAPawnThatIsHemmedInTakesWhatIsLeft(t *testing.T) {
	for _, c := range []struct {
		in       mansion.Room
		summoned bool
		want     Act
	}{
		{mansion.Kitchen, false, Passage},
		{mansion.Library, true, Suggest},
		{mansion.Library, false, EndTurn},
	} {
		for _, strategy := range Strategies() {
			game, d, _ := DealMansion(classic(4), make([]clue.CardSet, 4), seeded.Seed(1).Rand())
			pawn, blocker := d.Board.Pawn(d.Turn), 1
			pawn.At, pawn.Summoned = c.in.Spot(), c.summoned
			for _, door := range mansion.Doors() {
				if door.Room == c.in {
					d.Board.Pawns[blocker].At = door.Outside
					blocker++
				}
			}
			m, err := strategy.Choose(t.Context(), uncached, game.SeatView(d.Turn), d.Progress, 1)
			if err != nil || m.Act != c.want || d.Play(game, m) != nil {
				t.Errorf("%s, in %+v: %+v, %v", strategy, c, m, err)
			}
		}
	}
}
