package odds

import (
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"cluebot/internal/pool"
	"cluebot/montecarlo"
)

func TestFewLargeSamplesAreUnderWayAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, v, resume := pool.New(2), largeGame(5).View(0), make(chan struct{})
		var begun atomic.Int32
		// A sample that stops to report holds its memory, but no slot.
		o := montecarlo.Options{Deals: 100, Progress: func(int, int) { begun.Add(1); <-resume }}
		var jobs sync.WaitGroup
		for i := range 5 {
			jobs.Go(func() {
				if _, err := NewService(0).Odds(p.Context(t.Context(), strconv.Itoa(i)),
					Query{View: v, Sample: &o}); err != nil {
					t.Error(err)
				}
			})
		}
		synctest.Wait()
		atOnce := begun.Load()
		close(resume)
		jobs.Wait()
		if atOnce != 2 || begun.Load() != 5 {
			t.Errorf("%d samples at once, and %d in all", atOnce, begun.Load())
		}
	})
}
