// Package backup compacts the database on a schedule, and keeps its latest copies.
package backup

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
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

const nameLayout = "-20060102T150405Z.db"

// Run works until ctx ends. It first makes up for a run that was missed while the bot was down.
func (k Keeper) Run(ctx context.Context) {
	if _, err := k.Store.Size(); err != nil {
		k.Logger.Error("the check at start found damage", "error", err)
	}
	next := k.Schedule.Next(time.Now())
	if k.Keep > 0 {
		next = k.Schedule.Next(k.Latest().Local())
	}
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
		err = k.prune()
	}
	if err := errors.Join(err, compacted); err != nil {
		return err
	}
	if _, err := k.Store.Size(); err != nil {
		return fmt.Errorf("%w: %w", errFlawed, err)
	}
	return nil
}

// Latest is when the newest backup was taken, or the start of Unix time.
func (k Keeper) Latest() time.Time {
	taken, _ := k.list()
	return slices.MaxFunc(append(taken, time.Unix(0, 0)), time.Time.Compare)
}

func (k Keeper) path(taken time.Time) string {
	return filepath.Join(k.Dir, k.Name+taken.UTC().Format(nameLayout))
}

// list gives the times of the backups, oldest first. Other files in the folder are none of its business.
func (k Keeper) list() (taken []time.Time, err error) {
	files, err := os.ReadDir(k.Dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, file := range files {
		rest, ours := strings.CutPrefix(file.Name(), k.Name)
		if t, err := time.Parse(nameLayout, rest); ours && err == nil {
			taken = append(taken, t)
		}
	}
	return taken, err
}

// prune removes the backups beyond Keep, but never the newest that has no flaw.
func (k Keeper) prune() error {
	taken, err := k.list()
	if err != nil || len(taken) <= k.Keep {
		return err
	}
	var good time.Time
	if k.Keep > 0 {
		good, err = k.lastGood(taken)
		if err != nil {
			return err
		}
	}
	for _, t := range taken[:len(taken)-k.Keep] {
		if !t.Equal(good) {
			err = errors.Join(err, os.Remove(k.path(t)))
		}
	}
	return err
}

// lastGood is the time of the newest backup that passes the check, or zero.
func (k Keeper) lastGood(taken []time.Time) (time.Time, error) {
	for _, t := range slices.Backward(taken) {
		switch err := storage.CheckFile(k.path(t)); {
		case err == nil:
			return t, nil
		case !errors.Is(err, storage.ErrUnreadable) && !errors.Is(err,
			storage.ErrDamaged) && !errors.Is(err, storage.ErrRolledBack):
			return time.Time{}, fmt.Errorf("old backups are kept until this one can be checked or is moved away: %w",
				err)
		}
	}
	return time.Time{}, nil
}
