// Package discord connects a [chat.Handler] to Discord.
//
// discordgo holds the gateway, and a shard reopens it whenever it is lost. REST
// calls use discordgo's routes and payload types but not its rate limiter, which
// sleeps through cancellation, never frees a bucket and hides the code of a 429.
package discord

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"cluebot/bot/chat"
	"cluebot/config"
	"cluebot/internal/ident"
)

// Options says which bot to be, and where. Package config has checked the values.
type Options struct {
	Token config.Token
	// GuildID, when set, is the only server in which commands are registered.
	GuildID config.GuildID
	// APIURL, when set, replaces the scheme and host of every REST call.
	APIURL config.Origin
	// Logger may be nil.
	Logger *slog.Logger
}

// A Handler answers requests, and is told what happens to the connection and to the bot's servers.
type Handler interface {
	chat.Handler
	// JoinedGuild says that a server has the bot or its commands, newly or not.
	JoinedGuild(ident.Guild)
	// LeftGuild says that a server has removed them.
	LeftGuild(ident.Guild)
	// KnownGuilds lists the servers for which data is kept, and which have not left this application.
	KnownGuilds(application string) []ident.Guild
	// Deafened says that a shard has heard nothing since then.
	Deafened(since time.Time)
	// Hearing says that every shard hears.
	Hearing()
	// AnswerLost says that a request was handled, and that its user never saw the answer.
	AnswerLost(chat.Request)
}

// A Client is one bot's connection to Discord. It is a [chat.Sender] whether
// or not it is running.
type Client struct {
	token  string
	guild  string
	api    *url.URL // nil for Discord's own
	log    *slog.Logger
	timing timing

	rest   *http.Client
	files  *http.Client
	pace   *pacer
	nonces nonces
	clock  discordClock

	shards, shardsUp atomic.Int64
}

// timing holds the waits that tests shorten.
type timing struct {
	deferAfter    time.Duration
	progressEvery time.Duration
	retryAfter    time.Duration // between attempts at a reply
	pictures      time.Duration // for a message with pictures, before its words go alone
	drain         time.Duration // for handlers to finish before they are cancelled
	open          time.Duration // from dialling to READY or RESUMED
	close         time.Duration // for a session to close, before it counts as stuck; discordgo takes a second
	answer        time.Duration // for the gateway to answer a heartbeat
	identifyEvery time.Duration
	firstBackoff  time.Duration
}

const (
	restTimeout = 20 * time.Second
	// idleConnections lets a burst of replies reuse connections where there is no HTTP/2.
	idleConnections = 64
)

// New makes no connection.
func New(o Options) *Client {
	var api *url.URL
	if o.APIURL != "" {
		scheme, host, _ := strings.Cut(string(o.APIURL), "://")
		api = &url.URL{Scheme: scheme, Host: host}
	}
	transport := &http.Transport{
		Proxy:               http.ProxyFromEnvironment,
		ForceAttemptHTTP2:   true,
		MaxIdleConnsPerHost: idleConnections,
		IdleConnTimeout:     time.Minute,
		HTTP2:               &http.HTTP2Config{SendPingTimeout: 15 * time.Second},
	}
	return &Client{
		token: string(o.Token),
		guild: string(o.GuildID),
		api:   api,
		log:   cmp.Or(o.Logger, slog.New(slog.DiscardHandler)),
		rest:  newRESTClient(transport, api),
		files: newFileClient(transport, api),
		pace:  newPacer(),
		timing: timing{
			deferAfter:    1500 * time.Millisecond,
			progressEvery: time.Second,
			retryAfter:    250 * time.Millisecond,
			pictures:      6 * time.Second,
			drain:         6 * time.Second,
			open:          10 * time.Second,
			close:         3 * time.Second,
			answer:        10 * time.Second,
			identifyEvery: 5500 * time.Millisecond,
			firstBackoff:  time.Second,
		},
	}
}

// Connected reports whether every shard has a live gateway session.
func (c *Client) Connected() bool {
	up := c.shardsUp.Load()
	return up > 0 && up == c.shards.Load()
}

// Run registers h's commands and answers interactions, reconnecting as needed.
// When ctx ends it finishes the interactions in flight and returns nil. An
// error, such as a bad token, is one that trying again would not cure. Only
// one Run may be in progress.
func (c *Client) Run(ctx context.Context, h Handler) error {
	defer c.rest.CloseIdleConnections()
	events := newDispatcher(ctx, c, h)
	defer events.drain()

	err := c.serve(ctx, events)
	if ctx.Err() != nil {
		return nil
	}
	return err
}

func (c *Client) serve(ctx context.Context, events *dispatcher) error {
	plan, err := c.awaitGateway(ctx)
	if err != nil {
		return err
	}
	c.shards.Store(int64(plan.Shards))

	app, err := c.application(ctx, c.persist)
	if err != nil {
		return err
	}
	events.app = app.ID
	if app.InteractionsURL != "" {
		c.log.Error(interactionsURLAdvice)
	}
	c.log.Info("invite the bot to a server with this link", "url", inviteLink(app.ID))
	switch {
	case !app.allowsAccounts():
		c.log.Info("to let people add it to their own accounts, " +
			"tick User Install on the Developer Portal's Installation page, and restart")
	case c.guild != "":
		c.log.Info("or add it to your own account with this one, which needs DISCORD_GUILD_ID unset",
			"url", accountLink(app.ID))
	default:
		c.log.Info("or add it to your own account with this one", "url", accountLink(app.ID))
	}
	// Registering comes first, so that a bot restarted after each refusal spends
	// no identifies. A passing fault must not silence the commands that exist.
	commands := events.handler.Commands()
	err = c.register(ctx, c.attempt, app, commands)
	wait, again := retryIn(err, c.timing.firstBackoff)
	if err != nil && !again {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	if err != nil {
		c.log.Warn("will register commands later", "error", err, "retry_in", wait)
		group.Go(func() error {
			if err := sleep(ctx, wait); err != nil {
				return err
			}
			return c.register(ctx, c.persist, app, commands)
		})
	}
	for _, s := range c.newShards(plan, events) {
		group.Go(func() error {
			if err := s.run(ctx); err != nil {
				return fmt.Errorf("connecting to Discord: %w", err)
			}
			return nil
		})
	}
	return group.Wait()
}

// sleep waits for d, or until ctx ends.
func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
