package outbox

import (
	"context"
	"errors"
	"slices"
	"time"

	"cluebot/bot/chat"
	"cluebot/internal/pool"
)

const (
	// A one-off post soon loses its point, so it is tried again only briefly
	// (7 s). A keyed job keeps its lane through an outage of about five minutes.
	plainRetries = 3
	keyedRetries = 10
	firstBackoff = time.Second
	maxBackoff   = time.Minute
	// minPause keeps a rate limit that names no wait from spinning.
	minPause = 50 * time.Millisecond
)

// schedule puts a lane at the back of the line. The caller holds q.mu.
func (q *Queue) schedule(l *lane) {
	if q.ctx.Err() != nil {
		return
	}
	q.ready = append(q.ready, l)
	if q.active < q.opts.Workers {
		q.active++
		q.workers.Go(q.work)
	}
}

// retire forgets a lane. The caller holds q.mu.
func (q *Queue) retire(l *lane) {
	delete(q.lanes, l.name)
	if len(q.lanes) == 0 {
		q.dropping = false
		close(q.idle)
	}
}

func (q *Queue) work() {
	for {
		l, t := q.next()
		if l == nil {
			return
		}
		err := q.attempt(t)
		if pause := t.pauseAfter(err); pause > 0 {
			q.retry(l, t, pause)
			continue
		}
		if err != nil {
			q.opts.Logger.Warn("a message was not delivered", "key", t.Key, "error", err)
		}
		q.finish(l, t, err)
	}
}

// next takes the first job of the first ready lane. Without one, the worker must end.
func (q *Queue) next() (*lane, task) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.ready) == 0 {
		q.active--
		return nil, task{}
	}
	l := q.ready[0]
	q.ready[0], q.ready = nil, q.ready[1:]
	t := l.waiting[0]
	l.waiting = slices.Delete(l.waiting, 0, 1)
	q.stats.Waiting--
	return l, t
}

func (q *Queue) attempt(t task) (err error) {
	ctx, cancel := context.WithTimeout(q.ctx, q.opts.Timeout)
	defer cancel()
	defer pool.Recover(&err)
	return t.Run(ctx)
}

// pauseAfter notes an attempt's outcome, and returns the wait before another, or 0 for none.
func (t *task) pauseAfter(err error) time.Duration {
	if limit, ok := errors.AsType[chat.RateLimitError](err); ok {
		return max(limit.Wait, minPause)
	}
	retries := plainRetries
	if t.Key != "" {
		retries = keyedRetries
	}
	if !isOutage(err) || t.outages == retries {
		return 0
	}
	t.outages++
	return min(firstBackoff<<(t.outages-1), maxBackoff)
}

func isOutage(err error) bool {
	return errors.Is(err, chat.ErrUnavailable) || errors.Is(err, context.DeadlineExceeded)
}

// retry returns a job to the front of its lane, and pauses the lane.
func (q *Queue) retry(l *lane, t task, pause time.Duration) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if i := l.find(t.Key); i >= 0 { // a newer one came while this ran
		t = l.waiting[i]
		l.waiting = slices.Delete(l.waiting, i, i+1)
	} else {
		q.stats.Waiting++
	}
	l.waiting = slices.Insert(l.waiting, 0, t)
	l.pause = time.AfterFunc(pause, func() {
		q.mu.Lock()
		defer q.mu.Unlock()
		q.schedule(l)
	})
}

func (q *Queue) finish(l *lane, t task, err error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if err == nil {
		q.stats.Done++
	} else {
		q.stats.Failed++
	}
	if mayPass(err) && l.find(t.Key) < 0 {
		q.shelve(t)
	}
	if len(l.waiting) == 0 {
		q.retire(l)
	} else {
		q.schedule(l)
	}
}
