package host

import (
	"maps"
	"math"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/text"
)

// Each user has an allowance of points for heavy actions, which refills at one a second.
const (
	Allowance = 60
	// pointsPerSecond is charged afterwards, since a large game makes any of them slow.
	pointsPerSecond = 2
)

type throttle struct {
	mu         sync.Mutex
	allowances map[chat.UserID]*rate.Limiter
	swept      time.Time
}

func (t *throttle) allowance(user chat.UserID, now time.Time) *rate.Limiter {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.allowances == nil {
		t.allowances = map[chat.UserID]*rate.Limiter{}
	}
	if now.Sub(t.swept) > time.Minute {
		maps.DeleteFunc(t.allowances, func(_ chat.UserID, a *rate.Limiter) bool { return a.TokensAt(now) >= Allowance })
		t.swept = now
	}
	if t.allowances[user] == nil {
		t.allowances[user] = rate.NewLimiter(1, Allowance)
	}
	return t.allowances[user]
}

// paying runs a handler if its caller can pay for it.
func (r *request) paying(price int, handle func() (chat.Reply, error)) (chat.Reply, error) {
	h := r.host
	if price == 0 || !h.options.Throttle {
		return handle()
	}
	began := h.options.Now()
	payment := h.throttle.allowance(r.User.ID, began).ReserveN(began, min(price, Allowance))
	if wait := int(math.Ceil(payment.DelayFrom(began).Seconds())); wait > 0 {
		payment.CancelAt(began)
		return chat.Reply{}, text.Refuse("That is a lot of heavy work in a short time, so slow down: try again in {n} {n|second|seconds}. Turns can still be recorded.", wait)
	}
	reply, err := handle()
	if err != nil {
		payment.CancelAt(began) // a slip costs only the time that it took
	}
	now := h.options.Now()
	h.throttle.allowance(r.User.ID, now).ReserveN(now, min(Allowance, int(now.Sub(began).Seconds()*pointsPerSecond)))
	return reply, err
}
