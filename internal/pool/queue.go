package pool

import (
	"context"
	"sync"

	"golang.org/x/sync/semaphore"
)

// A Queue is for one kind of work that keeps much memory. Each has places of
// its own, so that one kind does not wait for a slower.
type Queue int

// Work that has a place in Readings may wait in another queue. No other may, or two could wait for each other.
const (
	// Readings is for work that holds many weighed deals of a large deck.
	Readings Queue = iota
	// Simulations is for samples that may take minutes.
	Simulations
	// OrdinaryDecks and LargeDecks are for counts and samples that take up to a few seconds.
	OrdinaryDecks
	LargeDecks
	queueCount
)

func newQueues(workers int) [queueCount]*queue {
	// A count keeps a core busy and may hold over 50 MiB. The other kinds run in slots, and hold less.
	counts, others := max(1, workers/2), max(2, workers)
	return [queueCount]*queue{
		Readings:      newQueue(others),
		Simulations:   newQueue(others),
		OrdinaryDecks: newQueue(counts),
		LargeDecks:    newQueue(counts),
	}
}

// Heavy runs work while it has a place in a queue. The work's chunks leave one core to light work.
func Heavy(ctx context.Context, q Queue, work func(context.Context) error) error {
	leave, err := Enter(ctx, q)
	if err != nil {
		return err
	}
	defer leave()
	if j := jobOf(ctx); j.pool != nil {
		j.width = max(1, j.pool.workers-1)
		ctx = context.WithValue(ctx, jobKey{}, j)
	}
	return work(ctx)
}

// Enter waits for a place in a queue. Unless it fails, call leave once.
func Enter(ctx context.Context, q Queue) (leave func(), err error) {
	j := jobOf(ctx)
	if j.pool == nil {
		return func() {}, nil
	}
	return j.pool.queues[q].enter(ctx, j.owner)
}

// A queue lets each owner hold or await one place at a time, so that none can lock the others out.
type queue struct {
	places *semaphore.Weighted

	mu    sync.Mutex
	lines map[string]*line
}

// A line is one owner's work in a queue.
type line struct {
	front  *semaphore.Weighted
	length int
}

func newQueue(places int) *queue {
	return &queue{places: semaphore.NewWeighted(int64(places)), lines: map[string]*line{}}
}

func (q *queue) enter(ctx context.Context, owner string) (leave func(), err error) {
	front := q.join(owner)
	if err := front.Acquire(ctx, 1); err != nil {
		q.quit(owner)
		return nil, err
	}
	if err := q.places.Acquire(ctx, 1); err != nil {
		front.Release(1)
		q.quit(owner)
		return nil, err
	}
	return func() {
		q.places.Release(1)
		front.Release(1)
		q.quit(owner)
	}, nil
}

func (q *queue) join(owner string) (front *semaphore.Weighted) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.lines[owner] == nil {
		q.lines[owner] = &line{front: semaphore.NewWeighted(1)}
	}
	q.lines[owner].length++
	return q.lines[owner].front
}

func (q *queue) quit(owner string) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.lines[owner].length--
	if q.lines[owner].length == 0 {
		delete(q.lines, owner)
	}
}
