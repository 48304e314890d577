package pool

import (
	"context"
	"errors"
	"slices"
	"strings"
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
	for _, q := range p.queues {
		if len(q.lines) != 0 {
			return false
		}
	}
	return p.slots.TryAcquire(int64(p.workers))
}

func TestAHugeJobDelaysAnotherByOneChunk(t *testing.T) {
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
		_ = Heavy(ctx, LargeDecks, func(ctx context.Context) error {
			return Each(ctx, 4, func(int) error { return nil })
		})
		return nil
	})
	if !p.isIdle() || !p.queues[LargeDecks].places.TryAcquire(1) {
		t.Errorf("left behind %+v", p)
	}
}

func TestAJobLeavesACoreFreeOnlyWhileOthersKeepArriving(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := New(4)
		width := func(owner string) int { return len(Slots(p.Context(t.Context(), owner), 10)) }
		got := []int{width("a"), width("a"), width("b")}
		time.Sleep(busyGap)
		got = append(got, width("a"))
		if want := []int{4, 4, 3, 4}; !slices.Equal(got, want) {
			t.Errorf("the widths are %v, want %v", got, want)
		}
	})
}
