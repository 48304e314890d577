// Package bot is the game assistant behind every front end: a request goes in
// and a private reply comes out, while boards, notebooks and public posts leave
// through a queue.
//
// One table declares every command and button, with who may use it. A handler
// changes a game only through call.change, which commits before the reply is
// made and then queues whichever live messages the change has outdated. What
// is public is drawn from the public view, whoever asked for it.
package bot

import (
	"context"
	"io"
	"log/slog"
	"time"

	"golang.org/x/sync/singleflight"
	"golang.org/x/time/rate"

	"cluebot/internal/plumbing/chat"
	"cluebot/internal/plumbing/outbox"
	"cluebot/internal/plumbing/pool"
	"cluebot/internal/reasoning/analysis"
	"cluebot/storage"
)

// Options are what a bot is made from. All are required, but for the last four.
type Options struct {
	Store  *storage.Store
	Sender chat.Sender
	// Serves says whether the sender can reach a channel. Scheduled work leaves other games to their own front end.
	Serves func(chat.ChannelID) bool
	Logger *slog.Logger
	Now    func() time.Time
	// Random supplies deals and seeds, so outside tests it is crypto/rand.
	Random io.Reader

	// StaleAfter ends a quiet game, and KeepFor deletes an ended one.
	StaleAfter, KeepFor time.Duration
	CleanupCron         string
	// TurnTimeout is how long a dealt game waits for a person.
	TurnTimeout time.Duration

	// Workers is how many heavy tasks run at once, by default one for each core.
	Workers    int
	PrivacyURL string
	// Throttle limits each user's rate of heavy commands.
	Throttle bool
	// Observe is told of each request: its action, whether that was done, refused or failed, and how long it took.
	Observe func(action, outcome string, took time.Duration)
}

// A Bot answers requests. It is safe for concurrent use.
type Bot struct {
	options Options
	store   *storage.Store
	log     *slog.Logger
	actions []action
	outbox  *outbox.Queue
	pool    *pool.Pool
	reports *analysis.Cache
	// moving keeps a request and a timer from thinking about the same move.
	moving   singleflight.Group
	throttle throttle
}

const cachedReports = 512

// New makes a bot. The caller closes it, and then the store.
func New(o Options) *Bot {
	return &Bot{
		options:  o,
		store:    o.Store,
		log:      o.Logger,
		actions:  actionTable(),
		outbox:   outbox.New(outbox.Options{Logger: o.Logger}),
		pool:     pool.New(o.Workers),
		reports:  analysis.NewCache(cachedReports),
		throttle: throttle{purses: map[chat.UserID]*rate.Limiter{}},
	}
}

// Flush waits until every queued message has been sent or given up.
func (b *Bot) Flush(ctx context.Context) error { return b.outbox.Flush(ctx) }

// OutboxStats counts the messages that are not replies.
func (b *Bot) OutboxStats() outbox.Stats { return b.outbox.Stats() }

// Close sends what it can before ctx ends. The rest catches up at the next start.
func (b *Bot) Close(ctx context.Context) error { return b.outbox.Close(ctx) }

// working gives heavy work a deadline, and its channel a fair share of the pool.
func (b *Bot) working(ctx context.Context, channel chat.ChannelID) (context.Context, context.CancelFunc) {
	// Long enough for the largest simulation, and well inside a reply token's 15 minutes.
	const deadline = 5 * time.Minute
	return context.WithTimeout(b.pool.Context(ctx, string(channel)), deadline)
}
