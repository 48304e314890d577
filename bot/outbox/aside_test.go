package outbox

import (
	"context"
	"fmt"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestAJobAsideHoldsNoWorkerAndSpendsNoTimeout(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := New(Options{Workers: 2, Timeout: 10 * time.Second})
		var sending, runs atomic.Int32
		for i := range 20 {
			q.Add(Job{Lane: fmt.Sprint(i), Run: func(ctx context.Context) error {
				runs.Add(1)
				Aside(ctx, func() { time.Sleep(time.Minute) })
				if sending.Add(1) > 2 {
					t.Error("more jobs are sending than there are workers")
				}
				defer sending.Add(-1)
				time.Sleep(9 * time.Second)
				return ctx.Err()
			}})
		}
		q.Add(Job{Lane: "quick", Run: func(context.Context) error { return nil }})
		synctest.Wait()
		if q.Stats().Done != 1 {
			t.Error("a quick job waits behind those that stepped aside")
		}
		if err := q.Close(t.Context()); err != nil || q.Stats().Done != 21 ||
			runs.Load() != 20 || q.active+q.aside != 0 {
			t.Errorf("%+v after %d runs, with %d workers left: %v", q.Stats(), runs.Load(), q.active, err)
		}
	})
}
