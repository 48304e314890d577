package conflict

import (
	"flag"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"cluebot/clue"
	"cluebot/solver"
	"cluebot/solver/solvertest"
)

var (
	games     = flag.Int("games", 150, "games with a planted slip to measure")
	firstSeed = flag.Uint64("seed", 0, "seed of the first game")
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func consistent(tb testing.TB, v clue.View) bool {
	_, found, err := solver.Witness(tb.Context(), v)
	if err != nil {
		tb.Fatal(err)
	}
	return found
}

func classic(players int) clue.Setup {
	return solvertest.Counted(solvertest.Setup(solvertest.Deck(6, 6, 9), players, clue.FirstAnswers))
}

// A slip is a view with one turn recorded wrongly, and that turn as it was played.
type slip struct {
	view  clue.View
	truth clue.Entry
	kind  string
}

// plant misrecords a turn of a true view. A shown card is filed under the
// recorded shower, and is lost if nobody is recorded as showing.
func plant(rng *rand.Rand, v clue.View, id clue.EntryID) slip {
	truth, _ := v.Entry(id)
	s, wrong, shown := slip{truth: truth}, truth.Event, shownCards(v, id)
	if v.Rule == clue.AllAnswer || rng.IntN(2) == 0 {
		unseen := wrong.Cards
		for _, e := range shown {
			unseen &^= e.Cards
		}
		if unseen != 0 {
			out := solvertest.Pick(rng, unseen)
			wrong.Cards ^= out.Set() | solvertest.Pick(rng, v.Deck.Groups()[v.Deck.CategoryOf(out)]&^out.Set()).Set()
		}
		s.kind = "wrong card"
	} else {
		for wrong.Shows == truth.Shows {
			wrong.Shows = clue.Holder(rng.IntN(len(v.Players))).Set() &^ wrong.Holder.Set()
		}
		wrong.Passes = v.Passes(wrong.Holder, wrong.Shows)
		s.kind = "wrong shower"
		if wrong.Shows == 0 {
			s.kind, shown = "wrongly nobody", nil
		}
		for i := range shown {
			shown[i].Holder = wrong.Shows.First()
		}
	}
	s.view = Correction{Entry: id, Event: wrong, Shown: shown}.Apply(v)
	s.view.History = s.view.Entries
	return s
}

// overlook has a turn's shower pass instead, so that the next player who can answers.
// The viewer never overlooks, and notes the card if it is theirs to see.
func overlook(rng *rand.Rand, v clue.View, deal clue.Deal, id clue.EntryID) slip {
	played, _ := v.Entry(id)
	if played.Shows == 0 || played.Shows.Has(v.Viewer) {
		return slip{view: v}
	}
	turn := played.Event
	turn.Shows = 0
	var shown []clue.Entry
	for seat := range v.After(turn.Holder) {
		if held := deal[seat] & turn.Cards; held != 0 && !played.Shows.Has(seat) {
			turn.Shows = seat.Set()
			if v.Viewer == seat || v.Viewer == turn.Holder {
				card := clue.Event{Kind: clue.Shown, Holder: seat, Cards: solvertest.Pick(rng, held).Set()}
				shown = []clue.Entry{{ID: -clue.MaxEntries, Event: card, After: id, Seat: v.Viewer}}
			}
			break
		}
	}
	turn.Passes = v.Passes(turn.Holder, turn.Shows)
	s := slip{view: Correction{Entry: id, Event: turn, Shown: shown}.Apply(v), truth: played, kind: "overlooked"}
	s.view.History, s.truth.Event = s.view.Entries, turn
	s.truth.Passes &^= played.Shows
	return s
}

// noticed plays a classic game with a misrecorded turn, up to the entry at which a player's view stops
// fitting, if it does.
func noticed(tb testing.TB, seed uint64) (slip, bool) {
	return noticedAfter(tb, seed, func(rng *rand.Rand, v clue.View, _ clue.Deal, id clue.EntryID) slip {
		return plant(rng, v, id)
	})
}

func noticedAfter(
	tb testing.TB, seed uint64, mistake func(*rand.Rand, clue.View, clue.Deal, clue.EntryID) slip,
) (slip, bool) {
	rng := rand.New(rand.NewPCG(seed, 1))
	players := 3 + rng.IntN(4)
	p := solvertest.Play(rng, classic(players), 30)
	s := mistake(rng, p.View(clue.Holder(rng.IntN(players))), p.Deal, clue.EntryID(1+rng.IntN(20)))
	all := s.view.Entries
	for n := 1; n <= len(all); n++ {
		if n < len(all) && all[n].Kind == clue.Shown {
			continue // A turn and its card arrive together.
		}
		s.view.Entries, s.view.History = all[:n], all[:n]
		if !consistent(tb, s.view) {
			return s, true
		}
	}
	return s, false
}

func checkMinimal(t *testing.T, v clue.View, c Conflict) {
	t.Helper()
	only := func(dropped clue.EntryID) clue.View {
		return v.With(slices.DeleteFunc(slices.Clone(v.Entries), func(e clue.Entry) bool {
			return e.ID == dropped || !slices.Contains(c.Entries, e.ID)
		}))
	}
	if !c.Minimal || consistent(t, only(0)) {
		t.Fatalf("%v is no minimal conflict", c)
	}
	for _, id := range c.Entries {
		if !consistent(t, only(id)) {
			t.Fatalf("%v does not need %v", c, id)
		}
	}
}

func TestPlantedSlips(t *testing.T) {
	within := rankTruth(t, noticed)
	if *games >= 2000 && (within(3) < 73 || within(5) < 83) {
		t.Error("want 73% in the top 3 and 83% in the top 5")
	}
}

func TestPlantedOverlookedCards(t *testing.T) {
	within := rankTruth(t, func(tb testing.TB, seed uint64) (slip, bool) { return noticedAfter(tb, seed, overlook) })
	if within(5) < 75 {
		t.Error("want 75% in the top 5")
	}
}

// rankTruth logs where the true correction ranks, and returns the percentage of games in which it is among the first n.
func rankTruth(t *testing.T, noticed func(testing.TB, uint64) (slip, bool)) func(n int) float64 {
	places, entries, seed := map[string][]int{}, 0, *firstSeed
	for ; len(places["all"]) < *games; seed++ {
		s, ok := noticed(t, seed)
		if !ok {
			continue
		}
		c := must(Find(t.Context(), uncached, s.view))
		checkMinimal(t, s.view, c)
		place := slices.IndexFunc(must(Corrections(t.Context(), uncached, s.view, c)), func(c Correction) bool {
			return c.Entry == s.truth.ID && c.Event == s.truth.Event
		})
		if place < 0 {
			t.Fatalf("seed %d: the true correction is not listed", seed)
		}
		entries += len(c.Entries)
		places["all"], places[s.kind] = append(places["all"], place), append(places[s.kind], place)
	}
	within := func(kind string, n int) float64 {
		hits := slices.DeleteFunc(slices.Clone(places[kind]), func(place int) bool { return place >= n })
		return 100 * float64(len(hits)) / float64(len(places[kind]))
	}
	t.Logf("%d games played, %.2f entries a conflict", seed-*firstSeed, float64(entries)/float64(*games))
	for _, kind := range slices.Sorted(maps.Keys(places)) {
		t.Logf("%-14s %4d games: first %.1f%%, top 3 %.1f%%, top 5 %.1f%%", kind,
			len(places[kind]), within(kind, 1), within(kind, 3), within(kind, 5))
	}
	return func(n int) float64 { return within("all", n) }
}
