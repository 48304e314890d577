package race

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"testing"

	"cluebot/clue"
	"cluebot/clue/mansion"
	"cluebot/internal/pool"
	"cluebot/internal/seeded"
	"cluebot/reasoning/odds"
	"cluebot/reasoning/rivals"
	"cluebot/solver"
	"cluebot/solver/solvertest"
)

var uncached = odds.NewService(0)

func with(v clue.View, id clue.EntryID, e clue.Event) clue.View {
	return v.With(append(v.Entries[:len(v.Entries):len(v.Entries)], clue.Entry{ID: id, Event: e}))
}

func TestAnyNumberOfWorkersGivesOneResult(t *testing.T) {
	v := solvertest.Play(seeded.Seed(1).Rand(), classic(4), 6).View(2)
	want := run(t, v, Options{Playouts: 205, Seed: 3})
	for _, workers := range []int{1, 5} {
		last := 0
		got, err := Run(pool.New(workers).Context(t.Context(), "a"), uncached,
			v, Options{Playouts: 205, Seed: 3, Progress: func(done, total int) {
				if done <= last || total != 205 {
					t.Errorf("progress %d of %d after %d", done, total, last)
				}
				last = done
			}})
		if err != nil || last != 205 || !reflect.DeepEqual(got, want) {
			t.Errorf("%d workers: %+v, %v, progress %d; want %+v", workers, got, err, last, want)
		}
	}
}

func TestEveryKindOfGameEnds(t *testing.T) {
	for seed := range seeded.Seed(60) {
		rng := seed.Rand()
		p := solvertest.Play(rng, variedSetup(rng), rng.IntN(8))
		p.Accuse(rng, 1)
		v := p.View([]clue.Holder{0, 1, clue.Nobody}[seed%3])
		r, sum := run(t, v, Options{Playouts: 100, Seed: seed}), 0.0
		for seat, win := range r.Wins {
			sum += win.Value
			if (win.Value == 0) != v.Eliminated().Has(clue.Holder(seat)) || win.Value >= 1 {
				t.Errorf("seed %d: seat %d has chance %v", seed, seat, win)
			}
		}
		if math.Abs(sum-1) > 0.03 || r.Unfinished != 0 || r.Low < 1 || r.High < r.Low {
			t.Errorf("seed %d: %+v", seed, r)
		}
	}
}

func TestPrivateKnowledgeIsTheViewersAlone(t *testing.T) {
	p := solvertest.Play(seeded.Seed(2).Rand(), classic(4), 0)
	v := with(p.View(2), -9, clue.Event{Kind: clue.Has, Holder: clue.Envelope, Cards: p.Deal[clue.Envelope]})
	// Only a lucky guess in the two turns before can beat the viewer.
	if r := run(t, v, Options{Playouts: 400}); r.Wins[2].Value < 0.9 || r.Low != 3 || r.High != 3 {
		t.Errorf("%+v", r)
	}
}

func TestAskerKnowsTheCardThatTheViewerShowed(t *testing.T) {
	p := solvertest.Play(seeded.Seed(3).Rand(), classic(3), 20)
	v, choices := p.View(0), 0
	game := &playout{start: newStart(v, mansion.Board{})}
	reading, err := rivals.Read(t.Context(), uncached, v, rivals.Options{Deals: 20})
	if err != nil {
		t.Fatal(err)
	}
	for _, world := range reading.Worlds(20) {
		game.seat(&world, 1)
		for seat := range v.After(0) {
			if got := game.seen[seat] & p.Deal[0]; got != v.SeenBy(seat) {
				t.Fatalf("seat %d has seen %b, want %b", seat, got, v.SeenBy(seat))
			}
		}
	}
	for _, e := range v.Entries {
		if e.Shows.Has(0) && (e.Cards&p.Deal[0]).Len() > 1 {
			choices++
		}
	}
	if choices == 0 {
		t.Error("the viewer never had a choice of cards")
	}
}

func TestTurnCap(t *testing.T) {
	p := solvertest.Play(seeded.Seed(4).Rand(), classic(4), 0)
	v := p.View(clue.Nobody)
	game := &playout{start: newStart(v, mansion.Board{})}
	game.seat(&rivals.World{Deal: p.Deal}, 2) // a first guess that is not lucky
	r := summarize(v, []outcome{game.play(1), {winner: 1, turns: 9}})
	if r.Unfinished != 0.5 || r.Turns.Value != 9 {
		t.Errorf("%+v", r)
	}
}

func TestGamesWithNothingToPlay(t *testing.T) {
	p := solvertest.Play(seeded.Seed(5).Rand(), classic(2), 0)
	v := p.View(0)
	won := with(v, 1, clue.Event{Kind: clue.Accusation, Holder: 1, Cards: p.Deal[clue.Envelope], Correct: true})
	if r := run(t, won, Options{}); !r.Over || r.Wins[0].Value != 0 || r.Wins[1].Value != 1 {
		t.Errorf("won: %+v", r)
	}
	rng := seeded.Seed(6).Rand()
	p.Accuse(rng, 0)
	p.Accuse(rng, 1)
	if r := run(t, p.View(0), Options{}); !r.Over || r.Wins[0].Value+r.Wins[1].Value != 0 {
		t.Errorf("everyone out: %+v", r)
	}
	impossible := with(v, 1, clue.Event{Kind: clue.Has, Holder: 1, Cards: p.Deal[0]})
	if _, err := Run(t.Context(), uncached, impossible, Options{}); !errors.Is(err, solver.ErrContradiction) {
		t.Errorf("contradiction: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := Run(ctx, uncached, v,
		Options{Progress: func(int, int) { cancel() }}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
}

func TestPlayoutsGiveTwoPoints(t *testing.T) {
	for hits := range Playouts + 1 {
		if e := share(hits, Playouts); e.Margin > 0.02 || e.Margin <= 0 || e.Value <= 0 || e.Value >= 1 {
			t.Fatalf("%d wins: %+v", hits, e)
		}
	}
}

func TestTheRaceStartsWithTheViewsNextPlayer(t *testing.T) {
	// With two seats' hands told to all, everybody knows the envelope, and the first to play wins.
	p := solvertest.Play(seeded.Seed(1).Rand(), classic(2), 0)
	var hands []clue.Entry
	for seat := range clue.Holder(2) {
		hands = append(hands, clue.Entry{ID: 1, Event: clue.Event{Kind: clue.Hand, Holder: seat, Cards: p.Deal[seat]}})
	}
	for seat := range clue.Holder(2) {
		if r := run(t, p.View(clue.Nobody).With(hands).WithNextPlayer(seat),
			Options{Playouts: 40}); r.Wins[seat].Value < 0.9 {
			t.Errorf("seat %d plays next, and the chances are %v", seat, r.Wins)
		}
	}
}

func TestDangerComesFromWhoeverKnows(t *testing.T) {
	p := solvertest.Play(seeded.Seed(1).Rand(), classic(4), 0)
	world := rivals.World{Deal: p.Deal}
	if got, err := Danger(t.Context(), p.View(0), mansion.Board{},
		slices.Repeat([]rivals.World{world}, 100), 1); err != nil || got.Next > 0.1 {
		t.Errorf("before the first turn: %+v, %v", got, err)
	}
	world.Seen[2] = p.Deal[0] | p.Deal[1] | p.Deal[3]
	if got, err := Danger(t.Context(), p.View(0), mansion.Board{},
		slices.Repeat([]rivals.World{world}, 100), 1); err != nil || got.Next != 1 || got.From != 2 {
		t.Errorf("when seat 2 has seen every hand: %+v, %v", got, err)
	}
}
