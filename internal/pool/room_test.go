package pool

import (
	"context"
	"errors"
	"maps"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

func heavyJob(ctx context.Context, p *Pool, tenant string) context.Context {
	ctx = p.Context(ctx, tenant)
	ExpectHeavy(ctx)
	return ctx
}

func TestARoomHoldsFewAndTenantsTakeTurns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, began := New(2), time.Now()
		var mu sync.Mutex
		var jobs sync.WaitGroup
		entered := map[string]int{}
		for _, name := range []string{"a1", "a2", "a3", "b1", "b2", "c1", "d1"} {
			jobs.Go(func() {
				leave, err := Enter(heavyJob(t.Context(), p, name[:1]), Samples)
				if err != nil {
					t.Error(err)
					return
				}
				defer leave()
				mu.Lock()
				entered[name] = int(time.Since(began) / time.Second)
				mu.Unlock()
				time.Sleep(time.Second)
			})
			synctest.Wait()
		}
		want := map[string]int{"a1": 0, "b1": 0, "c1": 1, "d1": 1, "a2": 2, "b2": 2, "a3": 3}
		jobs.Wait()
		if !maps.Equal(entered, want) || !p.isIdle() {
			t.Errorf("entered in seconds %v, and left behind %+v", entered, p)
		}
	})
}

func TestAFullRoomStopsOnlyHeavyJobsThatWantIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := New(1)
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		var leaves []func()
		enter := func(ctx context.Context, room Room) {
			leave, err := Enter(ctx, room)
			if err != nil {
				t.Fatal(err)
			}
			leaves = append(leaves, leave)
		}
		enter(heavyJob(ctx, p, "a"), Simulations)
		enter(heavyJob(ctx, p, "b"), Simulations)
		enter(heavyJob(ctx, p, "a"), Samples)
		enter(p.Context(ctx, "light"), Simulations)
		if _, err := Enter(heavyJob(ctx, p, "c"), Simulations); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("a third simulation got %v", err)
		}
		for _, leave := range leaves {
			leave()
		}
		if !p.isIdle() {
			t.Errorf("left behind %+v", p)
		}
	})
}
