// Package pool bounds the work that could fill the cores or the memory.
// Light work, such as recording a turn at an ordinary table, never comes here.
//
// Work that can be cut into short chunks runs each one in a slot, of which there
// is one for each core: see [Do] and [Each]. Work that keeps much memory for long
// first waits for a place in a [Queue]. Both serve in order of arrival, so nothing starves.
//
// A chunk must not call this package, or it would wait for a slot while holding one.
package pool

import (
	"context"
	"runtime"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"
)

// A Pool is the slots and queues of one process. It needs no closing.
type Pool struct {
	workers int
	slots   *semaphore.Weighted
	queues  [queueCount]*queue
	// latest is the job that began last.
	latest atomic.Pointer[arrival]
}

type arrival struct {
	owner string
	at    time.Time
}

// busyGap is how closely other owners' jobs follow each other in a process that is busy.
const busyGap = 50 * time.Millisecond

// New makes a pool for this many cores, or GOMAXPROCS if workers is not positive.
func New(workers int) *Pool {
	if workers < 1 {
		workers = runtime.GOMAXPROCS(0)
	}
	return &Pool{workers: workers, slots: semaphore.NewWeighted(int64(workers)), queues: newQueues(workers)}
}

// A job is what a context says of the work done under it.
type job struct {
	// pool is nil where there is nobody to share with, as on the command line.
	pool  *Pool
	owner string
	// width is how many chunks the job may run at once.
	width int
}

type jobKey struct{}

// Context makes the work done under ctx run in this pool. Owners take turns in its queues.
// While others keep arriving, a job leaves a core to their light work.
func (p *Pool) Context(ctx context.Context, owner string) context.Context {
	width, before := p.workers, p.latest.Swap(&arrival{owner, time.Now()})
	if before != nil && before.owner != owner && time.Since(before.at) < busyGap {
		width = max(1, width-1)
	}
	return context.WithValue(ctx, jobKey{}, job{pool: p, owner: owner, width: width})
}

func jobOf(ctx context.Context) job {
	if j, ok := ctx.Value(jobKey{}).(job); ok {
		return j
	}
	return job{width: runtime.GOMAXPROCS(0)}
}

// Do runs one chunk in a slot, on the caller's goroutine. It gives up waiting
// when ctx ends, and returns a panic as an error.
func Do(ctx context.Context, chunk func() error) error {
	slot := Slot{pool: jobOf(ctx).pool}
	return slot.Run(ctx, chunk)
}

// Each runs chunks 0 to n-1 in parallel, each as by [Do], and returns when none
// is running. The first error stops the chunks that have not begun.
func Each(ctx context.Context, n int, chunk func(i int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	var begun atomic.Int64
	next := func() int { return int(begun.Add(1) - 1) }
	for _, slot := range Slots(ctx, n) {
		group.Go(func() error {
			for i := next(); i < n; i = next() {
				if err := slot.Run(ctx, func() error { return chunk(i) }); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}

// A Slot is one goroutine's way into the pool, for work that is too deep to cut into chunks.
type Slot struct {
	pool *Pool
	held bool
}

// Slots returns one for each chunk that the context may run at once, up to a limit.
func Slots(ctx context.Context, most int) []Slot {
	j := jobOf(ctx)
	slots := make([]Slot, min(most, j.width))
	for i := range slots {
		slots[i].pool = j.pool
	}
	return slots
}

// Run runs work as [Do] does. Long work should often call [Slot.Yield].
func (s *Slot) Run(ctx context.Context, work func() error) (err error) {
	if err := s.Yield(ctx); err != nil {
		return err
	}
	defer s.release()
	defer Recover(&err)
	return work()
}

// Yield lets those who are waiting go first. After an error the work must return.
func (s *Slot) Yield(ctx context.Context) error {
	if s.pool == nil {
		return ctx.Err()
	}
	s.release()
	err := s.pool.slots.Acquire(ctx, 1)
	s.held = err == nil
	return err
}

func (s *Slot) release() {
	if s.held {
		s.held = false
		s.pool.slots.Release(1)
		runtime.Gosched() // light work takes no slot, but needs a core
	}
}
