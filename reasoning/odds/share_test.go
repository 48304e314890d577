package odds

import (
	"context"
	"fmt"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"cluebot/clue"
	"cluebot/internal/pool"
	"cluebot/montecarlo"
	"cluebot/solver/solvertest"
)

func TestOneLargeSampleIsUnderWayOnTwoCores(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, v, resume := pool.New(2), largeGame(5).View(0), make(chan struct{})
		var begun atomic.Int32
		// A sample that stops to report holds its memory, but no slot.
		o := montecarlo.Options{Deals: 100, Progress: func(int, int) { begun.Add(1); <-resume }}
		var jobs sync.WaitGroup
		for i := range 5 {
			jobs.Go(func() {
				ctx := p.Context(t.Context(), strconv.Itoa(i))
				if _, err := uncached.Odds(ctx, Query{View: v, Sample: &o}); err != nil {
					t.Error(err)
				}
			})
		}
		synctest.Wait()
		atOnce := begun.Load()
		close(resume)
		jobs.Wait()
		if atOnce != 1 || begun.Load() != 5 {
			t.Errorf("%d samples at once, and %d in all", atOnce, begun.Load())
		}
	})
}

func TestClassicOddsWaitForNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, stop := context.WithTimeout(pool.New(1).Context(t.Context(), "a"), time.Second)
		defer stop()
		must(pool.Enter(ctx, pool.OrdinaryDecks))
		err := pool.Do(ctx, func() error { // holds the only slot
			for players := 3; players <= 6; players++ {
				for turns := 0; turns <= 36; turns += 3 {
					game := play(solvertest.Deck(6, 6, 9), players, turns)
					for _, viewer := range []clue.Holder{0, clue.Nobody} {
						if _, err := uncached.Odds(ctx, Query{View: game.View(viewer), Solutions: 3}); err != nil {
							return fmt.Errorf("%d players, %d turns: %w", players, turns, err)
						}
					}
				}
			}
			return nil
		})
		if err != nil {
			t.Error(err)
		}
	})
}

// The clock is false, and moves only while the view waits for a slot.
func TestA64CardViewIsNotStarvedByLightWork(t *testing.T) {
	v := play(solvertest.Deck(13, 13, 13, 13, 12), 10, 60).View(clue.Nobody)
	synctest.Test(t, func(t *testing.T) {
		p := pool.New(2)
		busy, stop := context.WithTimeout(t.Context(), time.Minute)
		var tables sync.WaitGroup
		for i := range 20 {
			tables.Go(func() {
				ctx := p.Context(busy, strconv.Itoa(i))
				for ctx.Err() == nil {
					_ = pool.Do(ctx, func() error {
						time.Sleep(time.Millisecond)
						return nil
					})
				}
			})
		}
		synctest.Wait()
		report, err := uncached.Odds(p.Context(busy, "large"), Query{View: v})
		stop()
		tables.Wait()
		if err != nil || !report.Sampled {
			t.Errorf("no sample came while the slots were always wanted: %v", err)
		}
	})
}
