package outbox

import (
	"context"
	"time"
)

// mostAside bounds the jobs that are begun and hold no worker, and so their memory.
const mostAside = 256

// An attempt is one run of a job.
type attempt struct {
	queue    *Queue
	deadline time.Time
	timeout  *time.Timer
}

type attemptKey struct{}

// Aside runs slow work that sends nothing, on the goroutine of the job whose context
// this is. Meanwhile the job keeps its lane, but its worker serves others and its timeout stands still.
func Aside(ctx context.Context, work func()) {
	if a, ok := ctx.Value(attemptKey{}).(*attempt); ok && a.timeout.Stop() {
		left := time.Until(a.deadline)
		defer func() {
			a.deadline = time.Now().Add(left)
			a.timeout.Reset(left)
		}()
		if a.queue.stepAside() {
			defer a.queue.stepBack()
		}
	}
	work()
}

func (q *Queue) stepAside() bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.aside == mostAside {
		return false
	}
	q.aside++
	if !q.handBack() {
		q.active--
		q.hire()
	}
	return true
}

// stepBack waits for a worker's place, ahead of the jobs that have not begun.
func (q *Queue) stepBack() {
	turn := make(chan struct{})
	q.mu.Lock()
	q.back = append(q.back, turn)
	if q.active < q.opts.Workers {
		q.active++
		q.handBack()
	}
	q.mu.Unlock()
	<-turn
}

// handBack gives the caller's place to a job that waits to step back, if any does. The caller holds q.mu.
func (q *Queue) handBack() bool {
	if len(q.back) == 0 {
		return false
	}
	close(q.back[0])
	q.back = q.back[1:]
	q.aside--
	return true
}
