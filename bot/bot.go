// Package bot is the game assistant behind every front end: a request goes in
// and a private reply comes out, while boards, notebooks and public posts leave
// through a queue. It lists the games, and hands them to an engine that knows none by name.
package bot

import (
	"context"
	"fmt"
	"log/slog"

	"github.com/robfig/cron/v3"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame"
	"cluebot/bot/daily"
	"cluebot/bot/engine"
	"cluebot/bot/pentago"
	"cluebot/config"
	"cluebot/internal/i18n"
	"cluebot/reasoning/odds"
)

// Options are what a bot is made from. New fills in the engine's English, Explain and WaysOut.
type Options struct {
	engine.Options
	CleanupCron config.Schedule
	// PrivacyURL may be empty.
	PrivacyURL string
}

// A Bot is an engine with these games and their schedule. It is safe for concurrent use.
type Bot struct {
	*engine.Engine
	options Options
}

// New makes a bot. The caller closes it, and then the store.
func New(o Options) *Bot { return newBot(o, i18n.InEnglish, games(o)) }

func games(o Options) []engine.Offering {
	const cachedReports = 512
	contests := append(cluegame.Contests(), pentago.Contest, daily.Contest)
	return []engine.Offering{
		engine.Offer(cluegame.Kind{
			Odds: odds.NewService(cachedReports), Store: o.Store, Log: o.Log, PrivacyURL: o.PrivacyURL,
		}),
		engine.Offer(pentago.Kind{}),
		engine.Offer(daily.NewKind(o.Store)),
		engine.OfferAlone(engine.Records{Store: o.Store, Now: o.Now, Contests: contests}.Action()),
	}
}

func newBot(o Options, english *i18n.Printer, games []engine.Offering) *Bot {
	o.English, o.Explain, o.WaysOut = english, explain, waysOut
	return &Bot{engine.New(o.Options, games...), o}
}

// Commands describes the slash commands in English.
func (b *Bot) Commands() []chat.Command { return b.Engine.Commands(b.options.English) }

// publishCron includes midnight in every zone, and makes up for a post that failed or a machine that slept.
const publishCron = "CRON_TZ=UTC */15 * * * *"

// Run catches up on unsent messages, then does the scheduled work until ctx ends.
func (b *Bot) Run(ctx context.Context) error {
	logger := cron.PrintfLogger(slog.NewLogLogger(b.options.Log.Handler(), slog.LevelError))
	// In the other order, one panic would stop a job for good.
	schedule := cron.New(cron.WithChain(cron.SkipIfStillRunning(logger), cron.Recover(logger)))
	cleanups, err := b.options.CleanupCron.Parse()
	if err != nil {
		return fmt.Errorf("the cleanup schedule %w", err)
	}
	schedule.Schedule(cleanups, cron.FuncJob(func() { b.CleanUp(ctx) }))
	if _, err := schedule.AddFunc(publishCron, b.Publish); err != nil {
		return fmt.Errorf("the schedule of daily posts: %w", err)
	}
	schedule.Start()
	b.CatchUp(ctx)
	b.Publish()
	b.RunTimers(ctx)
	<-schedule.Stop().Done()
	return nil
}

// Flush waits until every queued message has been sent or given up.
func (b *Bot) Flush(ctx context.Context) error { return b.Outbox().Flush(ctx) }

// Close sends what it can before ctx ends. The rest catches up at the next start.
func (b *Bot) Close(ctx context.Context) error { return b.Outbox().Close(ctx) }
