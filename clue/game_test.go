package clue_test

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cluebot/clue"
	"cluebot/solver/solvertest"
)

// The classic cards that these tests use.
const (
	plum  clue.CardSet = 1 << 0
	knife clue.CardSet = 1 << 6
	rope  clue.CardSet = 1 << 10
	hall  clue.CardSet = 1 << 12
)

func fourPlayers() clue.Setup { return solvertest.Setup(deckOf("classic"), 4, clue.FirstAnswers) }

// oneTurn has Cy show Ann the knife, and Ann note it.
func oneTurn() (g *clue.Game, turn, shown clue.Event) {
	g = must(clue.NewGame(fourPlayers()))
	turn = clue.Event{Kind: clue.Suggestion, Cards: plum | knife | hall, Passes: 0b10, Shows: 0b100}
	shown = clue.Event{Kind: clue.Shown, Holder: 2, Cards: knife}
	must(g.Note("Ann", shown, must(g.Record(turn))))
	return g, turn, shown
}

func sees(t *testing.T, v clue.View, want string) {
	t.Helper()
	if got := ids(v.Entries); got != want {
		t.Errorf("the entries in force are %q, want %q", got, want)
	}
}

func TestSetupsAreChecked(t *testing.T) {
	for cause, spoil := range map[string]func(*clue.Setup){
		"2 to 10 players":       func(s *clue.Setup) { s.Players = s.Players[:1] },
		"first or all":          func(s *clue.Setup) { s.Rule = "" },
		"has no name":           func(s *clue.Setup) { s.Players[1].Name = "" },
		"its own meaning":       func(s *clue.Setup) { s.Players[1].Name = "Envelope" },
		"ANN is in two seats":   func(s *clue.Setup) { s.Players[1].Name = "ANN" },
		"Bo is in two seats":    func(s *clue.Setup) { s.Players[1].User = "Ann" },
		"none for the envelope": func(s *clue.Setup) { s.FaceUp = s.Deck.Groups()[1] },
		"choose 0 to 18":        func(s *clue.Setup) { s.FaceDown = 19 },
		"cannot hold -2":        func(s *clue.Setup) { s.Players[0].HandSize = -2 },
		"add up to 19":          func(s *clue.Setup) { s.Players[0].HandSize = 19 },
		"add up to 17":          func(s *clue.Setup) { *s = solvertest.Counted(*s); s.Players[0].HandSize-- },
	} {
		s := fourPlayers()
		spoil(&s)
		refused(t, errOf(clue.NewGame(s)), cause)
	}
}

func TestSizesAndPasses(t *testing.T) {
	s := fourPlayers()
	s.Players[0].HandSize, s.FaceDown, s.FaceUp = 3, 1, plum
	for h, want := range map[clue.Holder][2]int{
		0: {3, 3}, 3: {4, 5}, clue.Envelope: {3, 3}, clue.FaceUp: {1, 1}, clue.FaceDown: {1, 1},
	} {
		if least, most := s.Size(h); [2]int{least, most} != want {
			t.Errorf("%s holds %d to %d, want %v", s.HolderName(h), least, most, want)
		}
	}
	for _, c := range []struct {
		rule          clue.Rule
		shows, passes clue.HolderSet
	}{{clue.FirstAnswers, 0b0001, 0b1000}, {clue.FirstAnswers, 0, 0b1011}, {clue.AllAnswer, 0b0001, 0b1010}} {
		s.Rule = c.rule
		if s.Passes(2, c.shows) != c.passes {
			t.Errorf("%+v: got %04b", c, s.Passes(2, c.shows))
		}
	}
}

