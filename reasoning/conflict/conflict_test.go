package conflict

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"cluebot/clue"
	"cluebot/reasoning/odds"
	"cluebot/solver/solvertest"
)

var uncached = odds.NewService(0)

func TestConsistentViewHasNoConflict(t *testing.T) {
	v := solvertest.Play(rand.New(rand.NewPCG(1, 1)), classic(4), 20).View(0)
	c := must(Find(t.Context(), uncached, v))
	if list := must(Corrections(t.Context(), uncached, v, c)); len(c.Entries) > 0 || !c.Minimal || len(list) > 0 {
		t.Errorf("got %v and %v", c, list)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Find(ctx, uncached, v); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling, got %v", err)
	}
}

// muddled plays a game, then adds entries of every kind at random until Ann's view stops fitting.
func muddled(t *testing.T, seed uint64) *clue.Game {
	rng := rand.New(rand.NewPCG(seed, 3))
	rule := []clue.Rule{clue.FirstAnswers, clue.AllAnswer}[seed%2]
	p := solvertest.Play(rng, solvertest.Setup(solvertest.Deck(4, 4, 5), 3+rng.IntN(2), rule), 6)
	kinds := []clue.Kind{clue.Suggestion, clue.Accusation, clue.Has, clue.Lacks, clue.OneOf}
	for consistent(t, p.View(0)) {
		e := clue.Event{Kind: kinds[rng.IntN(len(kinds))], Holder: clue.Holder(rng.IntN(3)), Cards: p.Guess(rng)}
		switch e.Kind {
		case clue.Suggestion:
			e.Shows = clue.Holder(rng.IntN(3)).Set() &^ e.Holder.Set()
			e.Passes = p.Game.Passes(e.Holder, e.Shows)
		case clue.Accusation:
			e.Correct = rng.IntN(2) == 0
		case clue.Has:
			e.Cards = solvertest.Pick(rng, e.Cards).Set()
		}
		must(p.Game.Record(e))
	}
	return p.Game
}

// carriedOut makes a correction in a copy of the game, as a player would.
func carriedOut(t *testing.T, g *clue.Game, c Correction) clue.View {
	var edited clue.Game
	err := json.Unmarshal(must(json.Marshal(g)), &edited)
	if c.Void {
		err = errors.Join(err, edited.Void("Ann", c.Entry))
	} else {
		err = errors.Join(err, edited.Edit("Ann", c.Entry, c.Event))
	}
	for _, e := range c.Shown {
		err = errors.Join(err, edited.Edit("Ann", e.ID, e.Event))
	}
	if err != nil {
		t.Fatalf("%+v: %v", c, err)
	}
	return edited.View("Ann")
}

func sameEvents(a, b []clue.Entry) bool {
	return slices.EqualFunc(a, b, func(a, b clue.Entry) bool { return a.ID == b.ID && a.Event == b.Event })
}

func TestCorrectionsMatchTryingEveryEntry(t *testing.T) {
	corrected := map[clue.Kind]bool{}
	for seed := range uint64(80) {
		g := muddled(t, seed)
		v := g.View("Ann")
		c := must(Find(t.Context(), uncached, v))
		checkMinimal(t, v, c)
		list := must(Corrections(t.Context(), uncached, v, c))
		if !reflect.DeepEqual(list, must(Corrections(t.Context(), uncached, v, c))) {
			t.Fatalf("seed %d: two calls differ", seed)
		}
		want := 0
		for _, e := range v.Entries {
			for _, candidate := range SlipsIn(v).Of(e) {
				if consistent(t, candidate.Apply(v)) {
					want++
				}
			}
		}
		if len(list) != want {
			t.Fatalf("seed %d: %d corrections, want %d", seed, len(list), want)
		}
		total := 0.0
		for i, fix := range list {
			after := carriedOut(t, g, fix)
			if !consistent(t, after) || !sameEvents(after.Entries, fix.Apply(v).Entries) {
				t.Fatalf("seed %d: %+v does not mend the game as Apply says", seed, fix)
			}
			for _, earlier := range list[:i] {
				if earlier.Likelihood < fix.Likelihood || earlier.Entry == fix.Entry && earlier.Event == fix.Event {
					t.Fatalf("seed %d: %+v comes before %+v", seed, earlier, fix)
				}
			}
			total += fix.Likelihood
			corrected[fix.Event.Kind] = true
		}
		if math.Abs(total-1) > 1e-9 {
			t.Fatalf("seed %d: likelihoods add up to %v", seed, total)
		}
	}
	for _, kind := range []clue.Kind{
		clue.Suggestion, clue.Accusation, clue.Hand, clue.Has, clue.Lacks, clue.OneOf, clue.Shown,
	} {
		if !corrected[kind] {
			t.Errorf("no %s was corrected", kind)
		}
	}
}

func TestFileEventStandsOrFallsWhole(t *testing.T) {
	v := must(clue.ReadFile([]byte(`{"format": 1, "edition": "classic",
		"players": [{"name": "Ann"}, {"name": "Bo"}, {"name": "Cy"}], "events": [
		{"type": "suggestion", "player": "Ann", "cards": ["Plum", "Rope", "Hall"], "passes": [], "shows": [{"player": "Bo", "card": "Rope"}]},
		{"type": "suggestion", "player": "Bo", "cards": ["Green", "Knife", "Study"], "passes": [], "shows": [{"player": "Cy"}]},
		{"type": "suggestion", "player": "Ann", "cards": ["White", "Rope", "Lounge"], "passes": ["Bo"], "shows": [{"player": "Cy"}]}]}`))).View()
	c := must(Find(t.Context(), uncached, v))
	if !slices.Equal(c.Entries, []clue.EntryID{1, 3}) {
		t.Fatalf("got %v", c)
	}
	otherCards := 0
	for _, fix := range must(Corrections(t.Context(), uncached, v, c)) {
		if !consistent(t, fix.Apply(v)) {
			t.Errorf("%+v does not fit", fix)
		}
		if fix.Event == v.Entries[0].Event {
			otherCards++
		}
	}
	if otherCards != 2 {
		t.Errorf("%d other shown cards offered, want 2", otherCards)
	}
}

func TestTooLargeToCountIsStillRanked(t *testing.T) {
	p := solvertest.Play(rand.New(rand.NewPCG(1, 4)),
		solvertest.Setup(solvertest.Deck(20, 20, 24), 10, clue.FirstAnswers), 40)
	turn := p.View(clue.Nobody).Entries[0].Event
	must(p.Game.Record(clue.Event{Kind: clue.Lacks, Holder: turn.Shows.First(), Cards: turn.Cards}))
	v := p.View(clue.Nobody)
	list := must(Corrections(t.Context(), uncached, v, must(Find(t.Context(), uncached, v))))
	if len(list) == 0 || list[0].Void || !consistent(t, list[0].Apply(v)) {
		t.Errorf("got %v", list)
	}
}
