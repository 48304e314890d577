// Package pool bounds heavy work and shares it fairly among tenants.
//
// A [Pool] has a fixed number of slots, and a task runs only while it holds
// one. A freed slot goes to the waiting tenants in turn, so a job that is cut
// into chunks delays another tenant by a chunk, however long the job is. A job
// that cannot be cut may be long, so a tenant runs only one of those at a time.
// Most are very short, so while they keep coming, chunks leave them a slot.
//
// Tasks must not nest. A task that calls [Do] or [Each], even indirectly,
// waits for a slot while holding one, and can stall the pool until its
// context ends.
package pool

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"
)

// A Pool is a set of slots. It starts no goroutines, so it needs no closing.
type Pool struct {
	workers int

	mu      sync.Mutex
	free    int
	turns   []string             // the tenants that wait, next first
	waiting map[string][]*ticket // each one's tasks, oldest first
	busy    map[string]bool      // the tenants that are running a whole task
	chunks  int                  // how many are running
	// lastWhole is the latest tenant to bring a whole task, and when.
	lastWhole   string
	lastWholeAt time.Time
}

// New makes a pool that runs this many tasks at once, or GOMAXPROCS if workers is not positive.
func New(workers int) *Pool {
	if workers < 1 {
		workers = runtime.GOMAXPROCS(0)
	}
	return &Pool{workers: workers, free: workers, waiting: map[string][]*ticket{}, busy: map[string]bool{}}
}

// A share is a tenant's claim on a pool.
type share struct {
	pool   *Pool
	tenant string
}

type shareKey struct{}

// Context returns a context whose tasks run in this pool, on the tenant's account.
func (p *Pool) Context(ctx context.Context, tenant string) context.Context {
	return context.WithValue(ctx, shareKey{}, share{p, tenant})
}

func shareOf(ctx context.Context) share {
	if s, ok := ctx.Value(shareKey{}).(share); ok {
		return s
	}
	return share{pool: New(0)}
}

// Do runs a whole task in a slot, on the caller's goroutine. It gives up waiting
// when ctx ends, and returns a panic as an error. With no pool in ctx the task
// runs at once.
func Do(ctx context.Context, task func() error) error {
	return shareOf(ctx).do(ctx, true, task)
}

// Each runs chunks 0 to n-1 in parallel, each as by [Do], and returns when none
// is running. The first error stops the chunks that have not begun. With no
// pool in ctx it runs GOMAXPROCS at a time.
func Each(ctx context.Context, n int, chunk func(i int) error) error {
	s := shareOf(ctx)
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var (
		next    atomic.Int64
		workers sync.WaitGroup
		failure sync.Once
		first   error
	)
	for range min(n, s.pool.workers) {
		workers.Go(func() {
			for i := int(next.Add(1) - 1); i < n; i = int(next.Add(1) - 1) {
				if err := s.do(ctx, false, func() error { return chunk(i) }); err != nil {
					failure.Do(func() { first = err; stop() })
					return
				}
			}
		})
	}
	workers.Wait()
	return first
}

func (s share) do(ctx context.Context, whole bool, task func() error) error {
	slot := s.slot(whole)
	return slot.Run(ctx, task)
}

// A Slot is one goroutine's way into the pool, for work that is too deep to cut
// into chunks. Its tasks count as chunks, and allocate nothing on a quiet pool.
type Slot struct {
	pool   *Pool
	ticket ticket
	held   bool
}

// Slots returns one for each task that the pool can run at once, up to a limit.
func Slots(ctx context.Context, most int) []Slot {
	s := shareOf(ctx)
	slots := make([]Slot, min(most, s.pool.workers))
	for i := range slots {
		slots[i] = s.slot(false)
	}
	return slots
}

func (s share) slot(whole bool) Slot {
	return Slot{pool: s.pool, ticket: ticket{tenant: s.tenant, whole: whole, granted: make(chan struct{}, 1)}}
}

// Run runs a task as [Do] does. A long one should often call [Slot.Yield].
func (s *Slot) Run(ctx context.Context, task func() error) (err error) {
	if err := s.Yield(ctx); err != nil {
		return err
	}
	defer s.release()
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("task panicked: %v\n%s", cause, debug.Stack())
		}
	}()
	return task()
}

// Yield lets those who are waiting go first. After an error the task must return.
func (s *Slot) Yield(ctx context.Context) error {
	s.release()
	err := s.pool.acquire(ctx, &s.ticket)
	s.held = err == nil
	return err
}

func (s *Slot) release() {
	if s.held {
		s.held = false
		s.pool.release(&s.ticket)
	}
}