func TestRefusalsChangeNothing(t *testing.T) {
	g, turn, shown := oneTurn()
	before := string(must(json.Marshal(g)))
	for cause, e := range map[string]clue.Event{
		"Nothing is held there": {Kind: clue.Has, Holder: 4, Cards: plum},
		"not in this deck":      {Kind: clue.Has, Cards: 1 << 21},
		"No card":               {Kind: clue.OneOf},
		"not a kind":            {Kind: "guess", Cards: plum},
		"4 or 5 cards":          {Kind: clue.Hand, Cards: plum},
		"Only players":          {Kind: clue.Accusation, Holder: clue.Envelope, Cards: turn.Cards},
		"cannot also answer":    {Kind: clue.Suggestion, Cards: turn.Cards, Shows: 1},
		"both pass and show":    {Kind: clue.Suggestion, Cards: turn.Cards, Shows: 2, Passes: 2},
		"same category":         {Kind: clue.Suggestion, Cards: turn.Cards | rope},
		"No Room":               {Kind: clue.Suggestion, Cards: plum | rope},
	} {
		refused(t, errOf(g.Record(e)), cause)
		refused(t, errOf(g.Note("Bo", e, 0)), cause)
		refused(t, g.Edit("Bo", 1, e), cause)
	}
	refused(t, errOf(g.Record(shown)), "private")
	refused(t, errOf(g.Note("Ann", shown, 2)), "not in force")
	refused(t, errOf(g.Note("Ann", clue.Event{Kind: clue.Shown, Holder: 1, Cards: knife}, 1)), "Bo showed no card")
	refused(t, errOf(g.Note("Ann", clue.Event{Kind: clue.Shown, Holder: 2, Cards: rope}, 1)), "Rope was not suggested")
	refused(t, errOf(g.Note("Ann", clue.Event{Kind: clue.Shown, Holder: 2, Cards: plum | knife}, 1)), "one card")
	refused(t, g.Edit("Ann", -1, turn), "cannot replace")
	refused(t, g.Void("Bo", -1), "no entry P1")
	refused(t, errOf(g.Insert(7, turn)), "no public entry 7")
	refused(t, g.Reseat([]clue.Holder{0, 1, 2, 2}), "every player once")
	if diff := cmp.Diff(before, string(must(json.Marshal(g)))); diff != "" {
		t.Error(diff)
	}
}

func TestLogsFillUp(t *testing.T) {
	g, turn, shown := oneTurn()
	for range clue.MaxEntries - 1 {
		must(g.Note("Ann", shown, must(g.Record(turn))))
	}
	refused(t, errOf(g.Record(turn)), "500")
	refused(t, errOf(g.Note("Ann", shown, 1)), "500")
	imported := must(must(clue.ReadFile(must(g.View("Ann").File()))).Game("u"))
	if n := len(imported.View("u").Entries); n != 2*clue.MaxEntries {
		t.Errorf("a full game imports as %d entries", n)
	}
}

func TestShownCardsFollowTheirTurn(t *testing.T) {
	g, turn, shown := oneTurn()
	sees(t, g.View("Ann").Without(1), "")
	succeed(t, g.Void("Bo", 1))
	refused(t, g.Void("Bo", 1), "already void")
	sees(t, g.View("Ann"), "")
	if e, ok := g.View("Ann").Entry(-1); !ok || !e.SetAside {
		t.Errorf("the history has %+v", e)
	}
	succeed(t, g.Edit("Bo", 1, turn))
	sees(t, g.View("Ann"), "1 P1")
	turn.Passes = 0
	succeed(t, g.Edit("Bo", 1, turn))
	sees(t, g.View("Ann"), "1 P1")
	succeed(t, g.Edit("Bo", 1, clue.Event{Kind: clue.Suggestion, Holder: turn.Holder, Cards: turn.Cards}))
	sees(t, g.View("Ann"), "1")
	succeed(t, g.Edit("Bo", 1, turn))
	sees(t, g.View("Ann"), "1")
	succeed(t, g.Edit("Ann", -1, shown))
	must(g.Insert(1, turn))
	sees(t, g.View("Ann"), "2 1 P1")
	must(g.Note("Ann", shown, 1))
	sees(t, g.View("Ann"), "2 1 P2")
	must(g.Note("Cy", shown, 1))
	if v := g.View("Cy"); v.SeenBy(0) != knife || v.SeenBy(1) != 0 {
		t.Errorf("Ann has seen %b and Bo %b", v.SeenBy(0), v.SeenBy(1))
	}
	g.Forget("Ann")
	sees(t, g.View("Ann"), "2 1")
}

func TestANewHandReplacesTheOld(t *testing.T) {
	g := must(clue.NewGame(fourPlayers()))
	first := clue.Event{Kind: clue.Hand, Cards: 0b1111}
	must(g.Note("Ann", first, 0))
	must(g.Note("Ann", clue.Event{Kind: clue.Hand, Cards: 0b11111}, 0))
	sees(t, g.View("Ann"), "P2")
	succeed(t, g.Edit("Ann", -1, first))
	sees(t, g.View("Ann"), "P1")
}

