package pool

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// count stands for a count that takes so many milliseconds.
func count(ctx context.Context, ms int) error {
	for range ms {
		time.Sleep(time.Millisecond)
		if err := Yield(ctx); err != nil {
			return err
		}
	}
	return nil
}

func TestLightWorkNeverWaitsForHeavyAndFewCountsAreInFlight(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := New(2)
		var mu sync.Mutex
		var pastFirstStretch, most, finished int
		note := func(change int) {
			mu.Lock()
			defer mu.Unlock()
			pastFirstStretch += change
			most = max(most, pastFirstStretch)
		}
		var jobs sync.WaitGroup
		for i := range 40 {
			jobs.Go(func() {
				ctx := p.Context(t.Context(), fmt.Sprint(i))
				ExpectHeavy(ctx)
				err := Long(ctx, func(ctx context.Context) error {
					if err := count(ctx, 15); err != nil {
						return err
					}
					note(1)
					defer note(-1)
					return count(ctx, 285)
				})
				if spent := Spent(ctx); err != nil || spent < 300*time.Millisecond ||
					spent > 300*time.Millisecond+firstStretch {
					t.Errorf("a count of 300 ms was charged %v: %v", spent, err)
				}
				mu.Lock()
				defer mu.Unlock()
				finished++
			})
		}
		for range 50 {
			time.Sleep(70 * time.Millisecond)
			began := time.Now()
			err := Long(p.Context(t.Context(), "0"), func(ctx context.Context) error { return count(ctx, 20) })
			if took := time.Since(began); err != nil || took != 20*time.Millisecond {
				t.Errorf("a count of 20 ms took %v: %v", took, err)
			}
		}
		jobs.Wait()
		if most != 1 || finished != 40 || !p.isIdle() {
			t.Errorf("%d long counts at once, %d finished, and left behind %+v", most, finished, p)
		}
	})
}

func TestACountThatProvesLongMakesWay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := New(1)
		ctx, cancel := context.WithCancel(t.Context())
		var jobs sync.WaitGroup
		for i := range 3 {
			jobs.Go(func() {
				err := Long(p.Context(ctx, fmt.Sprint(i)), func(ctx context.Context) error {
					return count(ctx, 10_000)
				})
				if !errors.Is(err, context.Canceled) {
					t.Errorf("got %v", err)
				}
			})
		}
		time.Sleep(time.Second)
		began := time.Now()
		if err := Do(p.Context(t.Context(), "turn"), func() error { return nil }); err != nil ||
			time.Since(began) != 0 {
			t.Errorf("waited %v: %v", time.Since(began), err)
		}
		cancel()
		jobs.Wait()
		if !p.isIdle() {
			t.Errorf("left behind %+v", p)
		}
	})
}
