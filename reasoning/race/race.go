// Package race estimates who will solve the case first, and how soon, by
// playing sampled deals out to the end, with each rival in the style read from
// their turns so far. It reads one view and nothing else.
package race

import (
	"context"
	"sync"

	"cluebot/clue"
	"cluebot/clue/mansion"
	"cluebot/internal/pool"
	"cluebot/internal/seeded"
	"cluebot/reasoning/odds"
	"cluebot/reasoning/rivals"
)

const (
	// Playouts is enough to know every seat's chance to ±2 points.
	Playouts = 2500
	// TurnCap is the number of turns after which a playout counts as unfinished.
	TurnCap = 300

	chunkSize = 20
	// pilotChunks are played first, to learn how many more the budget allows.
	pilotChunks = 2
	// workBudget counts the holders and clauses that the players of all playouts examine.
	workBudget = 180_000_000
)

// Options steer a race.
type Options struct {
	// Playouts is the most games to play, or [Playouts] if it is not positive.
	// Fewer are played where that many would take too much work.
	Playouts int
	Seed     seeded.Seed
	// Plain is as in [rivals.Options].
	Plain bool
	// Board, if it exists, makes the players walk to their rooms from where they stand.
	Board mansion.Board
	// Progress, if set, hears how many playouts are done. Calls never overlap.
	Progress func(done, total int)
}

// Run plays deals that fit a view to the end, starting with its next player.
// The result depends on the view and the options alone. A view that no deal
// fits gives solver.ErrContradiction. Otherwise a game that is won, or has
// nobody left in play, gives a result that is Over.
//
// Run works in the pool of the context, so a pool task must not call it.
func Run(ctx context.Context, chances *odds.Service, v clue.View, o Options) (Result, error) {
	if o.Playouts <= 0 {
		o.Playouts = Playouts
	}
	end, err := odds.BeginReading(ctx, v)
	if err != nil {
		return Result{}, err
	}
	defer end()
	reading, err := rivals.Read(ctx, chances, v,
		rivals.Options{Seed: o.Seed.Split(0), Deals: 2 * o.Playouts, Plain: o.Plain, Walking: o.Board.Exists()})
	if err != nil {
		return Result{}, err
	}
	if v.Winner() != clue.Nobody || v.Eliminated() == v.Seats() {
		return decided(v), nil
	}
	outcomes, err := playAll(ctx, newStart(v, o.Board), reading.Worlds(o.Playouts), o)
	if err != nil {
		return Result{}, err
	}
	result := summarize(v, outcomes)
	result.Walked = o.Board.Exists()
	return result, nil
}

// playAll fixes the number of playouts early. To stop when the budget ran out would favour some lengths of game.
func playAll(ctx context.Context, s *start, worlds []rivals.World, o Options) ([]outcome, error) {
	outcomes := make([]outcome, len(worlds))
	play := func(from, to int, report func(played int)) error {
		return pool.Each(ctx, (to-from+chunkSize-1)/chunkSize, func(chunk int) error {
			first := from + chunk*chunkSize
			last := min(first+chunkSize, to)
			p := &playout{start: s}
			for i := first; i < last; i++ {
				p.seat(&worlds[i], o.Seed.Split(2).Split(uint64(i)))
				outcomes[i] = p.play(TurnCap)
			}
			report(last - first)
			return ctx.Err()
		})
	}
	pilot := min(pilotChunks*chunkSize, len(worlds))
	if err := play(0, pilot, func(int) {}); err != nil {
		return nil, err
	}
	total := min(affordable(outcomes[:pilot]), len(worlds))
	report := counter(total, o.Progress)
	report(pilot)
	return outcomes[:total], play(pilot, total, report)
}

// affordable returns how many playouts like these fit in the budget.
func affordable(pilot []outcome) int {
	work := 0
	for _, o := range pilot {
		work += o.work
	}
	return max(len(pilot), workBudget/(work/len(pilot)+1))
}

func counter(total int, progress func(done, total int)) func(played int) {
	var mu sync.Mutex
	done := 0
	return func(played int) {
		mu.Lock()
		defer mu.Unlock()
		done += played
		if progress != nil {
			progress(done, total)
		}
	}
}
