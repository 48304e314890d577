package pool

import (
	"context"
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// occupy takes a slot until the returned function is called.
func occupy(t *testing.T, p *Pool) (release func()) {
	done := make(chan struct{})
	go func() { _ = Do(p.Context(t.Context(), "first"), func() error { <-done; return nil }) }()
	synctest.Wait()
	return func() { close(done); synctest.Wait() }
}

func (p *Pool) isIdle() bool {
	for _, l := range append(p.lines[:], p.rooms[:]...) {
		if l.running != 0 || len(l.busy)+len(l.turns)+len(l.waiting) != 0 {
			return false
		}
	}
	return p.bulk == 0 && p.berths == [sizes]int{}
}

func TestTenantsTakeTurns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, order := New(1), ""
		release := occupy(t, p)
		for _, tenant := range strings.Split("aaaabbc", "") {
			go func() { _ = Do(p.Context(t.Context(), tenant), func() error { order += tenant; return nil }) }()
			synctest.Wait()
		}
		release()
		if order != "abcabaa" {
			t.Errorf("served %s", order)
		}
	})
}

func TestAHugeJobDelaysAnotherTenantByOneChunk(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, finish := New(2), make(chan struct{})
		var begun, served atomic.Int32
		go func() {
			_ = Each(p.Context(t.Context(), "huge"), 1000, func(int) error { begun.Add(1); <-finish; return nil })
		}()
		synctest.Wait()
		go func() { _ = Do(p.Context(t.Context(), "small"), func() error { served.Add(1); return nil }) }()
		synctest.Wait()
		if begun.Load() != 2 || served.Load() != 0 {
			t.Errorf("two slots run %d chunks and %d other tasks", begun.Load(), served.Load())
		}
		finish <- struct{}{}
		synctest.Wait()
		if served.Load() != 1 {
			t.Error("the small task still waits after a chunk has ended")
		}
		close(finish)
	})
}

func TestEachRunsEveryChunkOnce(t *testing.T) {
	for _, ctx := range []context.Context{t.Context(), New(3).Context(t.Context(), "a")} {
		var runs [100]int
		if err := Each(ctx, len(runs), func(i int) error { runs[i]++; return nil }); err != nil {
			t.Fatal(err)
		}
		for i, n := range runs {
			if n != 1 {
				t.Errorf("chunk %d ran %d times", i, n)
			}
		}
	}
}

func TestAnErrorStopsTheRest(t *testing.T) {
	broken, ran := errors.New("broken"), 0
	err := Each(New(1).Context(t.Context(), "a"), 100, func(int) error { ran++; return broken })
	if !errors.Is(err, broken) || ran != 1 {
		t.Errorf("got %v after %d chunks", err, ran)
	}
}

func TestAPanicIsAnErrorWithoutItsValueAndFreesItsSlot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx := New(1).Context(t.Context(), "a")
		for _, err := range []error{
			Each(ctx, 3, func(int) error { panic("oops") }),
			Do(ctx, func() error { panic("oops") }),
		} {
			if err == nil || !strings.Contains(err.Error(), "panic") || strings.Contains(err.Error(), "oops") {
				t.Errorf("got %v", err)
			}
		}
	})
}

func TestADeadlineEndsTheWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := New(1)
		release := occupy(t, p)
		ctx, cancel := context.WithTimeout(p.Context(t.Context(), "late"), time.Second)
		defer cancel()
		err := Each(ctx, 5, func(int) error { return errors.New("ran") })
		if !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v", err)
		}
		release()
		if !p.isIdle() {
			t.Errorf("left behind %+v", p)
		}
	})
}

func TestCancellingLosesNoSlot(t *testing.T) {
	p := New(2)
	_ = Each(New(8).Context(t.Context(), ""), 2000, func(i int) error {
		ctx, cancel := context.WithCancel(p.Context(t.Context(), string(rune('a'+i%3))))
		go cancel()
		_ = Each(ctx, 4, func(int) error { return nil })
		return nil
	})
	if !p.isIdle() {
		t.Errorf("left behind %+v", p)
	}
}

func TestLongTasksOfOneTenantLeaveASlotForOthers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, served := New(2), false
		releaseFirst, releaseSecond := occupy(t, p), occupy(t, p)
		go func() { _ = Do(p.Context(t.Context(), "other"), func() error { served = true; return nil }) }()
		synctest.Wait()
		if !served {
			t.Error("one tenant's two long tasks took both slots")
		}
		releaseFirst()
		releaseSecond()
	})
}

func TestChunksLeaveASlotWhileWholeTasksKeepComing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := New(2)
		turn := func() time.Duration {
			began := time.Now()
			if err := Do(p.Context(t.Context(), "turns"), func() error { return nil }); err != nil {
				t.Error(err)
			}
			return time.Since(began)
		}
		simulation := func() time.Duration {
			began := time.Now()
			if err := Each(p.Context(t.Context(), "simulation"), 20,
				func(int) error { time.Sleep(10 * time.Millisecond); return nil }); err != nil {
				t.Error(err)
			}
			return time.Since(began)
		}
		turn()
		var running sync.WaitGroup
		running.Go(func() { simulation() })
		for range 20 {
			time.Sleep(7 * time.Millisecond)
			if turn() != 0 {
				t.Error("a turn waited for a chunk")
			}
		}
		running.Wait()
		time.Sleep(time.Second)
		if simulation() != 100*time.Millisecond {
			t.Error("on a quiet pool, chunks did not use both slots")
		}
	})
}
