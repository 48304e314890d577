package discord

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"

	"cluebot/bot/chat"
	"cluebot/internal/ident"
)

const (
	// A burst and a second's refill add up to Discord's 50 requests a second.
	globalBurst = 5
	globalRate  = 45
	// forbiddenFor is how long a forbidden call is taken to be forbidden still.
	forbiddenFor = time.Minute
	maxHolds     = 1 << 14
)

// A route is a kind of call in one channel, which Discord limits or forbids as a whole. The zero route is every call.
type route struct {
	channel       ident.Channel
	method        string
	pins, uploads bool
}

// plain returns the same route without files, whose rate limit it shares.
func (r route) plain() route {
	r.uploads = false
	return r
}

// A hold says that Discord would refuse a route's calls.
type hold struct {
	until     time.Time
	forbidden error // nil for a rate limit
}

// A pacer keeps back calls that Discord would refuse, because too many refusals
// get an address banned. Answers to interactions are exempt and never come here.
//
// discordgo's limiter cannot do this. It has no global rate, and it sleeps through
// cancellation, so that one long limit would hold up the outbox and the bot's exit.
type pacer struct {
	global *rate.Limiter
	holds  *lru.Cache[route, hold]
}

func newPacer() *pacer {
	holds, _ := lru.New[route, hold](maxHolds) // it fails only on a size below 1
	return &pacer{rate.NewLimiter(globalRate, globalBurst), holds}
}

// paced makes one attempt at a call that counts against the rate limits.
func (c *Client) paced(ctx context.Context, in ident.Channel, k call) error {
	r := route{in, k.method, k.pins, len(k.files) > 0}
	if err := c.pace.check(r); err != nil {
		return err
	}
	if err := c.pace.wait(ctx); err != nil {
		return err
	}
	if err := c.pace.check(r); err != nil { // a limit may have begun during the wait
		return err
	}
	header, err := c.do(ctx, k)
	c.pace.learn(r, header, err)
	return err
}

// wait takes a share of the global rate.
func (p *pacer) wait(ctx context.Context) error {
	if err := p.global.Wait(ctx); err != nil {
		return fmt.Errorf("%w: %w", chat.ErrUnavailable, err)
	}
	return nil
}

// check returns the refusal that a call would meet, if that is known.
func (p *pacer) check(r route) error {
	for _, scope := range []route{r, r.plain(), {}} {
		h, _ := p.holds.Get(scope)
		wait := time.Until(h.until)
		switch {
		case wait <= 0:
		case h.forbidden != nil:
			return h.forbidden
		default:
			return chat.RateLimitError{Wait: wait}
		}
	}
	return nil
}

// learn notes what the outcome of a call says about the next.
func (p *pacer) learn(r route, header http.Header, err error) {
	now := time.Now()
	limit, limited := errors.AsType[chat.RateLimitError](err)
	switch {
	case limited && refusalIn(err).Global:
		p.holds.Add(route{}, hold{until: now.Add(limit.Wait)})
	case limited:
		p.holds.Add(r.plain(), hold{until: now.Add(limit.Wait)})
	case errors.Is(err, chat.ErrForbidden) && r.channel != "":
		p.holds.Add(r, hold{now.Add(forbiddenFor), err})
	case header.Get("X-RateLimit-Remaining") == "0":
		reset, _ := strconv.ParseFloat(header.Get("X-RateLimit-Reset-After"), 64)
		p.holds.Add(r.plain(), hold{until: now.Add(seconds(reset))})
	}
}

// permit lifts the holds that an interaction's list of missing permissions disproves.
// The list says nothing of pinning, or of a server's ban on uploads.
func (p *pacer) permit(in ident.Channel, missing []chat.Permission) {
	if slices.ContainsFunc(missing, func(p chat.Permission) bool { return p != chat.AttachFiles }) {
		return
	}
	lift := func(r route) {
		h, _ := p.holds.Peek(r)
		if h.forbidden != nil && refusalIn(h.forbidden).Code != codeUploadsRestricted {
			p.holds.Remove(r)
		}
	}
	for _, method := range []string{http.MethodPost, http.MethodPatch, http.MethodDelete} {
		lift(route{channel: in, method: method})
		if len(missing) == 0 {
			lift(route{channel: in, method: method, uploads: true})
		}
	}
}
