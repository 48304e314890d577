package bot

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/robfig/cron/v3"

	"cluebot/storage"
)

// Run catches up on unsent messages, then does the scheduled work until ctx ends.
func (b *Bot) Run(ctx context.Context) error {
	logger := cron.PrintfLogger(slog.NewLogLogger(b.log.Handler(), slog.LevelError))
	// In the other order, one panic would stop a job for good.
	schedule := cron.New(cron.WithChain(cron.SkipIfStillRunning(logger), cron.Recover(logger)))
	if _, err := schedule.AddFunc(b.options.CleanupCron, func() { b.cleanUp(ctx) }); err != nil {
		return fmt.Errorf("the cleanup schedule: %w", err)
	}
	schedule.Start()
	b.catchUpAll(ctx)
	b.runTimers(ctx)
	<-schedule.Stop().Done()
	return nil
}

func (b *Bot) catchUpAll(ctx context.Context) {
	now := b.options.Now()
	b.forEach(ctx, "catch up", func(tx *storage.Tx) []storage.GameID {
		// A crash can also come between a game's end and its last messages.
		const latestEnded = 200
		ended := tx.Before(storage.Ended, now)
		return append(idleSince(tx, now), ended[max(0, len(ended)-latestEnded):]...)
	}, func(id storage.GameID) error {
		g, err := b.load(id)
		if err == nil && b.options.Serves(g.Channel) {
			b.catchUp(g)
		}
		return err
	})
}

// idleSince lists the games that have not ended, and have had no public entry after a time.
func idleSince(tx *storage.Tx, t time.Time) []storage.GameID {
	return append(tx.Before(storage.Warned, t), tx.Before(storage.Live, t)...)
}

// errNotDue rolls back a cleanup step that a player's entry has overtaken.
var errNotDue = errors.New("the game is no longer due")

// forEach visits the games that an index lists. One that fails does not stop the rest.
func (b *Bot) forEach(ctx context.Context, step string, list func(*storage.Tx) []storage.GameID, visit func(storage.GameID) error) {
	var ids []storage.GameID
	if err := b.store.View(func(tx *storage.Tx) error { ids = list(tx); return nil }); err != nil {
		b.log.Error("could not list games", "step", step, "error", err)
	}
	for _, id := range ids {
		if ctx.Err() != nil {
			return
		}
		if err := visit(id); err != nil && !errors.Is(err, errNotDue) && !errors.Is(err, storage.ErrNotFound) {
			b.log.Error("a game was skipped", "step", step, "game", id, "error", err)
		}
	}
}

// cleanUp deletes, ends and warns. It reads only the games that the indexes say are due.
func (b *Bot) cleanUp(ctx context.Context) {
	now := b.options.Now()
	expired, stale := now.Add(-b.options.KeepFor), now.Add(-b.options.StaleAfter)
	quiet := stale.Add(b.options.StaleAfter / 4)
	b.forEach(ctx, "delete", func(tx *storage.Tx) []storage.GameID {
		return tx.Before(storage.Ended, expired)
	}, func(id storage.GameID) error { return b.deleteExpired(id, expired) })
	b.forEach(ctx, "end", func(tx *storage.Tx) []storage.GameID {
		return idleSince(tx, stale)
	}, func(id storage.GameID) error { return b.endStale(id, stale) })
	// A game that is too damaged to be ended goes when it would have gone anyway.
	overdue := stale.Add(-b.options.KeepFor)
	b.forEach(ctx, "delete damaged", func(tx *storage.Tx) []storage.GameID {
		return idleSince(tx, overdue)
	}, b.deleteUnreadable)
	b.forEach(ctx, "warn", func(tx *storage.Tx) []storage.GameID {
		return tx.Before(storage.Live, quiet)
	}, func(id storage.GameID) error { return b.warnQuiet(id, quiet) })
}

func (b *Bot) warnQuiet(id storage.GameID, due time.Time) error {
	g, err := b.update(id, func(_ *storage.Tx, g *game) error {
		if g.Stage != storage.Live || g.Since.After(due) || !b.options.Serves(g.Channel) {
			return errNotDue
		}
		g.Stage = storage.Warned
		return nil
	})
	if err != nil {
		return err
	}
	text := "This game has gone quiet. Unless someone plays on or presses Keep, it ends " + timestamp(g.Since.Add(b.options.StaleAfter)) + "."
	b.post(g, g.notice(text, buttonRows(button("Keep", g.control(doKeep)))...)...)
	return nil
}

func (b *Bot) endStale(id storage.GameID, due time.Time) error {
	g, err := b.update(id, func(_ *storage.Tx, g *game) error {
		if g.isOver() || g.Since.After(due) || !b.options.Serves(g.Channel) {
			return errNotDue
		}
		g.finish(endedStale, b.options.Now())
		return nil
	})
	if err != nil {
		return err
	}
	text := "This game was quiet for too long, and has ended. It is deleted " + timestamp(g.Since.Add(b.options.KeepFor)) + "."
	b.post(g, g.notice(text, g.reopenButton()...)...)
	return nil
}

func (b *Bot) deleteExpired(id storage.GameID, due time.Time) error {
	return b.store.Update(func(tx *storage.Tx) error {
		if record, err := tx.Game(id); err == nil && record.Since.After(due) {
			return nil
		}
		return tx.Delete(id)
	})
}

func (b *Bot) deleteUnreadable(id storage.GameID) error {
	return b.store.Update(func(tx *storage.Tx) error {
		if _, err := decode(tx.Game(id)); !errors.Is(err, storage.ErrUnreadable) {
			return errNotDue
		}
		return tx.Delete(id)
	})
}

// timestamp is shown by Discord in each reader's own time zone.
func timestamp(t time.Time) string { return fmt.Sprintf("<t:%d:f>", t.Unix()) }
