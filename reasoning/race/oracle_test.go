package race

import (
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"cluebot/clue"
	"cluebot/clue/mansion"
	"cluebot/internal/seeded"
	"cluebot/reasoning/rivals"
	"cluebot/solver"
	"cluebot/solver/solvertest"
)

var oracleGames = flag.Int("race.games", 0,
	"compare this many classic games for each number of seats with exact players")

// A plainGame is a playout from the first turn, by players who call the exact solver.
type plainGame struct {
	deal  clue.Deal
	views []clue.View
	seen  [clue.MaxSeats]clue.CardSet
	rng   *rand.Rand
}

func exactSuspects(t *testing.T, v clue.View) clue.CardSet {
	t.Helper()
	table, err := solver.Solve(t.Context(), v)
	if err != nil || !table.Consistent {
		t.Fatalf("no odds for a real game: %v", err)
	}
	return table.May(clue.Envelope)
}

func (g *plainGame) tell(seat clue.Holder, e clue.Event) {
	g.views[seat].Entries = append(g.views[seat].Entries, clue.Entry{Event: e})
}

func (g *plainGame) reveal(from, to clue.Holder, among clue.CardSet) {
	card := solvertest.Pick(g.rng, among).Set()
	g.seen[to] |= card
	g.tell(to, clue.Event{Kind: clue.Has, Holder: from, Cards: card})
}

func (g *plainGame) suggest(by clue.Holder, suspects clue.CardSet) {
	v, e := g.views[by], clue.Event{Kind: clue.Suggestion, Holder: by}
	for _, group := range v.Deck.Groups() {
		e.Cards |= solvertest.Pick(g.rng, suspects&group).Set()
	}
	for seat := range v.After(by) {
		if matches := g.deal[seat] & e.Cards; matches != 0 && (e.Shows == 0 || v.Rule == clue.AllAnswer) {
			if matches&g.seen[by] != 0 {
				matches &= g.seen[by]
			}
			e.Shows |= seat.Set()
			g.reveal(seat, by, matches)
		}
	}
	e.Passes = v.Passes(by, e.Shows)
	for seat := range v.Seats().All() {
		g.tell(seat, e)
	}
	if unseen := g.deal[clue.FaceDown] &^ g.seen[by]; e.Shows == 0 && unseen != 0 {
		g.reveal(clue.FaceDown, by, unseen)
	}
}

func playPlain(t *testing.T, setup clue.Setup, rng *rand.Rand) outcome {
	deal := solvertest.Shuffle(rng, setup)
	g := plainGame{deal: deal, views: make([]clue.View, len(setup.Players)), rng: rng}
	for seat := range setup.Seats().All() {
		g.views[seat] = clue.View{Setup: setup, Viewer: seat}
		g.tell(seat, clue.Event{Kind: clue.Hand, Holder: seat, Cards: deal[seat]})
	}
	for turn := 0; ; turn++ {
		seat := clue.Holder(turn % len(setup.Players))
		if suspects := exactSuspects(t, g.views[seat]); suspects != deal[clue.Envelope] {
			g.suggest(seat, suspects)
		}
		if exactSuspects(t, g.views[seat]) == deal[clue.Envelope] {
			return outcome{winner: seat, turns: turn + 1}
		}
	}
}

// compare fails if the two kinds of player differ by more than twice the margins.
func compare(t *testing.T, setup clue.Setup, games int) {
	v, rng := clue.View{Setup: setup, Viewer: clue.Nobody}, seeded.Seed(7).Rand()
	outcomes := make([]outcome, games)
	for i := range outcomes {
		outcomes[i] = playPlain(t, setup, rng)
	}
	exact, fast := summarize(v, outcomes), run(t, v, Options{Playouts: 4 * games, Seed: 8, Plain: true})
	t.Logf("%d players\nexact: wins %.3f turns %.2f\nfast:  wins %.3f turns %.2f",
		len(v.Players), exact.Wins, exact.Turns, fast.Wins, fast.Turns)
	got := slices.Concat(fast.Wins, []Estimate{fast.Turns})
	for i, want := range append(exact.Wins, exact.Turns) {
		if math.Abs(got[i].Value-want.Value) > 2*math.Hypot(got[i].Margin, want.Margin) {
			t.Errorf("figure %d is %.3f, and %.3f for exact players", i, got[i], want)
		}
	}
}

func TestRacesMatchExactPlayers(t *testing.T) {
	if *oracleGames > 0 {
		for _, players := range []int{3, 4, 6} {
			compare(t, classic(players), *oracleGames)
		}
		return
	}
	setup := solvertest.Setup(solvertest.Deck(4, 4, 5), 3, clue.FirstAnswers)
	compare(t, setup, 300)
	setup.Rule, setup.FaceDown = clue.AllAnswer, 2
	compare(t, setup, 300)
}

func variedSetup(rng *rand.Rand) clue.Setup {
	decks := [][]int{{6, 6, 9}, {4, 5}, {3, 4, 3, 4}}
	rule := []clue.Rule{clue.FirstAnswers, clue.AllAnswer}[rng.IntN(2)]
	setup := solvertest.Setup(solvertest.Deck(decks[rng.IntN(len(decks))]...), 2+rng.IntN(5), rule)
	setup.FaceDown, setup.FaceUp = rng.IntN(3), clue.CardSet(rng.IntN(2))
	if rng.IntN(2) == 0 {
		return solvertest.Counted(setup)
	}
	return setup
}

func TestPlayersConcludeNothingFalse(t *testing.T) {
	ruledOut, missed := 0, 0
	for seed := range seeded.Seed(max(300, 5**oracleGames)) {
		rng := seed.Rand()
		setup := variedSetup(rng)
		if *oracleGames > 0 {
			setup = classic(3 + rng.IntN(4))
		}
		p := solvertest.Play(rng, setup, rng.IntN(30))
		p.Accuse(rng, 1)
		v := p.View(0)
		exact, err := solver.Solve(t.Context(), v)
		if err != nil {
			t.Fatal(err)
		}
		game := &playout{start: newStart(v, mansion.Board{})}
		game.seat(&rivals.World{Deal: p.Deal}, seed)
		n := &game.notebooks[0]
		if game.Certain(n) && exact.May(clue.Envelope) != p.Deal[clue.Envelope] {
			t.Fatalf("seed %d: certain without proof", seed)
		}
		for card := range n.May[clue.Envelope].All() {
			game.Consider(n, card.Set())
		}
		for h := range v.Holders().All() {
			if wrong := exact.May(h) &^ n.May[h]; wrong != 0 {
				t.Fatalf("seed %d: %s may have %v", seed, v.HolderName(h), v.Deck.Names(wrong))
			}
		}
		ruledOut += (v.Deck.Cards() &^ exact.May(clue.Envelope)).Len()
		missed += (n.May[clue.Envelope] &^ exact.May(clue.Envelope)).Len()
	}
	t.Logf("missed %d of the %d cards that the solver rules out of the envelope", missed, ruledOut)
	if missed*100 > ruledOut {
		t.Error("that is too many to call the deduction almost perfect")
	}
}
