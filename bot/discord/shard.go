package discord

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
	"golang.org/x/time/rate"
)

const (
	// maxOutageBackoff is the longest wait between attempts that cost nothing.
	maxOutageBackoff = 30 * time.Second
	// maxBackoff is the longest wait between attempts that identify, and how
	// long a session must last to start the waits afresh. So a shard that keeps
	// failing spends under 300 of the day's 1,000 identifies.
	maxBackoff = 5 * time.Minute
	// identifyReserve is left unspent: at zero, Discord resets the token.
	identifyReserve = 50
	// resumeAttempts is how many may fail in a row before a session is given up.
	resumeAttempts = 4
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
	c := s.client
	last := s.connect(ctx, bookmark{})
	identified = last.greeted
	// Commands sent in the gap can be answered for 3 s, so the first attempt does not wait.
	var wait time.Duration
	for failures := 0; ctx.Err() == nil && last.resumable() && failures < resumeAttempts; {
		c.log.Warn("lost the gateway, and will resume", "shard", s.id,
			"error", c.describe(last.cause, ""), "retry_in", wait)
		if err := sleep(ctx, wait); err != nil {
			return identified, err
		}
		last = s.connect(ctx, last.mark)
		wait = min(max(2*wait, c.timing.firstBackoff), maxOutageBackoff)
		failures++
		if last.served > 0 {
			failures = 0
		}
		if last.served >= maxOutageBackoff {
			wait = 0
		}
	}
	return identified, last.cause
}

// An ending is how a connection ended.
type ending struct {
	cause   error
	greeted bool
	served  time.Duration // since READY or RESUMED; 0 without either
	mark    bookmark
}

func (e ending) resumable() bool {
	if closed, ok := errors.AsType[*websocket.CloseError](e.cause); ok &&
		(closed.Code == closeBadSequence || closed.Code == closeTimedOut) {
		return false
	}
	return e.mark.session != "" && !errors.Is(e.cause, errSessionEnded) && fatalClose(e.cause) == nil
}

// connect runs one connection to its end, resuming from a bookmark unless that
// is zero. It never takes the session's lock, so nothing that goes wrong in
// there can hold it up.
func (s *shard) connect(running context.Context, from bookmark) ending {
	c := s.client
	ctx, end := context.WithCancelCause(running)
	defer end(nil)
	screen := &screen{
		ctx: ctx, end: end, running: running, client: c, deliver: func(e event) {
			e.shard = s.id
			s.events.dispatch(e)
		},
		outward: websocket.Dialer{Proxy: http.ProxyFromEnvironment, HandshakeTimeout: restTimeout},
		from:    from, mark: from, live: make(chan struct{}),
	}
	go func() {
		defer screen.survive()
		if err := s.open(screen.dialer(), from); err != nil {
			end(err)
		}
	}()

	var served time.Duration
	select {
	case <-screen.live:
		began := time.Now()
		c.log.Info("connected to Discord", "shard", s.id, "shards", s.count, "resumed", from.session != "")
		s.events.shardUp()
		<-ctx.Done()
		s.events.shardDown(screen.lastHeard())
		served = max(time.Since(began), 1)
	case <-time.After(c.timing.open):
		end(errors.New("the gateway did not get ready in time"))
	case <-ctx.Done():
	}
	return ending{context.Cause(ctx), screen.greeted.Load(), served, screen.bookmark()}
}

// open starts a discordgo session, which ends with its connection.
func (s *shard) open(dialer *websocket.Dialer, from bookmark) error {
	session, err := discordgo.New("Bot " + s.client.token)
	if err != nil {
		return err
	}
	session.Client, session.Dialer, session.UserAgent = s.client.rest, dialer, userAgent
	if from.url != "" {
		session.Client = &http.Client{Transport: knownGateway(from.url)}
	}
	session.ShardID, session.ShardCount = s.id, s.count
	session.Identify.Intents = discordgo.IntentGuilds
	session.ShouldReconnectOnError, session.ShouldRetryOnRateLimit, session.MaxRestRetries = false, false, 0
	session.StateEnabled, session.Compress = false, false
	session.LogLevel = discordgo.LogError - 1 // its log is global, and quotes payloads
	return session.Open()
}

// fatalClose explains a close code after which Discord must not be tried again.
func fatalClose(err error) error {
	closed, ok := errors.AsType[*websocket.CloseError](err)
	if !ok {
		return nil
	}
	switch closed.Code {
	case 4004:
		return errBadToken
	case 4010, 4011:
		return fmt.Errorf("the gateway wants another number of shards (close code %d): start the bot again",
			closed.Code)
	case 4012, 4013, 4014:
		return fmt.Errorf("the gateway no longer accepts this version or its intents (close code %d): upgrade the bot",
			closed.Code)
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
