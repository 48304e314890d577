package advisor

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"testing"

	"cluebot/clue"
	"cluebot/internal/pool"
	"cluebot/internal/seeded"
	"cluebot/reasoning/odds"
	"cluebot/solver"
	"cluebot/solver/solvertest"
)

var uncached = odds.NewService(0)

func play(seed, seats, turns int, rule clue.Rule, sizes ...int) solvertest.Position {
	return solvertest.Play(seeded.Seed(seed).Rand(), solvertest.Setup(solvertest.Deck(sizes...), seats, rule), turns)
}

func with(v clue.View, events ...clue.Event) clue.View {
	v.Entries = slices.Clone(v.Entries)
	for _, e := range events {
		v.Entries = append(v.Entries, clue.Entry{ID: clue.EntryID(len(v.Entries) + 1), Event: e})
	}
	v.History = v.Entries
	return v
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func set(cards ...clue.Card) (s clue.CardSet) {
	for _, card := range cards {
		s |= card.Set()
	}
	return s
}

func TestAdviceIsWellFormedForAnyGame(t *testing.T) {
	faceDown := solvertest.Setup(solvertest.Deck(6, 6, 9), 2, clue.FirstAnswers)
	faceDown.FaceDown = 4
	out := play(1, 4, 6, clue.FirstAnswers, 6, 6, 9)
	out.Accuse(seeded.Seed(1).Rand(), 0)
	handless := play(2, 5, 6, clue.FirstAnswers, 6, 6, 9).View(clue.Nobody)
	handless.Viewer = 3
	for name, v := range map[string]clue.View{
		"two categories": play(1, 3, 2, clue.FirstAnswers, 4, 5).View(1),
		"all answer":     play(1, 5, 3, clue.AllAnswer, 6, 6, 9).View(4),
		"largest deck":   play(1, clue.MaxSeats, 0, clue.FirstAnswers, 20, 20, 20, 2, 2).View(2),
		"face down":      solvertest.Play(seeded.Seed(1).Rand(), faceDown, 4).View(0),
		"eliminated":     out.View(0),
		"no hand":        handless,
	} {
		t.Run(name, func(t *testing.T) {
			rooms := v.Deck.Rooms()
			advice := must(Advise(t.Context(), uncached, v, Options{}))
			var named clue.CardSet
			for _, s := range advice.Suggestions {
				named |= s.Cards & rooms
				if err := v.CheckEvent(clue.Event{
					Kind: clue.Suggestion, Holder: v.Viewer, Cards: s.Cards,
				}); err != nil {
					t.Error(err)
				}
			}
			if named != rooms || len(advice.Suggestions) != rooms.Len() ||
				!slices.IsSortedFunc(advice.Suggestions, bestFirst) {
				t.Errorf("want the best of each room in order, got %+v", advice.Suggestions)
			}
			if best := advice.Suggestions[0]; !(best.Bits > 0 && best.Score > 0) {
				t.Errorf("the best suggestion is worthless: %+v", best)
			}
		})
	}
}

func TestOneRoomAgreesWithEveryRoom(t *testing.T) {
	v := play(3, 4, 5, clue.FirstAnswers, 6, 6, 9).View(1)
	for _, best := range must(Advise(t.Context(), uncached, v, Options{Seed: 9})).Suggestions[:3] {
		room := best.Cards & v.Deck.Groups()[2]
		got := must(Advise(t.Context(), uncached, v, Options{Room: room, Seed: 9})).Suggestions
		if len(got) != 5 || got[0] != best ||
			slices.ContainsFunc(got, func(s Suggestion) bool { return s.Cards&room == 0 }) {
			t.Errorf("want five in the room, led by %+v; got %+v", best, got)
		}
	}
}

func TestAdviceDependsOnViewAndSeedAlone(t *testing.T) {
	v := play(4, 4, 9, clue.FirstAnswers, 6, 6, 9).View(0)
	advise := func(workers int, seed seeded.Seed) Advice {
		return must(Advise(pool.New(workers).Context(t.Context(), ""), uncached, v, Options{Seed: seed}))
	}
	if !reflect.DeepEqual(advise(1, 5), advise(4, 5)) {
		t.Error("the number of workers changed the advice")
	}
	if reflect.DeepEqual(advise(1, 5), advise(1, 6)) {
		t.Error("the seed is ignored")
	}
}

func TestRefusals(t *testing.T) {
	p := play(1, 3, 2, clue.FirstAnswers, 6, 6, 9)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, c := range []struct {
		ctx  context.Context
		view clue.View
		room clue.CardSet
		want error
	}{
		{
			t.Context(), with(p.View(0), clue.Event{Kind: clue.Has, Holder: 1, Cards: p.Deal[0]}),
			0, solver.ErrContradiction,
		},
		{t.Context(), p.View(clue.Nobody), 0, errNoSeat},
		{t.Context(), p.View(0), set(0), errNoRoom},
		{t.Context(), p.View(0), set(19, 20), errNoRoom},
		{cancelled, p.View(0), 0, context.Canceled},
	} {
		if _, err := Advise(c.ctx, uncached, c.view, Options{Room: c.room}); !errors.Is(err, c.want) {
			t.Errorf("got %v, want %v", err, c.want)
		}
	}
}

func TestVerdictsMatchBruteForce(t *testing.T) {
	certain, gambles := 0, 0
	for seed := range 60 {
		v := play(seed, 3, seed%7, clue.FirstAnswers, 3, 3, 3).View(0)
		deals := everyDeal(v)
		for _, after := range []bool{false, true} {
			verdict, right := must(Judge(t.Context(), uncached, v, Options{}, after)), 0
			for _, deal := range deals {
				if deal[clue.Envelope] == verdict.Cards {
					right++
				}
			}
			if want := float64(right) / float64(len(deals)); !near(verdict.Chance, want, 1e-9) ||
				verdict.Certain != (want == 1) {
				t.Fatalf("seed %d: %+v, but the chance is %v", seed, verdict, want)
			}
			switch {
			case verdict.Certain && verdict.Accuse:
				certain++
			case verdict.Certain || verdict.Accuse && !after:
				t.Fatalf("seed %d, after suggesting %v: %+v", seed, after, verdict)
			case verdict.Accuse:
				gambles++
			}
		}
	}
	if certain == 0 || gambles == 0 {
		t.Errorf("%d certain verdicts and %d gambles; want some of each", certain, gambles)
	}
}

func TestGamblesOnlyWhenAnOpponentIsClose(t *testing.T) {
	// The viewer knows the suspect and the weapon, and seat 1 holds whichever of two rooms is not in the envelope.
	empty := clue.View{Setup: solvertest.Setup(solvertest.Deck(6, 6, 9), 3, clue.FirstAnswers)}
	tossUp := with(empty,
		clue.Event{Kind: clue.Hand, Holder: 0, Cards: set(1, 2, 7, 8, 14, 15)},
		clue.Event{Kind: clue.Has, Holder: 1, Cards: set(3, 4, 9, 10, 16)},
		clue.Event{Kind: clue.Has, Holder: 2, Cards: set(5, 11, 17, 18, 19, 20)})
	for i := range tossUp.Entries {
		tossUp.Entries[i].ID *= -1
	}
	accuses := func(seat clue.Holder) clue.Event {
		return clue.Event{Kind: clue.Accusation, Holder: seat, Cards: set(1, 7, 14)}
	}
	unanswered := func(room clue.Card) clue.Event {
		return clue.Event{Kind: clue.Suggestion, Holder: 1, Cards: set(0, 6, room), Passes: 0b101}
	}
	threatened := with(tossUp, unanswered(12), unanswered(13))
	for name, c := range map[string]struct {
		view clue.View
		want bool
	}{
		"nobody close":  {tossUp, false},
		"one close":     {threatened, true},
		"opponents out": {with(threatened, accuses(1), accuses(2)), false},
		"viewer out":    {with(threatened, accuses(0)), false},
	} {
		if got := must(Judge(t.Context(), uncached, c.view, Options{}, true)); got.Accuse != c.want || got.Certain {
			t.Errorf("%s: %+v", name, got)
		}
	}
}

func TestShow(t *testing.T) {
	empty := clue.View{Setup: solvertest.Setup(solvertest.Deck(6, 6, 9), 3, clue.FirstAnswers)}
	v := with(empty, clue.Event{Kind: clue.Hand, Cards: set(0, 1, 6, 7, 12, 13)})
	asks := func(seat clue.Holder, cards ...clue.Card) clue.Event {
		return clue.Event{Kind: clue.Suggestion, Holder: seat, Cards: set(cards...), Shows: 1}
	}
	for _, c := range []struct {
		turns []clue.Event
		want  Choice
	}{
		{[]clue.Event{asks(2, 0, 8, 14)}, Choice{0, OnlyMatch, set(0)}},
		{[]clue.Event{asks(2, 0, 6, 12)}, Choice{12, LeastTelling, set(0, 6, 12)}},
		{[]clue.Event{asks(1, 2, 6, 14), asks(2, 0, 6, 12)}, Choice{6, SeenByOthers, set(0, 6, 12)}},
		{[]clue.Event{asks(1, 2, 6, 14), asks(2, 0, 8, 14), asks(2, 0, 6, 12)}, Choice{0, AlreadySeen, set(0, 6, 12)}},
	} {
		now := with(v, c.turns...)
		if got := must(Show(t.Context(), now, now.Entries[len(now.Entries)-1])); got != c.want {
			t.Errorf("got %+v, want %+v", got, c.want)
		}
	}
	if _, err := Show(t.Context(), empty, clue.Entry{Event: asks(1, 0, 6, 12)}); !errors.Is(err, ErrNoMatch) {
		t.Errorf("with no hand: %v", err)
	}
}

func benchmarkHints(b *testing.B, views []clue.View) {
	var times []float64
	for i := 0; b.Loop(); i++ {
		before := b.Elapsed()
		must(Advise(b.Context(), uncached, views[i%len(views)], Options{}))
		times = append(times, (b.Elapsed()-before).Seconds()*1000)
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2], "median-ms")
	b.ReportMetric(times[len(times)-1], "worst-ms")
}

