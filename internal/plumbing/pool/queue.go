package pool

import (
	"context"
	"slices"
	"time"
)

// A ticket is a task's place in the queue.
type ticket struct {
	tenant string
	// whole is false for one chunk of many.
	whole   bool
	granted chan struct{}
}

func (p *Pool) acquire(ctx context.Context, t *ticket) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	p.join(t)
	select {
	case <-t.granted:
		return nil
	case <-ctx.Done():
		if !p.leave(t) {
			<-t.granted
			p.release(t)
		}
		return ctx.Err()
	}
}

func (p *Pool) join(t *ticket) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if t.whole {
		p.lastWhole, p.lastWholeAt = t.tenant, time.Now()
	}
	if len(p.turns) == 0 && p.free > 0 && p.mayRun(t) {
		p.admit(t)
		return
	}
	if len(p.waiting[t.tenant]) == 0 {
		p.turns = append(p.turns, t.tenant)
	}
	p.waiting[t.tenant] = append(p.waiting[t.tenant], t)
	p.grant()
}

// leave gives up a place in the queue. It reports false if the slot was granted meanwhile.
func (p *Pool) leave(t *ticket) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	waits := slices.Contains(p.waiting[t.tenant], t)
	if waits {
		p.unqueue(t)
	}
	return waits
}

func (p *Pool) unqueue(t *ticket) {
	p.waiting[t.tenant] = slices.DeleteFunc(p.waiting[t.tenant], func(other *ticket) bool { return other == t })
	if len(p.waiting[t.tenant]) == 0 {
		delete(p.waiting, t.tenant)
		p.turns = slices.DeleteFunc(p.turns, func(tenant string) bool { return tenant == t.tenant })
	}
}

func (p *Pool) release(t *ticket) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.free++
	if t.whole {
		delete(p.busy, t.tenant)
	} else {
		p.chunks--
	}
	p.grant()
}

// slotKept is how long after a whole task another tenant's chunks leave a slot for the next.
const slotKept = 50 * time.Millisecond

// mayRun always lets one chunk run, so a kept slot is looked at again when that ends.
func (p *Pool) mayRun(t *ticket) bool {
	if t.whole {
		return !p.busy[t.tenant]
	}
	return p.chunks < max(1, p.workers-1) || p.lastWhole == t.tenant || time.Since(p.lastWholeAt) > slotKept
}

// grant hands each free slot to the first tenant that can use it, who goes to the back of the line.
func (p *Pool) grant() {
	for turn := 0; p.free > 0 && turn < len(p.turns); {
		tenant := p.turns[turn]
		i := slices.IndexFunc(p.waiting[tenant], p.mayRun)
		if i < 0 {
			turn++
			continue
		}
		t := p.waiting[tenant][i]
		p.turns = append(slices.Delete(p.turns, turn, turn+1), tenant)
		p.unqueue(t)
		p.admit(t)
	}
}

func (p *Pool) admit(t *ticket) {
	if p.free--; t.whole {
		p.busy[t.tenant] = true
	} else {
		p.chunks++
	}
	t.granted <- struct{}{}
}
