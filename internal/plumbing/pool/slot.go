package pool

import (
	"context"
	"fmt"
	"runtime/debug"
)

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
