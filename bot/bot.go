// Package bot is the game assistant behind every front end: a request goes in
// and a private reply comes out, while boards, notebooks and public posts leave
// through a queue. It lists the games, and hands them to a host that knows none by name.
package bot

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"time"

	"github.com/robfig/cron/v3"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame"
	"cluebot/bot/daily"
	"cluebot/bot/engine"
	"cluebot/bot/outbox"
	"cluebot/bot/pentago"
	"cluebot/config"
	"cluebot/internal/i18n"
	"cluebot/internal/ident"
	"cluebot/reasoning/odds"
	"cluebot/storage"
)

// Options are what a bot is made from. All are required, but for the last four.
type Options struct {
	Store  *storage.Store
	Sender chat.Sender
	// Serves says whether the sender can reach a channel. Scheduled work leaves other games to their own front end.
	Serves func(ident.Channel) bool
	Logger *slog.Logger
	Now    func() time.Time
	// Random supplies deals and seeds, so outside tests it is crypto/rand.
	Random io.Reader

	// StaleAfter ends a quiet game, and KeepFor deletes an ended one.
	StaleAfter, KeepFor time.Duration
	CleanupCron         config.Schedule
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
	printer *i18n.Printer
	host    *engine.Engine
}

// New makes a bot. The caller closes it, and then the store.
func New(o Options) *Bot { return newBot(o, i18n.InEnglish, games(o)) }

func games(o Options) []engine.Offering {
	const cachedReports = 512
	contests := []engine.Contest{
		cluegame.TableContest, cluegame.MansionContest, cluegame.QuickContest, pentago.Contest, daily.Contest,
	}
	return []engine.Offering{
		engine.Offer(cluegame.Kind{
			Odds: odds.NewService(cachedReports), Store: o.Store, Log: o.Logger, PrivacyURL: o.PrivacyURL,
		}),
		engine.Offer(pentago.Kind{}),
		engine.Offer(&daily.Kind{Store: o.Store}),
		engine.OfferAlone(engine.Records{Store: o.Store, Now: o.Now, Contests: contests}.Action()),
	}
}

func newBot(o Options, p *i18n.Printer, games []engine.Offering) *Bot {
	return &Bot{o, p, engine.New(engine.Options{
		Env:   engine.Env{Now: o.Now, Random: o.Random, English: p, Log: o.Logger, TurnTimeout: o.TurnTimeout},
		Store: o.Store, Sender: o.Sender, Serves: o.Serves, StaleAfter: o.StaleAfter, KeepFor: o.KeepFor,
		Workers: o.Workers, Throttle: o.Throttle, Observe: o.Observe, Explain: explain, WaysOut: waysOut,
	}, games...)}
}

// Commands describes the slash commands.
func (b *Bot) Commands() []chat.Command { return b.host.Commands(b.printer) }

// Handle answers a request. A failure or a panic costs this one reply.
func (b *Bot) Handle(ctx context.Context, r chat.Request) chat.Reply { return b.host.Handle(ctx, r) }

// publishCron includes midnight. The other hours make up for a post that failed, or a machine that slept.
const publishCron = "CRON_TZ=UTC 0 * * * *"

// Run catches up on unsent messages, then does the scheduled work until ctx ends.
func (b *Bot) Run(ctx context.Context) error {
	logger := cron.PrintfLogger(slog.NewLogLogger(b.options.Logger.Handler(), slog.LevelError))
	// In the other order, one panic would stop a job for good.
	schedule := cron.New(cron.WithChain(cron.SkipIfStillRunning(logger), cron.Recover(logger)))
	cleanups, err := b.options.CleanupCron.Parse()
	if err != nil {
		return fmt.Errorf("the cleanup schedule %w", err)
	}
	schedule.Schedule(cleanups, cron.FuncJob(func() { b.host.CleanUp(ctx) }))
	if _, err := schedule.AddFunc(publishCron, b.host.Publish); err != nil {
		return fmt.Errorf("the schedule of daily posts: %w", err)
	}
	schedule.Start()
	b.host.CatchUp(ctx)
	b.host.Publish()
	b.host.RunTimers(ctx)
	<-schedule.Stop().Done()
	return nil
}

// LeftGuild has everything kept for a server deleted in a day, unless the bot is invited back.
func (b *Bot) LeftGuild(guild ident.Guild) { b.host.LeftGuild(guild) }

// KnownGuilds lists the servers that have data here.
func (b *Bot) KnownGuilds(application string) []ident.Guild { return b.host.KnownGuilds(application) }

// JoinedGuild says that the bot is in a server, for the first time or again.
func (b *Bot) JoinedGuild(guild ident.Guild) { b.host.JoinedGuild(guild) }

// Deafened holds the turn timers, because players have not been able to reach
// the bot since this time. The zero time is before the process started.
func (b *Bot) Deafened(since time.Time) { b.host.Deafened(since) }

// Hearing lets the timers go on, with the time that they had left.
func (b *Bot) Hearing() { b.host.Hearing() }

// AnswerLost says that a request's user never saw its reply. If they give the same command again, they are asked first.
func (b *Bot) AnswerLost(r chat.Request) { b.host.AnswerLost(r) }

// Flush waits until every queued message has been sent or given up.
func (b *Bot) Flush(ctx context.Context) error { return b.host.Outbox().Flush(ctx) }

// OutboxStats counts the messages that are not replies.
func (b *Bot) OutboxStats() outbox.Stats { return b.host.Outbox().Stats() }

// Close sends what it can before ctx ends. The rest catches up at the next start.
func (b *Bot) Close(ctx context.Context) error { return b.host.Outbox().Close(ctx) }
