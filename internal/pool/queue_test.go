package pool

import (
	"context"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// start begins a second of heavy work, and returns once that runs or waits.
func start(t *testing.T, jobs *sync.WaitGroup, p *Pool, q Queue, owner string, begun func()) {
	jobs.Go(func() {
		err := Heavy(p.Context(t.Context(), owner), q, func(context.Context) error {
			begun()
			time.Sleep(time.Second)
			return nil
		})
		if err != nil {
			t.Error(err)
		}
	})
	synctest.Wait()
}

func TestOwnersTakeTurnsAtTheOnlyPlace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, order, began := New(2), "", time.Now()
		var jobs sync.WaitGroup
		for _, owner := range strings.Split("aaaabbc", "") {
			start(t, &jobs, p, LargeDecks, owner, func() { order += owner })
		}
		jobs.Wait()
		if order != "abcabaa" || time.Since(began) != 7*time.Second || !p.isIdle() {
			t.Errorf("served %s in %v", order, time.Since(began))
		}
	})
}

func TestOneOwnerLeavesPlacesAndOtherQueuesFree(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, began := New(2), time.Now()
		atOnce := func() {
			if waited := time.Since(began); waited != 0 {
				t.Errorf("waited %v", waited)
			}
		}
		var jobs sync.WaitGroup
		for range 5 {
			start(t, &jobs, p, Simulations, "greedy", func() {})
			start(t, &jobs, p, LargeDecks, "greedy", func() {})
		}
		start(t, &jobs, p, Simulations, "other", atOnce)
		start(t, &jobs, p, OrdinaryDecks, "other", atOnce)
		jobs.Wait()
	})
}

// twentyChunks times 20 chunks of 10 ms.
func twentyChunks(ctx context.Context, t *testing.T) time.Duration {
	began := time.Now()
	err := Each(ctx, 20, func(int) error {
		time.Sleep(10 * time.Millisecond)
		return nil
	})
	if err != nil {
		t.Error(err)
	}
	return time.Since(began)
}

func TestHeavyWorkLeavesACore(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx := New(2).Context(t.Context(), "a")
		var heavy time.Duration
		err := Heavy(ctx, Simulations, func(ctx context.Context) error {
			heavy = twentyChunks(ctx, t)
			return nil
		})
		usual := twentyChunks(ctx, t)
		if err != nil || heavy != 200*time.Millisecond || usual != 100*time.Millisecond {
			t.Errorf("heavy chunks took %v, and others %v: %v", heavy, usual, err)
		}
	})
}
