package discord

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"time"

	"github.com/bwmarrin/discordgo"
	"golang.org/x/time/rate"
)

const (
	// maxOutageBackoff is the longest wait between attempts that cost nothing.
	maxOutageBackoff = 30 * time.Second
	// maxBackoff is the longest wait between attempts that identify, and how
	// long a session must last to start the waits afresh. So a shard that keeps
	// failing starts under 300 sessions a day.
	maxBackoff = 5 * time.Minute
	// identifyReserve is left unspent: at zero, Discord resets the token.
	identifyReserve = 50
	// resumeAttempts is how many may fail in a row before a session is given up.
	resumeAttempts = 4
)

// Close codes.
const (
	closeUnknown     = 4000 // the first of Discord's own
	closeBadSequence = 4007
	closeTimedOut    = 4009
)

// A gatewayPlan is Discord's advice on connecting.
type gatewayPlan struct {
	Shards int `json:"shards"`
	Limit  struct {
		Total       int   `json:"total"`
		Remaining   int   `json:"remaining"`
		ResetAfter  int64 `json:"reset_after"`
		Concurrency int   `json:"max_concurrency"`
	} `json:"session_start_limit"`
}

func (p gatewayPlan) spent() bool { return p.Limit.Total > 0 && p.Limit.Remaining <= identifyReserve }

// awaitGateway returns once Discord answers and has identifies to spare.
func (c *Client) awaitGateway(ctx context.Context) (gatewayPlan, error) {
	for {
		var plan gatewayPlan
		err := c.persist(ctx, "reach Discord",
			call{method: http.MethodGet, url: discordgo.EndpointGatewayBot, into: &plan})
		if err != nil {
			return plan, err
		}
		if !plan.spent() {
			plan.Shards = max(plan.Shards, 1)
			return plan, nil
		}
		wait := max(time.Duration(plan.Limit.ResetAfter)*time.Millisecond, c.timing.firstBackoff)
		c.log.Error("the day's gateway connections are nearly spent", "retry_in", wait)
		if err := sleep(ctx, wait); err != nil {
			return plan, err
		}
	}
}

// A shard keeps one gateway connection open.
type shard struct {
	client     *Client
	id, count  int
	identifies *rate.Limiter
	events     *dispatcher
}

func (c *Client) newShards(plan gatewayPlan, events *dispatcher) []*shard {
	buckets := make([]*rate.Limiter, max(plan.Limit.Concurrency, 1))
	for i := range buckets {
		buckets[i] = rate.NewLimiter(rate.Every(c.timing.identifyEvery), 1)
	}
	shards := make([]*shard, plan.Shards)
	for id := range shards {
		shards[id] = &shard{c, id, plan.Shards, buckets[id%len(buckets)], events}
	}
	return shards
}

// run reconnects until ctx ends or Discord refuses the bot for good.
func (s *shard) run(ctx context.Context) error {
	c := s.client
	waits := backoff{first: c.timing.firstBackoff}
	for {
		if err := sleep(ctx, s.identifies.Reserve().Delay()); err != nil {
			return err
		}
		began := time.Now()
		identified, err := s.keepSession(ctx)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if fatal := fatalClose(err); fatal != nil {
			return fatal
		}
		wait := waits.after(time.Since(began), identified)
		c.log.Warn("lost the gateway", "shard", s.id, "error", c.describe(err, ""), "retry_in", wait)
		if err := sleep(ctx, wait); err != nil {
			return err
		}
		if _, err := c.awaitGateway(ctx); errors.Is(err, errBadToken) {
			return err
		}
	}
}

// keepSession starts a session and resumes it for as long as it can. It says
// why the session ended, and whether it may have spent an identify.
func (s *shard) keepSession(ctx context.Context) (identified bool, err error) {
	c, session := s.client, s.newSession()
	last := s.connect(ctx, session)
	if last.served == 0 {
		return last.greeted, last.cause
	}
	// Commands sent in the gap can be answered for 3 s, so the first attempt does not wait.
	var wait time.Duration
	for failures := 0; ctx.Err() == nil && failures < resumeAttempts; {
		c.log.Warn("lost the gateway, and will resume", "shard", s.id,
			"error", c.describe(last.cause, ""), "retry_in", wait)
		if err := sleep(ctx, wait); err != nil {
			return true, err
		}
		last = s.connect(ctx, session)
		if spoilsSession(last) {
			break
		}
		wait = min(max(2*wait, c.timing.firstBackoff), maxOutageBackoff)
		failures++
		if last.served > 0 {
			failures = 0
		}
		if last.served >= maxOutageBackoff {
			wait = 0
		}
	}
	return true, last.cause
}

// spoilsSession reports whether an attempt to resume must be the last.
func spoilsSession(e ending) bool {
	code := closeCode(e.cause)
	switch {
	case errors.Is(e.cause, errStuck), errors.Is(e.cause, errRefused):
		return true
	case code == closeBadSequence, code == closeTimedOut, fatalClose(e.cause) != nil:
		return true
	}
	// When a resume is refused, discordgo identifies. That must not get round the backoff.
	return e.identified && e.served < maxBackoff
}

// fatalClose explains a close code after which Discord must not be tried again.
func fatalClose(err error) error {
	code := closeCode(err)
	switch code {
	case 4004:
		return errBadToken
	case 4010, 4011:
		return fmt.Errorf("the gateway wants another number of shards (close code %d): start the bot again", code)
	case 4012, 4013, 4014:
		return fmt.Errorf(
			"the gateway no longer accepts this version or its intents (close code %d): upgrade the bot", code)
	}
	return nil
}

// A backoff spaces a shard's attempts to connect.
type backoff struct {
	first time.Duration
	// The latest waits after an attempt that identified, and one that did not.
	costly, free time.Duration
}

// after returns the wait that follows a connection, with up to a quarter added
// so that shards do not return together.
func (b *backoff) after(lasted time.Duration, identified bool) time.Duration {
	if lasted >= maxBackoff {
		b.costly = 0
	}
	b.free = min(max(2*b.free, b.first), maxOutageBackoff)
	wait := b.free
	if identified {
		b.costly, b.free = min(max(2*b.costly, b.first), maxBackoff), 0
		wait = b.costly
	}
	return wait + rand.N(wait/4+1)
}
