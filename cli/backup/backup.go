// Package backup compacts the database on a schedule, and keeps its latest copies.
package backup

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"time"

	"github.com/robfig/cron/v3"

	"cluebot/storage"
)

// A Keeper looks after one database.
type Keeper struct {
	Store *storage.Store
	// Dir holds the backups, whose names begin with Name.
	Dir, Name string
	// Keep is how many there are, beside one kept for its sound records. With 0 there are none, and compaction goes on.
	Keep     int
	Schedule cron.Schedule
	Logger   *slog.Logger
}

// Run works until ctx ends. It first makes up for a run that was missed while the bot was down.
func (k Keeper) Run(ctx context.Context) {
	if _, err := k.Store.Size(); err != nil {
		k.Logger.Error("the check at start found damage", "error", err)
	}
	next := k.Schedule.Next(k.lastRun().Local())
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Until(next)):
		}
		began := time.Now()
		if err := k.Once(began); errors.Is(err, errFlawed) {
			k.Logger.Error("the database's upkeep found damage", "error", err)
		} else if err != nil {
			k.Logger.Error("the database's upkeep failed", "error", err)
		} else {
			k.Logger.Info("the database's upkeep is done", "took", time.Since(began).Round(time.Millisecond))
		}
		next = k.Schedule.Next(time.Now())
	}
}

// lastRun is when the upkeep last ran, or the start of Unix time. A time in the future was misread, and is ignored.
func (k Keeper) lastRun() time.Time {
	if k.Keep > 0 {
		return k.Latest()
	}
	last := time.Unix(0, 0)
	_ = k.Store.View(func(tx *storage.Tx) error { // if this fails, so will the upkeep, which logs why
		if noted := tx.LastUpkeep(); noted.After(last) && !noted.After(time.Now()) {
			last = noted
		}
		return nil
	})
	return last
}

var errFlawed = errors.New("the upkeep is done, but the database has flaws")

// Once backs up, and then compacts. Old backups go only when a new one is whole.
// It reports any damage, even if that did not stop it.
func (k Keeper) Once(now time.Time) error {
	var err error
	if k.Keep > 0 {
		err = os.MkdirAll(k.Dir, 0o700)
		if err == nil {
			err = k.Store.Backup(k.path(now))
		}
		if errors.Is(err, storage.ErrDamaged) {
			return err
		}
	}
	// With no backup made, it is the compaction that vouches for the database.
	compacted := k.Store.Compact()
	if err == nil && (k.Keep > 0 || compacted == nil) {
		err = k.prune(now)
	}
	if k.Keep == 0 && compacted == nil {
		compacted = k.Store.Update(func(tx *storage.Tx) error { return tx.SetLastUpkeep(now) })
	}
	if err := errors.Join(err, compacted); err != nil {
		return err
	}
	if _, err := k.Store.Size(); err != nil {
		return fmt.Errorf("%w: %w", errFlawed, err)
	}
	return nil
}
