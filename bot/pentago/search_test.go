package pentago

import (
	"context"
	"errors"
	"flag"
	"math/rand/v2"
	"testing"
	"time"

	"cluebot/internal/pool"
	"cluebot/internal/seeded"
)

// minimax tries every legal move by the rules alone, and prunes nothing.
func minimax(p Position, depth int, leaves *searcher) Score {
	n := p.node()
	switch outcome := p.Outcome(); {
	case outcome == draw:
		return 0
	case outcome != undecided:
		score := won - Score(cellCount-p.Empty().Len())
		if (outcome == whiteWins) != (p.Mover() == White) {
			return -score
		}
		return score
	case depth == 0 && leaves.playouts > 0:
		return leaves.playOut(n)
	case depth == 0:
		return lineScore(tallyOf(n.mine).planes(), tallyOf(n.theirs).planes())
	}
	best := -infinity
	for _, m := range p.Moves() {
		best = max(best, -minimax(play(p, m), depth-1, leaves))
	}
	return best
}

func search(t testing.TB, workers int, p Position, limits Limits, seed seeded.Seed) Result {
	t.Helper()
	r, err := Search(pool.New(workers).Context(t.Context(), ""), p, limits, seed)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestAlphaBetaAgreesWithMinimax(t *testing.T) {
	rng, rounds := rand.New(rand.NewPCG(2, 2)), 6
	if testing.Short() {
		rounds = 1
	}
	for _, c := range []struct{ marbles, depth, playouts int }{
		{0, 2, 0}, {3, 2, 0}, {12, 2, 0}, {20, 3, 0}, {25, 3, 0}, {31, 4, 0}, {33, 4, 0},
		{2, 1, 4}, {10, 2, 2}, {20, 2, 3}, {26, 3, 1}, {31, 4, 2},
	} {
		for round := range rounds {
			// A position that is won at once tests little, so only the first round has those.
			p, seed := randomPosition(rng, c.marbles), seeded.Seed(rng.Uint64())
			for round > 0 && search(t, 1, p, Limits{Depth: 1}, 0).Score.IsWin() {
				p = randomPosition(rng, c.marbles)
			}
			leaves := &searcher{seed: seed, playouts: c.playouts}
			got, want := search(t, 1+round%3, p, Limits{Depth: c.depth, Playouts: c.playouts},
				seed), minimax(p, c.depth, leaves)
			if ofMove := -minimax(play(p, got.Move), c.depth-1, leaves); got.Score != want || ofMove != want {
				t.Errorf("%+v, %x: got %+v, whose move scores %d, want %d", c, p, got, ofMove, want)
			}
		}
	}
}

func TestEachResultOfAMoveIsSearchedOnce(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for i := range 400 {
		p := randomPosition(rng, i%8)
		want := map[Position]int{}
		for _, m := range p.Moves() {
			want[play(p, m)] = 1
		}
		for _, c := range p.node().candidates(new([twists]turning), nil) {
			want[play(p, c.move())]--
		}
		for child, missed := range want {
			if missed != 0 {
				t.Fatalf("%x leads to %x %d times", p, child, 1-missed)
			}
		}
	}
}

func TestWorkersChangeNothing(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	for _, limits := range []Limits{{Depth: 4}, {Depth: 2, Playouts: 2}, {Nodes: 300_000}} {
		p := randomPosition(rng, 7)
		one := search(t, 1, p, limits, 5)
		for _, workers := range []int{2, 8} {
			if got := search(t, workers, p, limits, 5); got != one {
				t.Errorf("%+v on %d workers gives %+v, and on one %+v", limits, workers, got, one)
			}
		}
		if limits.Nodes > 0 && (one.Nodes > limits.Nodes*101/100 || one.Depth < 2) {
			t.Errorf("%+v gives %+v", limits, one)
		}
	}
}

func TestTheSeedPicksAmongEqualMoves(t *testing.T) {
	openings := map[Position]bool{}
	for seed := range seeded.Seed(40) {
		openings[play(Position{}, search(t, 1, Position{}, Limits{Depth: 2}, seed).Move)] = true
	}
	if len(openings) < 4 {
		t.Errorf("only %d openings, on a board with four equal quadrants", len(openings))
	}
}

func TestADeadlineLeavesAMoveAndCancellingAnError(t *testing.T) {
	if r := search(t, 2, Position{}, Limits{Time: time.Nanosecond}, 1); r.Depth < 1 || r.Depth > 8 {
		t.Errorf("got %+v", r)
	}
	cancelled, cancel := context.WithCancel(t.Context())
	time.AfterFunc(time.Millisecond, cancel)
	if _, err := Search(cancelled, Position{}, Limits{}, 1); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestASearchSharesItsOnlySlot(t *testing.T) {
	p := pool.New(1)
	endless, stop := context.WithCancel(t.Context())
	done := make(chan error)
	go func() {
		_, err := Search(p.Context(endless, "pentago"), Position{}, Limits{}, 1)
		done <- err
	}()
	for range 20 {
		time.Sleep(time.Millisecond)
		if err := pool.Do(p.Context(t.Context(), "clue"), func() error { return nil }); err != nil {
			t.Fatal(err)
		}
	}
	stop()
	if !errors.Is(<-done, context.Canceled) {
		t.Error("the search ended before it was stopped")
	}
}

var (
	matchGames = flag.Int("games", 10, "how many games the top level plays against each opponent")
	matchNodes = flag.Int64("nodes", 1_000_000, "its budget for a move")
)

func TestTheTopLevelBeatsWeakOpponents(t *testing.T) {
	if testing.Short() {
		t.Skip("whole games are slow")
	}
	top, _ := hard.Limits()
	top.Nodes, top.Time = *matchNodes, 0
	match := func(name string, opponent func(Position, seeded.Seed) Move) (points float64, losses int) {
		var results [3]int
		for game := range *matchGames {
			var p Position
			engine, seed := Side(game%2), seeded.Seed(game)
			for ply := uint64(0); p.Outcome() == undecided; ply++ {
				if p.Mover() == engine {
					p = play(p, search(t, 2, p, top, seed.Split(ply)).Move)
				} else {
					p = play(p, opponent(p, seed.Split(ply)))
				}
			}
			switch outcome := p.Outcome(); {
			case outcome == draw:
				results[1]++
			case (outcome == whiteWins) == (engine == White):
				results[0]++
			default:
				results[2]++
			}
		}
		t.Logf("against %s: %d wins, %d draws, %d losses", name, results[0], results[1], results[2])
		return (float64(results[0]) + float64(results[1])/2) / float64(*matchGames), results[2]
	}
	if _, losses := match("random play", func(p Position, seed seeded.Seed) Move {
		moves := p.Moves()
		return moves[seed.Rand().IntN(len(moves))]
	}); losses > 0 {
		t.Error("it lost to random play")
	}
	if points, _ := match("one ply with two playouts", func(p Position, seed seeded.Seed) Move {
		return search(t, 1, p, Limits{Depth: 1, Playouts: 2}, seed).Move
	}); points < 0.9 {
		t.Errorf("it scored %.1f%%", 100*points)
	}
}
