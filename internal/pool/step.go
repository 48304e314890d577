package pool

import (
	"context"
	"errors"
	"time"
)

const (
	// firstStretch is how long a step runs before it needs a berth, and stretch how long between pauses after that.
	firstStretch = 10 * time.Millisecond
	stretch      = 2 * time.Millisecond
)

var errNoBerth = errors.New("pool: the step must begin again")

// Steps runs a whole task, as [Do] does, whose long parts go through [Slot.Step].
func Steps(ctx context.Context, task func(*Slot) error) error {
	slot := jobOf(ctx).slot(true)
	return slot.Run(ctx, func() error { return task(&slot) })
}

// Long runs a task that is a single step.
func Long(ctx context.Context, work func(context.Context) error) error {
	return Steps(ctx, func(s *Slot) error { return s.Step(ctx, work) })
}

// A step is the context of work that may pause.
type step struct {
	context.Context
	slot    *Slot
	pauseAt time.Time
	err     error
}

// Step runs work that often calls [Yield] with the context that it is given.
//
// Paused work keeps its memory, so only work that has a berth may pause, and
// there are few. Work that proves long when none is free is stopped, and run
// again from the start once it has one. So it must be safe to repeat.
func (s *Slot) Step(ctx context.Context, work func(context.Context) error) error {
	defer s.job.pool.vacate(&s.ticket)
	if !s.held || time.Since(s.since) > stretch {
		if err := s.Yield(ctx); err != nil {
			return err
		}
	}
	first := &step{Context: ctx, slot: s, pauseAt: time.Now().Add(firstStretch)}
	if err := work(first); !errors.Is(first.err, errNoBerth) {
		return err
	}
	if err := s.Yield(ctx); err != nil {
		return err
	}
	return work(&step{Context: ctx, slot: s})
}

// Yield is ctx.Err, but in a step it also lets others go first now and then.
// Once it has returned an error it always does, and the work must return.
func Yield(ctx context.Context) error {
	st, ok := ctx.(*step)
	if !ok {
		return ctx.Err()
	}
	if st.err != nil || time.Until(st.pauseAt) > 0 {
		return st.err
	}
	s := st.slot
	if s.ticket.berthed || s.job.pool.askBerth(&s.ticket, s.job.size()) {
		st.err = s.Yield(st.Context)
	} else {
		st.err = errNoBerth
	}
	st.pauseAt = time.Now().Add(stretch)
	return st.err
}

// askBerth takes a berth if one is free. If not, the ticket's next slot comes with one.
func (p *Pool) askBerth(t *ticket, of size) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	t.wantsBerth, t.size = true, of
	if p.lacksBerth(t) || p.berthIsAwaited(of) {
		return false
	}
	p.berth(t)
	return true
}

// lacksBerth allows large jobs half as many as there are slots, since each of their counts may hold 50 MiB.
func (p *Pool) lacksBerth(t *ticket) bool {
	most := [sizes]int{small: p.workers, large: max(1, p.workers/2)}
	return t.wantsBerth && p.berths[t.size] >= most[t.size]
}

func (p *Pool) berthIsAwaited(of size) bool {
	for c := range p.lines {
		for _, tickets := range p.lines[c].waiting {
			for _, t := range tickets {
				if t.wantsBerth && t.size == of {
					return true
				}
			}
		}
	}
	return false
}

func (p *Pool) berth(t *ticket) {
	t.wantsBerth, t.berthed = false, true
	p.berths[t.size]++
}

func (p *Pool) vacate(t *ticket) {
	t.wantsBerth = false
	if !t.berthed {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	t.berthed = false
	p.berths[t.size]--
	p.grant()
}
