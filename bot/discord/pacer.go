package discord

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"strconv"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"cluebot/bot/chat"
	"cluebot/internal/ident"
)

// A burst and a second's refill add up to Discord's 50 requests a second.
const (
	globalBurst = 5
	globalRate  = 45
)

// Discord bans an address for 10,000 answers of 401, 403 or 429 in ten minutes.
// The allowance and ten minutes' refill add up to half of that.
const (
	strikeAllowance = 2500
	strikeRefill    = 10 * time.Minute / strikeAllowance
	strikePause     = 10 * time.Second
)

// A route is what Discord limits separately: one kind of call in one channel.
type route struct {
	method  string
	channel ident.Channel
}

// A pacer keeps calls within Discord's rate limits, because too many 429s get
// an address banned. Answers to interactions are exempt and never come here.
type pacer struct {
	global, strikes *rate.Limiter

	mu        sync.Mutex
	allPaused time.Time
	paused    map[route]time.Time
}

func newPacer() *pacer {
	return &pacer{
		global:  rate.NewLimiter(globalRate, globalBurst),
		strikes: rate.NewLimiter(rate.Every(strikeRefill), strikeAllowance),
		paused:  map[route]time.Time{},
	}
}

// admit waits for a share of the global rate. It refuses, without waiting, a
// call that Discord is known to refuse.
func (p *pacer) admit(ctx context.Context, r route) error {
	if err := p.check(r); err != nil {
		return err
	}
	if err := p.global.Wait(ctx); err != nil {
		return fmt.Errorf("%w: %w", chat.ErrUnavailable, err)
	}
	return p.check(r)
}

// count notes the status of any refused call, answers to interactions included.
func (p *pacer) count(status int) {
	switch status {
	case http.StatusUnauthorized, http.StatusForbidden, http.StatusTooManyRequests:
		p.strikes.Reserve()
	}
}

func (p *pacer) check(r route) error {
	if p.strikes.Tokens() < 1 {
		return chat.RateLimitError{Wait: strikePause}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if wait := max(time.Until(p.allPaused), time.Until(p.paused[r])); wait > 0 {
		return chat.RateLimitError{Wait: wait}
	}
	return nil
}

// learn notes what the outcome of a call says about the limits.
func (p *pacer) learn(r route, header http.Header, err error) {
	limit, limited := errors.AsType[chat.RateLimitError](err)
	if !limited {
		if header.Get("X-RateLimit-Remaining") != "0" {
			return
		}
		reset, _ := strconv.ParseFloat(header.Get("X-RateLimit-Reset-After"), 64)
		limit.Wait = seconds(reset)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	now := time.Now()
	maps.DeleteFunc(p.paused, func(_ route, until time.Time) bool { return until.Before(now) })
	if refusalIn(err).Global {
		p.allPaused = now.Add(limit.Wait)
	} else {
		p.paused[r] = now.Add(limit.Wait)
	}
}

// paced makes one attempt at a call that counts against the rate limits.
func (c *Client) paced(ctx context.Context, in ident.Channel, k call) error {
	r := route{k.method, in}
	if err := c.barred.check(in, k.deed()); err != nil {
		return err
	}
	if err := c.pace.admit(ctx, r); err != nil {
		return err
	}
	header, err := c.do(ctx, k)
	c.pace.learn(r, header, err)
	c.barred.learn(in, k.deed(), err)
	return err
}

// A caller makes a call that belongs to no channel. What says why, for the log.
type caller func(ctx context.Context, what string, k call) error

// attempt is the caller that tries once.
func (c *Client) attempt(ctx context.Context, _ string, k call) error { return c.paced(ctx, "", k) }

// persist repeats a call that is safe to repeat until Discord accepts or refuses it.
func (c *Client) persist(ctx context.Context, what string, k call) error {
	for pause := c.timing.firstBackoff; ; pause = min(2*pause, maxOutageBackoff) {
		err := c.paced(ctx, "", k)
		wait, again := retryIn(err, pause)
		if refusalIn(err).status == http.StatusUnauthorized {
			return errBadToken
		}
		if !again || ctx.Err() != nil {
			return err
		}
		c.log.Warn("could not "+what, "error", err, "retry_in", wait)
		if err := sleep(ctx, wait); err != nil {
			return err
		}
	}
}

// insist is the caller that waits out a short rate limit or a fault, a few
// times. It asks again whatever was forbidden before.
func (c *Client) insist(ctx context.Context, _ string, k call) error {
	for attempt := 1; ; attempt++ {
		if err := c.pace.global.Wait(ctx); err != nil {
			return fmt.Errorf("%w: %w", chat.ErrUnavailable, err)
		}
		_, err := c.do(ctx, k)
		wait, again := retryIn(err, c.timing.retryAfter)
		if !again || attempt == replyAttempts || wait > maxReplyPause || sleep(ctx, wait) != nil {
			return err
		}
	}
}
