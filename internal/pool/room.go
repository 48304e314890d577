package pool

import (
	"context"
	"slices"
)

// A Room is a kind of work that keeps much memory from one task to the next.
// Slots and berths do not bound that, since work that waits has neither.
type Room int

// Work that is in a room may enter only later ones, so that no two wait for each other.
const (
	// Readings is for work that holds weighed deals.
	Readings Room = iota
	// Samples is for samplers with a fixed budget, and Simulations for those that may run much longer.
	Samples
	Simulations
	rooms
)

// Enter waits for a place in a room, if the job is expected to be heavy. A room has
// as many places as the pool has slots, and at least two. Tenants take turns, and each
// has one place at a time. A task must not call it. Unless it fails, call leave once.
func Enter(ctx context.Context, room Room) (leave func(), err error) {
	j := jobOf(ctx)
	if j.size() == small {
		return func() {}, nil
	}
	p, l := j.pool, &j.pool.rooms[room]
	t := &ticket{tenant: j.tenant, granted: make(chan struct{})}
	leave = func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		if slices.Contains(l.waiting[t.tenant], t) {
			l.remove(t)
			return
		}
		l.busy = without(l.busy, t.tenant)
		if len(l.waiting[t.tenant]) > 0 {
			l.turns = append(without(l.turns, t.tenant), t.tenant)
		}
		p.fill(l)
	}
	p.mu.Lock()
	l.add(t)
	p.fill(l)
	p.mu.Unlock()
	select {
	case <-t.granted:
		return leave, nil
	case <-ctx.Done():
		leave()
		return nil, ctx.Err()
	}
}

// fill gives a room's free places to the first tenants that have none.
func (p *Pool) fill(room *line) {
	for len(room.busy) < max(2, p.workers) {
		i := slices.IndexFunc(room.turns, func(tenant string) bool { return !slices.Contains(room.busy, tenant) })
		if i < 0 {
			return
		}
		t := room.waiting[room.turns[i]][0]
		room.remove(t)
		room.busy = append(room.busy, t.tenant)
		close(t.granted)
	}
}
