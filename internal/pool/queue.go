package pool

import (
	"context"
	"slices"
	"time"
)

// A ticket is a task's place in the queue.
type ticket struct {
	tenant string
	class  class
	// whole is false for one chunk of many.
	whole   bool
	granted chan struct{}
	// size says which berths it wants, or has one of.
	size                size
	wantsBerth, berthed bool
}

func (t *ticket) isBulk() bool { return !t.whole || t.class >= heavy }

// A line is the tasks of one class.
type line struct {
	running int
	busy    []string             // the tenants that are running a whole task
	turns   []string             // the tenants that wait, next first
	waiting map[string][]*ticket // each one's tasks, oldest first
}

func (l *line) add(t *ticket) {
	if l.waiting == nil {
		l.waiting = map[string][]*ticket{}
	}
	if len(l.waiting[t.tenant]) == 0 {
		l.turns = append(l.turns, t.tenant)
	}
	l.waiting[t.tenant] = append(l.waiting[t.tenant], t)
}

func (l *line) remove(t *ticket) {
	l.waiting[t.tenant] = without(l.waiting[t.tenant], t)
	if len(l.waiting[t.tenant]) == 0 {
		delete(l.waiting, t.tenant)
		l.turns = without(l.turns, t.tenant)
	}
}

func without[T comparable](list []T, item T) []T {
	i := slices.Index(list, item)
	return slices.Delete(list, i, i+1)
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
	if t.whole && t.class == light {
		p.lastLight, p.lastLightAt = t.tenant, time.Now()
	}
	l := &p.lines[t.class]
	if len(l.turns) == 0 && p.hasRoom(t.class) && p.mayRun(t) {
		p.admit(t)
		return
	}
	l.add(t)
	p.grant()
}

// leave gives up a place in the queue. It reports false if the slot was granted meanwhile.
func (p *Pool) leave(t *ticket) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	l := &p.lines[t.class]
	waits := slices.Contains(l.waiting[t.tenant], t)
	if waits {
		l.remove(t)
	}
	return waits
}

func (p *Pool) release(t *ticket) {
	p.mu.Lock()
	defer p.mu.Unlock()
	l := &p.lines[t.class]
	l.running--
	if t.whole {
		l.busy = without(l.busy, t.tenant)
	}
	if t.isBulk() {
		p.bulk--
	}
	p.grant()
}

// hasRoom does not count the tasks of heavier classes.
func (p *Pool) hasRoom(c class) bool {
	running := 0
	for lighter := range c + 1 {
		running += p.lines[lighter].running
	}
	return running < p.workers
}

// slotKept is how long after a light task another tenant's bulk leaves a slot for the next.
const slotKept = 50 * time.Millisecond

// mayRun always lets one bulk task of a class run, so a kept slot is looked at again when that ends.
func (p *Pool) mayRun(t *ticket) bool {
	l := &p.lines[t.class]
	if p.lacksBerth(t) || t.whole && slices.Contains(l.busy, t.tenant) {
		return false
	}
	return !t.isBulk() || p.bulk < max(1, p.workers-1) || p.leads(t.class) ||
		p.lastLight == t.tenant || time.Since(p.lastLightAt) > slotKept
}

// leads reports whether all that runs is of heavier classes.
func (p *Pool) leads(c class) bool {
	return !slices.ContainsFunc(p.lines[:c+1], func(l line) bool { return l.running > 0 })
}

// grant hands each free slot to the first tenant that can use it, who goes to the back of the line.
func (p *Pool) grant() {
	for c := range classes {
		l := &p.lines[c]
		for turn := 0; turn < len(l.turns) && p.hasRoom(c); {
			tenant := l.turns[turn]
			i := slices.IndexFunc(l.waiting[tenant], p.mayRun)
			if i < 0 {
				turn++
				continue
			}
			t := l.waiting[tenant][i]
			l.turns = append(slices.Delete(l.turns, turn, turn+1), tenant)
			l.remove(t)
			p.admit(t)
		}
	}
}

func (p *Pool) admit(t *ticket) {
	l := &p.lines[t.class]
	l.running++
	if t.whole {
		l.busy = append(l.busy, t.tenant)
	}
	if t.isBulk() {
		p.bulk++
	}
	if t.wantsBerth {
		p.berth(t)
	}
	t.granted <- struct{}{}
}
