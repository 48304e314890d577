package engine

import (
	"maps"
	"sync"
	"time"

	"cluebot/bot/chat"
	"cluebot/internal/i18n"
	"cluebot/internal/ident"
)

// Allowance is each user's points for heavy actions. One comes back each second.
const Allowance = 60

type throttle struct {
	mu sync.Mutex
	// fullAt is when each user's allowance will be whole again.
	fullAt map[ident.User]time.Time
	swept  time.Time
}

// pay takes points if the user has them, and otherwise says in how many seconds they will.
func (t *throttle) pay(user ident.User, points int, now time.Time) (wait int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.sweep(now)
	used := max(0, t.fullAt[user].Sub(now))
	wait = int(used.Seconds()) + points - Allowance
	if wait <= 0 {
		t.fullAt[user] = now.Add(used + time.Duration(points)*time.Second)
	}
	return wait
}

func (t *throttle) refund(user ident.User, points int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.fullAt[user] = t.fullAt[user].Add(-time.Duration(points) * time.Second)
}

// sweep forgets the allowances that are full, once a minute.
func (t *throttle) sweep(now time.Time) {
	if t.fullAt == nil {
		t.fullAt = map[ident.User]time.Time{}
	}
	if now.Sub(t.swept) > time.Minute {
		maps.DeleteFunc(t.fullAt, func(_ ident.User, full time.Time) bool { return !full.After(now) })
		t.swept = now
	}
}

// paying runs a handler if its caller can pay its price.
func (r *request) paying(price int, handle func() (chat.Reply, error)) (chat.Reply, error) {
	e := r.engine
	if price == 0 || !e.options.Throttle {
		return handle()
	}
	points := min(price, Allowance)
	if wait := e.throttle.pay(r.User.ID, points, e.options.Now()); wait > 0 {
		return chat.Reply{}, i18n.Wait.Refuse(
			"That is a lot of heavy work in a short time, so slow down: try again in {n} {n|second|seconds}. "+
				"The limit is {points} points, and one comes back each second. Turns can still be recorded.",
			wait, Allowance)
	}
	reply, err := handle()
	if isCallersSlip(err) {
		e.throttle.refund(r.User.ID, points)
	}
	return reply, err
}