func TestTurnOrder(t *testing.T) {
	g, turn, _ := oneTurn()
	must(g.Record(clue.Event{Kind: clue.Accusation, Holder: 1, Cards: turn.Cards}))
	must(g.Record(turn))
	if v := g.PublicView(); v.NextPlayer() != 2 || v.Eliminated() != 0b10 || v.Winner() != clue.Nobody {
		t.Errorf("next %d, out %b, winner %d", v.NextPlayer(), v.Eliminated(), v.Winner())
	}
	must(g.Record(clue.Event{Kind: clue.Accusation, Holder: 3, Cards: plum | rope | hall, Correct: true}))
	if winner := g.PublicView().Winner(); winner != 3 {
		t.Errorf("the winner is %d", winner)
	}
}

func TestSecretsStayWithTheirOwner(t *testing.T) {
	g, _, shown := oneTurn()
	g.Players[0].User = "Eve"
	sees(t, g.View("Eve"), "1")
	sees(t, g.View("Bo"), "1")
	sees(t, g.PublicView(), "1")
	succeed(t, g.Tell(0, shown, 1))
	sees(t, g.View("Eve"), "1 P1")
	sees(t, g.View("Ann"), "1")
	succeed(t, g.Reseat([]clue.Holder{3, 2, 1, 0}))
	sees(t, g.SeatView(3), "1 P1")
	sees(t, g.SeatView(0), "1")
}

func TestFits(t *testing.T) {
	deal := clue.Deal{0: plum, 1: knife | rope, clue.Envelope: hall}
	for e, want := range map[clue.Event]bool{
		{Kind: clue.Hand, Holder: 1, Cards: knife}:                  false,
		{Kind: clue.Has, Holder: 1, Cards: knife}:                   true,
		{Kind: clue.Has, Holder: 1, Cards: knife | plum}:            false,
		{Kind: clue.OneOf, Holder: 1, Cards: knife | plum}:          true,
		{Kind: clue.OneOf, Holder: 1, Cards: hall | plum}:           false,
		{Kind: clue.Lacks, Holder: 1, Cards: knife | plum}:          false,
		{Kind: clue.Lacks, Holder: 1, Cards: plum}:                  true,
		{Kind: clue.Accusation, Cards: hall}:                        false,
		{Kind: clue.Accusation, Cards: hall, Correct: true}:         true,
		{Kind: clue.Suggestion, Cards: rope, Passes: 0b10}:          false,
		{Kind: clue.Suggestion, Cards: rope, Shows: 0b100}:          false,
		{Kind: clue.Suggestion, Cards: rope | plum, Passes: 0b1000}: true,
	} {
		if e.Fits(&deal) != want {
			t.Errorf("%+v fits: want %v", e, want)
		}
	}
}

func TestReseatingAndStorageKeepEveryView(t *testing.T) {
	for seed := range uint64(50) {
		rng := rand.New(rand.NewPCG(seed, 0))
		p := solvertest.Play(rng, fourPlayers(), 12)
		var g clue.Game
		succeed(t, json.Unmarshal(must(json.Marshal(p.Game)), &g))
		if diff := cmp.Diff(p.View(1).History, g.View("Bo").History); diff != "" {
			t.Fatalf("seed %d:\n%s", seed, diff)
		}
		order, deal := make([]clue.Holder, 4), p.Deal
		for to, from := range rng.Perm(4) {
			order[to], deal[to] = clue.Holder(from), p.Deal[from]
		}
		succeed(t, g.Reseat(order))
		for to, from := range order {
			v := g.View(p.Game.Players[from].User)
			if v.Viewer != clue.Holder(to) || ids(v.Entries) != ids(p.View(from).Entries) ||
				slices.ContainsFunc(v.Entries, func(e clue.Entry) bool { return !e.Fits(&deal) }) {
				t.Fatalf("seed %d: the view from seat %d no longer fits the deal", seed, from)
			}
		}
	}
}

func TestAChangedLogStaysPrivateUntilItIsPublishedAgain(t *testing.T) {
	g := must(must(readText(fixture())).Game("u"))
	published := func() clue.View { v, _ := g.PublishedView(0); return v }
	must(g.Publish("u"))
	refused(t, errOf(g.Publish("u")), "only once")
	refused(t, errOf(g.Publish("stranger")), "seated")

	turn, _ := g.PublicView().Entry(1)
	turn.Passes = 0
	succeed(t, g.Edit("u", 1, turn.Event))
	succeed(t, g.Void("u", -3))
	must(g.Note("u", clue.Event{Kind: clue.Lacks, Holder: 1, Cards: 1}, 0))
	sees(t, published(), "P1 1 P2 2 3 P3 4 5")
	must(g.Publish("u"))
	sees(t, published(), "P1 1 P2 2 3 4 5 P4")
}