func BenchmarkHint(b *testing.B) {
	var classic []clue.View
	for i := range 100 {
		classic = append(classic, play(i, 3+i%4, i/4, clue.FirstAnswers, 6, 6, 9).View(0))
	}
	b.Run("classic", func(b *testing.B) { benchmarkHints(b, classic) })
	for _, rule := range []clue.Rule{clue.FirstAnswers, clue.AllAnswer} {
		b.Run(fmt.Sprint("64 cards ", rule), func(b *testing.B) {
			benchmarkHints(b, []clue.View{play(1, 6, 30, rule, 13, 13, 13, 13, 12).View(0)})
		})
	}
}

func TestTheMomentToGamblePassesWithTheNextTurn(t *testing.T) {
	empty := clue.View{Setup: solvertest.Setup(solvertest.Deck(6, 6, 9), 3, clue.FirstAnswers)}
	v := with(empty, clue.Event{Kind: clue.Suggestion, Cards: set(0, 6, 12)})
	for next, want := range []bool{false, true, false} {
		if got := justSuggested(v.WithNextPlayer(clue.Holder(next))); got != want {
			t.Errorf("with seat %d next, got %v", next, got)
		}
	}
}

func TestShowPrefersACardThatEverybodyKnows(t *testing.T) {
	g := must(clue.NewGame(solvertest.Setup(solvertest.Deck(6, 6, 9), 3, clue.FirstAnswers)))
	must(g.Note("Ann", clue.Event{Kind: clue.Hand, Cards: set(0, 1, 6, 7, 12, 13)}, 0))
	must(g.Note("Ann", clue.Event{Kind: clue.Has, Cards: set(0)}, 0))
	must(g.Record(clue.Event{Kind: clue.Has, Cards: set(6)}))
	id := must(g.Record(clue.Event{Kind: clue.Suggestion, Holder: 2, Cards: set(0, 6, 12), Shows: 1}))
	turn, _ := g.View("Ann").Entry(id)
	if got := must(Show(t.Context(), g.View("Ann"), turn)); got != (Choice{6, SeenByAll, set(0, 6, 12)}) {
		t.Errorf("got %+v", got)
	}
}
