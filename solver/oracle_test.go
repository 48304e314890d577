package solver

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"cluebot/clue"
	"cluebot/solver/solvertest"
)

// fits checks a deal against the view itself, with no help from the solver.
func fits(v clue.View, deal *clue.Deal) bool {
	var dealt clue.CardSet
	for h := range v.Holders().All() {
		if least, most := v.Size(h); deal[h].Len() < least || deal[h].Len() > most || dealt&deal[h] != 0 {
			return false
		}
		dealt |= deal[h]
	}
	return dealt == v.Deck.Cards() && deal[clue.FaceUp] == v.FaceUp &&
		!slices.ContainsFunc(v.Deck.Groups(), func(g clue.CardSet) bool { return g&deal[clue.Envelope] == 0 }) &&
		!slices.ContainsFunc(v.Entries, func(e clue.Entry) bool { return !e.Fits(deal) })
}

// bruteForce lists every fitting deal.
func bruteForce(v clue.View) (deals []clue.Deal) {
	deal := clue.Deal{clue.FaceUp: v.FaceUp}
	var place func(left clue.CardSet)
	place = func(left clue.CardSet) {
		if left == 0 {
			if fits(v, &deal) {
				deals = append(deals, deal)
			}
			return
		}
		card := left.First()
		for h := range v.Holders().All() {
			twice := h == clue.Envelope && deal[h]&v.Deck.Groups()[v.Deck.CategoryOf(card)] != 0
			if _, most := v.Size(h); deal[h].Len() < most && !twice {
				deal[h] |= card.Set()
				place(left &^ card.Set())
				deal[h] &^= card.Set()
			}
		}
	}
	place(v.Deck.Cards() &^ v.FaceUp)
	return deals
}

func tableOfDeals(deals []clue.Deal) *Table {
	var counts cellCounts
	for _, deal := range deals {
		for h, cards := range deal {
			for c := range cards.All() {
				counts[c][h]++
			}
		}
	}
	return tableOf(&counts, float64(len(deals)))
}

func fixedRand(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 7)) }

// smallView makes a game that brute force can solve. Some of its notes are false.
func smallView(seed int) clue.View {
	rng := fixedRand(seed)
	shapes := [][]int{{4, 4}, {3, 5}, {1, 6}, {3, 3, 3}, {2, 3, 4}, {2, 2, 2, 3}, {2, 1, 2, 2, 3}}
	deck := solvertest.Deck(shapes[rng.IntN(len(shapes))]...)
	setup := solvertest.Setup(deck, 2+rng.IntN(3), []clue.Rule{clue.FirstAnswers, clue.AllAnswer}[rng.IntN(2)])
	if rng.IntN(4) == 0 {
		setup.FaceUp = clue.Card(deck.Len() - 1).Set()
	}
	setup.FaceDown = max(rng.IntN(6)-3, 0)
	if rng.IntN(2) == 0 {
		setup = solvertest.Counted(setup)
	} else if rng.IntN(3) == 0 {
		setup.Players[0].HandSize = rng.IntN(2)
	}
	p := solvertest.Play(rng, setup, rng.IntN(4))
	for range rng.IntN(3) * rng.IntN(5) {
		p.Accuse(rng, 0)
	}
	v := p.View([]clue.Holder{0, clue.Nobody, clue.Nobody}[rng.IntN(3)])
	holders := slices.Collect(v.Holders().All())
	for range rng.IntN(8) {
		e := clue.Event{
			Kind:   []clue.Kind{clue.Has, clue.Lacks, clue.OneOf, clue.OneOf}[rng.IntN(4)],
			Holder: holders[rng.IntN(len(holders))],
			Cards:  randomCards(rng, deck, 1+rng.IntN(4)),
		}
		if e.Fits(&p.Deal) || rng.IntN(5) == 0 {
			v = with(v, e)
		}
	}
	return v
}

func randomCards(rng *rand.Rand, deck *clue.Deck, n int) (cards clue.CardSet) {
	for _, c := range rng.Perm(deck.Len())[:n] {
		cards |= clue.Card(c).Set()
	}
	return cards
}

func with(v clue.View, events ...clue.Event) clue.View {
	for _, e := range events {
		v.Entries = append(v.Entries, clue.Entry{Event: e})
	}
	return v
}

// played returns a view of a seeded game.
func played(seed int, setup clue.Setup, turns int, viewer clue.Holder) clue.View {
	return solvertest.Play(fixedRand(seed), setup, turns).View(viewer)
}

// must turns an error into a failure of the test that meets it.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func near(a, b float64) bool { return math.Abs(a-b) <= 1e-9*max(1, b) }

func checkTable(t *testing.T, label string, got, want *Table) {
	t.Helper()
	if got.Consistent != want.Consistent || !near(got.Deals, want.Deals) || got.Possible != want.Possible {
		t.Fatalf("%s: got %v deals in %v, want %v in %v", label, got.Deals, got.Possible, want.Deals, want.Possible)
	}
	for c, holders := range want.Possible {
		for h, odds := range got.Odds[c] {
			cell := clue.Holder(h).Set()
			if !near(odds, want.Odds[c][h]) || (odds == 1) != (holders == cell) || (odds == 0) != (holders&cell == 0) {
				t.Fatalf("%s: card %d with holder %d has odds %v, want %v", label, c, h, odds, want.Odds[c][h])
			}
		}
	}
}

// checkSearches holds Witness and Deduce to an exact table.
func checkSearches(t *testing.T, label string, v clue.View, want *Table) {
	t.Helper()
	deal, found, err := Witness(t.Context(), v)
	if err != nil || found != want.Consistent || found && !fits(v, &deal) {
		t.Fatalf("%s: Witness gave %v, %v, %v, and consistent is %v", label, deal, found, err, want.Consistent)
	}
	if got := must(Deduce(t.Context(), v)); *got != (Table{Consistent: want.Consistent, Possible: want.Possible}) {
		t.Fatalf("%s: Deduce gave %v with %v unsettled, want %v", label, got.Possible, got.Unsettled, want.Possible)
	}
}
