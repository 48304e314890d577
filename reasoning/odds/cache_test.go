package odds

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"cluebot/clue"
	"cluebot/montecarlo"
	"cluebot/solver"
	"cluebot/solver/solvertest"
)

func TestCacheKeepsTheRecent(t *testing.T) {
	c, p := newCache(2), small()
	table := func(seat clue.Holder) *solver.Table { return must(c.report(t.Context(), p.View(seat), 0)).Table }
	first, second := table(0), table(1)
	table(0)
	table(2)
	if table(0) != first {
		t.Error("a recent report was computed again")
	}
	if again := table(1); again == second || *again != *second || c.recent.Len() != 2 {
		t.Error("the oldest report was not dropped and computed anew")
	}
}

func TestKeysTellViewsApart(t *testing.T) {
	counted, faceDown := stating(), stating()
	counted.Setup = solvertest.Counted(counted.Setup)
	faceDown.FaceDown = 2
	seen := map[key]int{keyOf(stating(), 1): -1}
	for i, v := range []clue.View{
		stating(), counted, faceDown,
		play(solvertest.Deck(6, 9, 6), 4, 0).View(clue.Nobody),
		play(solvertest.Deck(6, 6, 9), 3, 0).View(clue.Nobody),
		stating(clue.Event{Kind: clue.Lacks, Cards: 3}),
		stating(clue.Event{Kind: clue.OneOf, Cards: 3}),
		stating(clue.Event{Kind: clue.OneOf, Cards: 5}),
		stating(clue.Event{Kind: clue.OneOf, Holder: 1, Cards: 3}),
		stating(clue.Event{Kind: clue.Accusation, Cards: 1 | 1<<6 | 1<<12}),
	} {
		if earlier, ok := seen[keyOf(v, 0)]; ok {
			t.Errorf("views %d and %d share a key", earlier, i)
		}
		seen[keyOf(v, 0)] = i
	}
}

func TestAGuessAtAPrivateViewIsNotAnsweredFromItsReport(t *testing.T) {
	own := small().View(0)
	guess := own
	guess.Players = slices.Clone(own.Players)
	guess.Players[0].User = "someone else"
	if keyOf(own, 0) == keyOf(guess, 0) {
		t.Error("two users' private views share a key")
	}
}

func TestWaitersShareOneReportAndOutliveItsAsker(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, v, finish := newCache(4), small().View(0), make(chan struct{})
		var runs, answered, cancelled atomic.Int32
		c.workOut = func(ctx context.Context, v clue.View, n int) (Report, error) {
			runs.Add(1)
			select {
			case <-finish:
			case <-ctx.Done():
			}
			return workOut(ctx, v, n)
		}
		impatient, cancel := context.WithCancel(t.Context())
		for _, ctx := range []context.Context{impatient, impatient, t.Context(), t.Context(), t.Context()} {
			go func() {
				if r, err := c.report(ctx, v, 0); errors.Is(err, context.Canceled) {
					cancelled.Add(1)
				} else if err == nil && r.Consistent {
					answered.Add(1)
				}
			}()
			synctest.Wait()
		}
		cancel()
		synctest.Wait()
		close(finish)
		synctest.Wait()
		if runs.Load() != 2 || answered.Load() != 3 || cancelled.Load() != 2 {
			t.Errorf("%d runs, %d answered, %d cancelled", runs.Load(), answered.Load(), cancelled.Load())
		}
	})
}

func TestOnlyLiveViewsAreCached(t *testing.T) {
	s, p := NewService(1), small()
	live := func(s *Service) *solver.Table { return must(s.Odds(t.Context(), Query{View: p.View(0)})).Table }
	first := live(s)
	s.Glance(t.Context(), p.View(1))
	s.Contradicts(t.Context(), p.View(1))
	must(s.Odds(t.Context(), Query{View: p.View(2), Transient: true}))
	if !must(s.Odds(t.Context(), Query{View: p.View(0), Sample: &montecarlo.Options{Deals: 100}})).Sampled {
		t.Error("the cache answered a request for a sample")
	}
	if live(s) != first {
		t.Error("bulk work pushed a live report out")
	}
	if earlier := live(uncached); live(uncached) == earlier {
		t.Error("a service without a cache kept a report")
	}
}

func TestAPanicIsAnErrorAndIsNotKept(t *testing.T) {
	m := newMemo[int](1)
	if _, err := m.get(t.Context(), key{}, func() (int, error) { panic("oops") }); err == nil {
		t.Error("a panic gave no error")
	}
	if n, err := m.get(t.Context(), key{}, func() (int, error) { return 7, nil }); n != 7 || err != nil {
		t.Errorf("afterwards: %d, %v", n, err)
	}
}
