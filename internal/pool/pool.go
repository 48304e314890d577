// Package pool bounds heavy work, and puts light work ahead of it.
//
// A job is one request or one drawing, and is made of tasks. A task runs only
// while it holds one of the slots of a [Pool]. Jobs fall into classes by the
// time that they have had, and no task waits for one of a heavier class: it
// takes a slot regardless, which the heavier one gives up at its next pause.
// A job's class depends on that job alone, so it tells nothing of another's work.
//
// Within a class, a freed slot goes to the waiting tenants in turn, and a tenant
// runs one whole task at a time. While light tasks keep coming, chunks and heavy
// tasks leave them a slot.
//
// Memory is bounded apart from time: by berths within a task (see [Slot.Step]),
// and by rooms between tasks (see [Enter]).
//
// Tasks must not nest. A task that calls [Do] or [Each], even indirectly,
// waits for a slot while holding one, and can stall the pool until its
// context ends.
package pool

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// A Pool is a set of slots. It starts no goroutines, so it needs no closing.
type Pool struct {
	workers int

	mu    sync.Mutex
	lines [classes]line
	// bulk is how many chunks and heavy tasks are running.
	bulk int
	// berths counts those taken, by jobs of each size.
	berths [sizes]int
	// rooms has, for each, the tenants that are in it as busy.
	rooms [rooms]line
	// lastLight is the latest tenant to bring a light whole task, and when.
	lastLight   string
	lastLightAt time.Time
}

// New makes a pool that runs this many tasks at once, or GOMAXPROCS if workers is not positive.
func New(workers int) *Pool {
	if workers < 1 {
		workers = runtime.GOMAXPROCS(0)
	}
	return &Pool{workers: workers}
}

// Do runs a whole task in a slot, on the caller's goroutine. It gives up waiting
// when ctx ends, and returns a panic as an error. With no pool in ctx the task
// runs at once.
func Do(ctx context.Context, task func() error) error {
	return jobOf(ctx).do(ctx, true, task)
}

// Each runs chunks 0 to n-1 in parallel, each as by [Do], and returns when none
// is running. The first error stops the chunks that have not begun. With no
// pool in ctx it runs GOMAXPROCS at a time.
func Each(ctx context.Context, n int, chunk func(i int) error) error {
	j := jobOf(ctx)
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var (
		next    atomic.Int64
		workers sync.WaitGroup
		failure sync.Once
		first   error
	)
	for range min(n, j.pool.workers) {
		workers.Go(func() {
			for i := int(next.Add(1) - 1); i < n; i = int(next.Add(1) - 1) {
				if err := j.do(ctx, false, func() error { return chunk(i) }); err != nil {
					failure.Do(func() { first = err; stop() })
					return
				}
			}
		})
	}
	workers.Wait()
	return first
}

func (j *job) do(ctx context.Context, whole bool, task func() error) error {
	slot := j.slot(whole)
	return slot.Run(ctx, task)
}

// A Slot is one goroutine's way into the pool, for work that is too deep to cut
// into chunks. Its tasks allocate nothing on a quiet pool.
type Slot struct {
	job    *job
	ticket ticket
	held   bool
	since  time.Time
}

// Slots returns one for each task that the pool can run at once, up to a limit. Their tasks count as chunks.
func Slots(ctx context.Context, most int) []Slot {
	j := jobOf(ctx)
	slots := make([]Slot, min(most, j.pool.workers))
	for i := range slots {
		slots[i] = j.slot(false)
	}
	return slots
}

func (j *job) slot(whole bool) Slot {
	return Slot{job: j, ticket: ticket{tenant: j.tenant, whole: whole, granted: make(chan struct{}, 1)}}
}

// Run runs a task as [Do] does. A long one should often call [Slot.Yield].
func (s *Slot) Run(ctx context.Context, task func() error) (err error) {
	if err := s.Yield(ctx); err != nil {
		return err
	}
	defer s.release()
	defer func() {
		if cause := recover(); cause != nil {
			err = PanicError(cause)
		}
	}()
	return task()
}

// Yield lets those who are waiting go first. After an error the task must return.
func (s *Slot) Yield(ctx context.Context) error {
	s.release()
	s.ticket.class = s.job.class()
	if s.ticket.class >= heavy {
		runtime.Gosched() // reading requests and sending replies take no slot, but need a core
	}
	err := s.job.pool.acquire(ctx, &s.ticket)
	s.held, s.since = err == nil, time.Now()
	return err
}

func (s *Slot) release() {
	if s.held {
		s.held = false
		s.job.spent.Add(int64(time.Since(s.since)))
		s.job.pool.release(&s.ticket)
	}
}
