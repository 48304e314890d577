package cli

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"runtime"
	"time"

	"golang.org/x/sync/errgroup"

	"cluebot/bot"
	"cluebot/bot/chat"
	"cluebot/bot/engine"
	"cluebot/config"
	"cluebot/internal/ident"
	"cluebot/storage"
)

// A frontEnd is Discord or the console.
type frontEnd struct {
	sender   chat.Sender
	serves   func(ident.Channel) bool
	throttle bool
	// pace is zero where nobody watches the computers move.
	pace time.Duration
	// startsDeaf holds the turn timers until the front end says that it hears.
	startsDeaf bool
	observe    func(action, outcome string, took time.Duration)
	run        func(context.Context, *bot.Bot, *storage.Store) error
}

// drainTime is how long queued messages get at shutdown.
const drainTime = 4 * time.Second

// host runs a bot behind a front end until that returns, then closes everything in order.
func host(ctx context.Context, settings config.Config, logger *slog.Logger, front frontEnd) error {
	store, err := openDatabase(settings)
	if err != nil {
		return err
	}
	// Go lets a busy goroutine keep its thread for 10 ms. With threads to spare,
	// a commit or an answer need not wait that long behind a simulation.
	const spareThreads = 2
	cores := runtime.GOMAXPROCS(0)
	runtime.GOMAXPROCS(cores + spareThreads)
	hosting := engine.Options{
		Env: engine.Env{
			Log: logger, Now: time.Now, Random: rand.Reader,
			TurnTimeout: time.Duration(settings.TurnTimeout), ComputerPace: front.pace,
		},
		Store: store, Sender: front.sender, Serves: front.serves,
		StaleAfter: time.Duration(settings.StaleAfter), KeepFor: time.Duration(settings.KeepFor),
		Workers: cores, Throttle: front.throttle, Observe: front.observe,
	}
	b := bot.New(bot.Options{
		Options: hosting, CleanupCron: settings.CleanupCron, PrivacyURL: string(settings.PrivacyURL),
	})
	if front.startsDeaf {
		b.Deafened(time.Time{})
	}

	running, stop := context.WithCancel(ctx)
	group, running := errgroup.WithContext(running)
	group.Go(func() error { return b.Run(running) })
	group.Go(func() error {
		defer stop()
		return front.run(running, b, store)
	})
	err = group.Wait()

	draining, cancel := context.WithTimeout(context.WithoutCancel(ctx), drainTime)
	defer cancel()
	if b.Close(draining) != nil {
		logger.Warn("some messages were not sent; boards and notebooks catch up at the next start")
	}
	return errors.Join(err, store.Close())
}
