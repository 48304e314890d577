// Package outbox is the one bounded queue for messages that are not replies.
//
// Jobs wait in lanes, one for each channel or user. A lane runs its jobs in
// order, one at a time, and lanes take turns on the workers. A lane that must
// wait, for a rate limit or before a retry, holds no worker.
//
// A job may wait long to work out what it sends, so there are many workers and
// their timeout is long. [Limit] bounds the sending itself.
package outbox

import (
	"cmp"
	"context"
	"log/slog"
	"slices"
	"sync"
	"time"
)

// A Job sends something.
type Job struct {
	// Lane is the channel, or the user whose direct messages are written to.
	Lane string
	// Key, when set, says that only the newest such job matters and that it is
	// safe to repeat. It takes the place of a waiting job of the same lane and key,
	// and if it is dropped, forbidden or outlasted by an outage, it is queued again later.
	Key string
	// Run should render what it sends, so that a late run is still current.
	// It is run again after a [chat.RateLimitError] or [chat.ErrUnavailable],
	// and must return soon after ctx ends. Its error is logged.
	Run func(ctx context.Context) error
}

// Options configure a queue. A zero field takes its default.
type Options struct {
	// Logger is told of failed and dropped jobs. The default discards.
	Logger *slog.Logger
	// Workers is how many jobs run at once: 256.
	Workers int
	// Capacity is how many jobs may wait: 10,000.
	Capacity int
	// LaneCapacity keeps one stuck lane from filling the queue: 100.
	LaneCapacity int
	// Timeout limits one attempt at a job: five minutes.
	Timeout time.Duration
}

// Stats counts jobs. One that was replaced by a newer one is not counted.
type Stats struct {
	// Waiting includes jobs that are due a retry, but not running ones.
	Waiting int
	Done    int
	Failed  int
	// Dropped jobs met a full or closed queue, or were waiting when it closed.
	Dropped int
}

// A Queue runs jobs. It is safe for concurrent use, also from inside a job,
// and has no goroutines while idle.
type Queue struct {
	opts    Options
	ctx     context.Context // ends when the queue stops
	stop    context.CancelFunc
	workers sync.WaitGroup

	mu       sync.Mutex
	lanes    map[string]*lane // those that are ready, running or paused
	ready    []*lane
	shelf    map[shelfPlace]*time.Timer
	active   int           // workers
	idle     chan struct{} // closed while there are no lanes
	dropping bool          // a drop was logged since the queue was last idle
	stats    Stats
}

type lane struct {
	name    string
	waiting []task
	pause   *time.Timer
}

type task struct {
	Job
	outages   int // attempts that met chat.ErrUnavailable
	shelfWait time.Duration
}

// find returns the position of the waiting job with which one of this key merges, or -1.
func (l *lane) find(key string) int {
	if key == "" {
		return -1
	}
	return slices.IndexFunc(l.waiting, func(t task) bool { return t.Key == key })
}

// New returns an empty queue.
func New(opts Options) *Queue {
	opts.Logger = cmp.Or(opts.Logger, slog.New(slog.DiscardHandler))
	opts.Workers = cmp.Or(opts.Workers, 256)
	opts.Capacity = cmp.Or(opts.Capacity, 10_000)
	opts.LaneCapacity = cmp.Or(opts.LaneCapacity, 100)
	opts.Timeout = cmp.Or(opts.Timeout, 5*time.Minute)
	q := &Queue{opts: opts, lanes: map[string]*lane{}, shelf: map[shelfPlace]*time.Timer{}, idle: make(chan struct{})}
	q.ctx, q.stop = context.WithCancel(context.Background())
	close(q.idle)
	return q
}

// Add queues a job and never blocks. If there is no room, the job is dropped
// and counted; merging needs no room.
func (q *Queue) Add(job Job) {
	if q.add(task{Job: job}) {
		q.opts.Logger.Warn("the outbox is full, so messages are being dropped")
	}
}

// add reports whether this was the first job to be dropped in a busy spell.
func (q *Queue) add(t task) (firstDrop bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.ctx.Err() != nil {
		q.stats.Dropped++
		return false
	}
	q.unshelve(t.Job)
	l, known := q.lanes[t.Lane]
	if !known {
		l = &lane{name: t.Lane}
	}
	if i := l.find(t.Key); i >= 0 {
		l.waiting[i] = t
		return false
	}
	if q.stats.Waiting >= q.opts.Capacity || len(l.waiting) >= q.opts.LaneCapacity {
		q.stats.Dropped++
		q.shelve(t)
		firstDrop, q.dropping = !q.dropping, true
		return firstDrop
	}
	l.waiting = append(l.waiting, t)
	q.stats.Waiting++
	if !known {
		if len(q.lanes) == 0 {
			q.idle = make(chan struct{})
		}
		q.lanes[l.name] = l
		q.schedule(l)
	}
	return false
}

// Stats returns the counts so far.
func (q *Queue) Stats() Stats {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.stats
}

// Flush waits until no job is waiting or running, or until ctx ends.
func (q *Queue) Flush(ctx context.Context) error {
	q.mu.Lock()
	idle, busy := q.idle, len(q.lanes) > 0
	q.mu.Unlock()
	if !busy {
		return nil
	}
	select {
	case <-idle:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Close drains the queue, jobs added meanwhile included. If ctx ends first, it
// cancels the running jobs, drops the rest and returns ctx's error. No job runs
// after Close returns.
func (q *Queue) Close(ctx context.Context) error {
	err := q.Flush(ctx)
	q.mu.Lock()
	q.stop()
	q.ready = nil
	q.mu.Unlock()
	q.workers.Wait()

	q.mu.Lock()
	defer q.mu.Unlock()
	for _, l := range q.lanes {
		if l.pause != nil {
			l.pause.Stop()
		}
		q.retire(l)
	}
	for _, timer := range q.shelf {
		timer.Stop()
	}
	q.stats.Dropped += q.stats.Waiting
	q.stats.Waiting = 0
	return err
}
