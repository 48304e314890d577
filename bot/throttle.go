package bot

import (
	"maps"
	"math"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/render"
)

// Each user has a purse of points for heavy commands, which refills at one a second.
const (
	purse = 60
	// simulationPoints is the price of a simulation, plus one for each dealsPerPoint.
	simulationPoints = 5
	dealsPerPoint    = 500_000
	// pointsPerSecond is charged afterwards, since a large deck makes any of them slow.
	pointsPerSecond = 2
)

// price is 0 for everything that records or shows a game, which is never held back.
func (c *call) price() int {
	switch c.running.name {
	case doSimulate:
		return min(purse, simulationPoints+max(0, c.index("deals"))/dealsPerPoint)
	case doOdds, doHint, doWhy, doReview, doCorrections, doPentagoHint:
		return 1
	}
	return 0
}

type throttle struct {
	mu     sync.Mutex
	purses map[chat.UserID]*rate.Limiter
	swept  time.Time
}

func (t *throttle) purseOf(user chat.UserID, now time.Time) *rate.Limiter {
	t.mu.Lock()
	defer t.mu.Unlock()
	if now.Sub(t.swept) > time.Minute {
		maps.DeleteFunc(t.purses, func(_ chat.UserID, p *rate.Limiter) bool { return p.TokensAt(now) >= purse })
		t.swept = now
	}
	if t.purses[user] == nil {
		t.purses[user] = rate.NewLimiter(1, purse)
	}
	return t.purses[user]
}

// runThrottled runs the action if its caller can pay for it.
func (c *call) runThrottled() (chat.Reply, error) {
	price, began := c.price(), c.options.Now()
	if price == 0 || !c.options.Throttle {
		return c.running.run(c)
	}
	payment := c.throttle.purseOf(c.User.ID, began).ReserveN(began, price)
	if wait := int(math.Ceil(payment.DelayFrom(began).Seconds())); wait > 0 {
		payment.CancelAt(began)
		return chat.Reply{}, refuse("That is a lot of heavy work in a short time, so slow down: try again in %s. Turns can still be recorded.", render.Plural(wait, "second"))
	}
	reply, err := c.running.run(c)
	if err != nil {
		payment.CancelAt(began) // a slip costs only the time that it took
	}
	now := c.options.Now()
	c.throttle.purseOf(c.User.ID, now).ReserveN(now, min(purse, int(now.Sub(began).Seconds()*pointsPerSecond)))
	return reply, err
}
