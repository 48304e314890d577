package dealer

import (
	"encoding/json"
	"math"
	"testing"

	"cluebot/clue"
	"cluebot/internal/seeded"
	"cluebot/reasoning/odds"
	"cluebot/solver/solvertest"
)

var uncached = odds.NewService(0)

func classic(players int) clue.Setup {
	return solvertest.Setup(clue.Editions()[0].Deck, players, clue.FirstAnswers)
}

func TestEveryStrategyFinishesAndIsToldOnlyTheTruth(t *testing.T) {
	for seed := range seeded.Seed(36) {
		edition := clue.Editions()[[]int{0, 0, 4, 5}[seed%4]]
		setup := edition.Setup(solvertest.Setup(edition.Deck, 2+int(seed%5), edition.Rule).Players)
		game, d, err := Deal(setup, seed.Rand())
		if err != nil {
			t.Fatal(err)
		}
		for move := uint64(0); d.Phase != Over; move++ {
			seat := d.Awaited().First()
			strategy := Strategies()[(int(seed/4)+int(seat))%3]
			if strategy == Advisor && edition.ID != "classic" {
				strategy = Paper // to keep the test quick
			}
			m, err := strategy.Choose(t.Context(), uncached, game.SeatView(seat), d.Progress, seed.Split(move))
			if err == nil {
				err = d.Play(game, m)
			}
			if err != nil {
				t.Fatalf("seed %d: %s: %v", seed, strategy, err)
			}
		}
		if game.PublicView().Winner() == clue.Nobody {
			t.Errorf("seed %d: nobody won", seed)
		}
		for seat := range game.Seats().All() {
			for _, e := range game.SeatView(seat).Entries {
				if !e.Fits(&d.sealed.Deal) {
					t.Errorf("seed %d: seat %d was told %+v", seed, seat, e)
				}
			}
		}
	}
}

func TestEveryCardIsAsLikelyAsItShouldBeInEveryPlace(t *testing.T) {
	const deals = 20000
	rng := seeded.Seed(1).Rand()
	setup := classic(4)
	setup.FaceDown = 1
	var counts [21][clue.MaxHolders]float64
	var game *clue.Game
	for range deals {
		var d *Dealer
		game, d, _ = Deal(setup, rng)
		for h, cards := range d.sealed.Deal {
			for c := range cards.All() {
				counts[c][h]++
			}
		}
	}
	for c := range game.Deck.Cards().All() {
		sealed := 1 / float64(game.Deck.Groups()[game.Deck.CategoryOf(c)].Len())
		for h := range game.Holders().All() {
			size, _ := game.Size(h)
			want := (1 - sealed) * float64(size) / 18
			if h == clue.Envelope {
				want = sealed
			}
			if got := counts[c][h] / deals; math.Abs(got-want) > 4.5*math.Sqrt(want*(1-want)/deals) {
				t.Errorf("card %d is with holder %d in %.3f of deals, want %.3f", c, h, got, want)
			}
		}
	}
}

func TestAnIllegalMoveChangesNothing(t *testing.T) {
	game, d, _ := Deal(classic(3), seeded.Seed(2).Rand())
	rng := seeded.Seed(3).Rand()
	snapshot := func() string {
		g, _ := json.Marshal(game)
		s, _ := json.Marshal(d)
		return string(g) + string(s)
	}
	refused := 0
	for range 2000 {
		m := Move{
			Act:  []Act{Suggest, Show, Show, EndTurn}[rng.IntN(4)],
			Seat: []clue.Holder{0, 1, 2, clue.Nobody}[rng.IntN(4)],
		}
		m.Cards = solvertest.Position{Game: game}.Guess(rng)
		if m.Act == Show || rng.IntN(5) == 0 {
			m.Cards = pick(rng, d.Asked.Cards|m.Cards.First().Set()).Set()
		}
		before, awaited := snapshot(), d.Awaited()
		if err := d.Play(game, m); err != nil {
			refused++
			if snapshot() != before {
				t.Fatalf("%+v was refused, and changed the game", m)
			}
		} else if !awaited.Has(m.Seat) {
			t.Fatalf("%+v was played out of turn", m)
		}
	}
	if played := len(game.PublicView().Entries); refused < 1000 || played < 10 {
		t.Errorf("%d refusals and %d suggestions", refused, played)
	}
}

func TestAMarkedViewNamesWhoOpensTheNextTurn(t *testing.T) {
	unlogged := 0
	for seed := range seeded.Seed(20) {
		game, d, _ := Deal(classic(4), seed.Rand())
		rng := seed.Split(0).Rand()
		var foretold clue.HolderSet
		for d.Phase != Over {
			v := game.SeatView(d.Awaited().First())
			next := d.Mark(v).NextPlayer()
			foretold |= next.Set()
			if d.Phase == Opening {
				if foretold != d.Turn.Set() {
					t.Fatalf("seed %d: seat %d opens, but views named seats %04b", seed, d.Turn, foretold)
				}
				foretold = 0
			}
			if next != v.NextPlayer() {
				unlogged++
			}
			if past := d.Mark(v).Moments(); len(past) > 1 && past[0].View.NextPlayer() != 0 {
				t.Fatalf("seed %d: the mark reached back to the start of the game", seed)
			}
			m := PaperMove(v, d.Progress, seed.Split(uint64(d.Step)))
			if lot := rng.IntN(20); d.Phase != Answering && lot < 6 {
				m = Move{Act: EndTurn, Seat: d.Turn}
			} else if d.Phase != Answering && lot == 6 {
				m = Move{Accuse, d.Turn, solvertest.Position{Game: game}.Guess(rng)}
			}
			if err := d.Play(game, m); err != nil {
				t.Fatal(err)
			}
		}
	}
	if unlogged == 0 {
		t.Error("the log alone always knew whose turn it was, so the mark went untested")
	}
}
