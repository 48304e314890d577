package clue_test

import (
	"bytes"
	"cmp"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"cluebot/clue"
	"cluebot/solver"
	"cluebot/solver/solvertest"
)

// longName is as long as a name may be, in characters of four bytes or that JSON escapes.
func longName(rng *rand.Rand, n int) string {
	return strings.Repeat([]string{"𝒜", "🔪", "𝒜", `"`, `\`}[rng.IntN(5)], clue.MaxNameLength-1) + string(rune('🐀'+n))
}

// trickyNames read as each other, as keywords or as positions.
var trickyNames = []string{
	"1", "2", "01", "Bo", "@Bo", "Bó", "face up", "Face-Down", "the envelope", "me", "null", "-1", "hand", "<@1>",
}

func extremeSetup(rng *rand.Rand, large bool) clue.Setup {
	sizes, seats := []int{4, 4, 5}, 2+rng.IntN(3)
	if large {
		sizes, seats = []int{13, 13, 13, 13, 12}, clue.MaxSeats-rng.IntN(2)
	}
	namer := func() func() string {
		order, n := rng.Perm(len(trickyNames)), -1
		return func() string {
			n++
			if n < len(order) && (!large || n < 2) {
				return trickyNames[order[n]]
			}
			return longName(rng, n)
		}
	}
	categories, name := make([]clue.Category, len(sizes)), namer()
	for i, size := range sizes {
		categories[i].Name = longName(rng, i)
		for range size {
			categories[i].Cards = append(categories[i].Cards, name())
		}
	}
	setup := solvertest.Setup(must(clue.NewDeck(categories)), seats,
		[]clue.Rule{clue.FirstAnswers, clue.AllAnswer}[rng.IntN(2)])
	name = namer()
	for seat := range setup.Players {
		setup.Players[seat].Name = name()
	}
	setup.FaceDown, setup.FaceUp = rng.IntN(3), clue.CardSet(rng.IntN(4))
	return setup
}

func trueFact(rng *rand.Rand, p solvertest.Position, holders clue.HolderSet) clue.Event {
	all := slices.Collect(holders.All())
	for {
		h := all[rng.IntN(len(all))]
		e := []clue.Event{
			{Kind: clue.Has, Cards: p.Deal[h]},
			{Kind: clue.Lacks, Cards: p.Game.Deck.Cards() &^ p.Deal[h]},
			{Kind: clue.OneOf, Cards: p.Game.Deck.Cards()},
		}[rng.IntN(3)]
		if p.Game.Deck.Len() < clue.MaxCards {
			e.Cards &= clue.CardSet(rng.Uint64())
		}
		e.Holder = h
		if e.Cards != 0 && e.Fits(&p.Deal) {
			return e
		}
	}
}

// changeSettings makes one change that a host could make in the middle of a game.
func changeSettings(t *testing.T, rng *rand.Rand, g *clue.Game) {
	before := g.PublicView().Setup
	switch seat := rng.IntN(len(g.Players)); rng.IntN(8) {
	case 0:
		g.FaceDown = rng.IntN(2) * rng.IntN(4)
	case 1:
		g.FaceUp = clue.CardSet(rng.IntN(2) * rng.IntN(8))
	case 2:
		g.Rule = []clue.Rule{clue.FirstAnswers, clue.AllAnswer}[rng.IntN(2)]
	case 3:
		var order []clue.Holder
		for _, from := range rng.Perm(len(g.Players)) {
			order = append(order, clue.Holder(from))
		}
		succeed(t, g.Reseat(order))
	case 4:
		g.Players = append(g.Players, clue.Player{Name: longName(rng, 20+len(g.Players)), HandSize: clue.UnknownSize})
	case 5:
		g.Players[seat].HandSize = rng.IntN(8) - 1
	case 6:
		g.Players[seat].User, g.Players[0].User = g.Players[0].User, g.Players[seat].User
	case 7:
		g.Players[seat].User = ""
	}
	if g.Check() != nil {
		g.Setup = before
	}
}

// extremeView plays a game, perhaps until both logs are full, and returns Ann's view of it.
func extremeView(t *testing.T, rng *rand.Rand, large, full bool) clue.View {
	p := solvertest.Play(rng, extremeSetup(rng, large), 2+rng.IntN(6))
	g, dealt, notes := p.Game, rng.IntN(4) == 0, rng.IntN(3)
	note := func(e clue.Event) error { return errOf(g.Note("Ann", e, 0)) }
	if dealt {
		note = func(e clue.Event) error { return g.Tell(0, e, 0) }
		for _, e := range g.View("Ann").Entries {
			if e.ID.IsPrivate() {
				succeed(t, g.Tell(0, e.Event, e.After))
			}
		}
	}
	must(g.Publish("Ann"))
	if rng.IntN(4) == 0 {
		must(g.Record(clue.Event{Kind: clue.Hand, Holder: 1, Cards: p.Deal[1]}))
	}
	holders := g.Holders()
	if rng.IntN(2) == 0 {
		holders = g.Seats()
	}
	if full {
		notes = clue.MaxEntries
	}
	for range notes {
		_, _ = g.Record(trueFact(rng, p, holders)) // until the log is full
		_ = note(trueFact(rng, p, holders))
	}
	for range rng.IntN(6) {
		changeSettings(t, rng, g)
	}
	return g.View("Ann")
}

// told is what a view says of the cards, as the solver takes it, in a fixed order.
func told(v clue.View) solver.Knowledge {
	var k solver.Knowledge
	k.Learn(v)
	slices.SortFunc(k.Clauses, func(a, b solver.Clause) int {
		return cmp.Or(cmp.Compare(a.Holder, b.Holder), cmp.Compare(a.Cards, b.Cards))
	})
	return k
}

func sameOdds(t *testing.T, before, after clue.View) (same, consistent bool) {
	if before.Deck.Len() == clue.MaxCards { // too many deals to count
		_, fitted, err := solver.Witness(t.Context(), before)
		succeed(t, err)
		_, fits, err := solver.Witness(t.Context(), after)
		succeed(t, err)
		return fits == fitted && (!fits || reflect.DeepEqual(told(before), told(after))), fits
	}
	a, b := must(solver.Solve(t.Context(), before)), must(solver.Solve(t.Context(), after))
	return *a == *b, a.Consistent
}

func TestEveryExportImportsWithTheSameOdds(t *testing.T) {
	met := map[string]int{}
	for seed := range uint64(120) {
		rng := rand.New(rand.NewPCG(seed, 7))
		before := extremeView(t, rng, seed%24 == 0, seed%3 == 0)
		data := must(before.File())
		file, err := clue.ReadFile(data)
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		g, err := file.Game("importer")
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		after := g.View("importer")
		for _, v := range []clue.View{file.View(), after} {
			same, consistent := sameOdds(t, before, v)
			if !same || setupFacts(before) != setupFacts(v) {
				t.Fatalf("seed %d: the import differs", seed)
			}
			met[fmt.Sprint("consistent ", consistent)]++
		}
		for _, e := range g.PublicView().Entries {
			if !slices.ContainsFunc(before.Entries,
				func(was clue.Entry) bool { return was.Event == e.Event && !was.ID.IsPrivate() }) {
				t.Fatalf("seed %d: %+v became public", seed, e)
			}
		}
		if again := must(after.File()); errOf(must(clue.ReadFile(again)).Game("importer")) != nil {
			t.Fatalf("seed %d: a second export does not import", seed)
		}
		for _, key := range []string{`"numbered"`, `"verbatim"`} {
			met[fmt.Sprint(key, bytes.Contains(data, []byte(key)))]++
		}
		met[fmt.Sprint("seated ", before.Viewer.IsSeat())]++
		hand, known := before.Hand()
		resized := known && before.CheckEvent(clue.Event{Kind: clue.Hand, Holder: before.Viewer, Cards: hand}) != nil
		met[fmt.Sprint("full and resized ", resized && seed%3 == 0)]++
	}
	if len(met) != 10 {
		t.Errorf("some case never came up: %v", met)
	}
}

func TestAnExportWorksAgainOnceTheSettingsAreRestored(t *testing.T) {
	g := must(must(readText(fixture())).Game("u"))
	must(g.Note("u", clue.Event{Kind: clue.Has, Holder: clue.FaceDown, Cards: cardsOf(g.Deck, "Library")}, 0))
	for range clue.MaxEntries - 4 {
		must(g.Note("u", clue.Event{Kind: clue.OneOf, Holder: 1, Cards: g.Deck.Cards()}, 0))
	}
	want := g.View("u")
	for _, size := range []int{4, 6} {
		g.FaceDown, g.Players[0].HandSize = 0, size
		imported := must(must(clue.ReadFile(must(g.View("u").File()))).Game("u"))
		imported.Setup = want.Setup
		imported.Players = slices.Clone(want.Players)
		if same, consistent := sameOdds(t, want, imported.View("u")); !same || !consistent {
			t.Errorf("with a hand size of %d: same %v, consistent %v", size, same, consistent)
		}
	}
}

func TestBadNumbersAndVerbatimEventsAreRefused(t *testing.T) {
	for event, cause := range map[string]string{
		`"type": "has", "player": "3", "cards": ["1"]`:                                "from 1 to 2",
		`"type": "has", "player": "1", "cards": ["0"]`:                                "from 1 to 21",
		`"type": "has", "player": "face_down", "cards": ["1"]`:                        "No cards lie face down",
		`"type": "has", "player": "1", "cards": [], "verbatim": true`:                 "No card",
		`"type": "has", "player": "nobody", "cards": ["1"], "verbatim": true`:         "not in this game",
		`"type": "suggestion", "player": "face_up", "cards": ["1"], "verbatim": true`: "cannot be “verbatim”",
	} {
		refused(t, errOf(readText(`{"format": 1, "edition": "classic", "players": [{"name": "Ann"}, {"name": "Bo"}],
			"numbered": true, "events": [{`+event+`}]}`)), cause)
	}
}
