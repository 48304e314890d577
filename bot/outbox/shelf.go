package outbox

import (
	"errors"
	"time"

	"cluebot/bot/chat"
)

// A keyed job that could not be done waits on the shelf, where it holds up
// neither its lane nor Flush. So a board recovers from a long outage, a full
// queue or a missing permission even if nobody plays on.
const (
	firstShelfWait = time.Minute
	maxShelfWait   = time.Hour
)

type shelfPlace struct{ lane, key string }

func mayPass(err error) bool { return isOutage(err) || errors.Is(err, chat.ErrForbidden) }

// shelve queues a keyed job again later, after twice its last wait. The caller holds q.mu.
func (q *Queue) shelve(t task) {
	if t.Key == "" || q.ctx.Err() != nil || len(q.shelf) >= q.opts.Capacity {
		return
	}
	q.unshelve(t.Job)
	t.shelfWait = min(max(2*t.shelfWait, firstShelfWait), maxShelfWait)
	q.shelf[shelfPlace{t.Lane, t.Key}] = time.AfterFunc(t.shelfWait, func() { q.add(t) })
}

// unshelve forgets the shelved job that this one replaces. The caller holds q.mu.
func (q *Queue) unshelve(job Job) {
	place := shelfPlace{job.Lane, job.Key}
	if timer := q.shelf[place]; timer != nil {
		timer.Stop()
		delete(q.shelf, place)
	}
}
