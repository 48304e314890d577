package backup

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"cluebot/storage"
)

const nameLayout = "-20060102T150405Z.db"

// AllowNew refuses a new database at a path while there are backups of an
// earlier one, which the new one's would rotate away. It needs no Store.
func (k Keeper) AllowNew(database string) error {
	taken, err := k.list(time.Now())
	if err != nil {
		return fmt.Errorf("%s is missing or empty, and its backups cannot be listed, so check CLUEBOT_BACKUP_DIR: %w",
			database, err)
	}
	for _, t := range slices.Backward(taken) {
		if info, err := os.Stat(k.path(t)); err == nil && info.Size() == 0 {
			continue
		}
		return fmt.Errorf("%s is missing or empty, but it has backups. To restore, copy %s to %[1]s. "+
			"To begin afresh, move the backups out of %[3]s. If the database is elsewhere, set CLUEBOT_DB",
			database, k.path(t), k.Dir)
	}
	return nil
}

// Latest is when the newest backup was taken, or the start of Unix time. One dated in the future does not count.
func (k Keeper) Latest() time.Time {
	now := time.Now()
	taken, _ := k.list(now)
	if len(taken) == 0 || taken[len(taken)-1].After(now) {
		return time.Unix(0, 0)
	}
	return taken[len(taken)-1]
}

func (k Keeper) path(taken time.Time) string {
	return filepath.Join(k.Dir, k.Name+taken.UTC().Format(nameLayout))
}

// list gives the times of the backups, oldest first, and ignores other files.
// Those dated after now were made before the clock was set back, so they count as the oldest.
func (k Keeper) list(now time.Time) ([]time.Time, error) {
	files, err := os.ReadDir(k.Dir)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return nil, nil
	}
	var future, past []time.Time
	for _, file := range files {
		rest, ours := strings.CutPrefix(file.Name(), k.Name)
		taken, err := time.Parse(nameLayout, rest)
		if !ours || err != nil {
			continue
		}
		if taken.After(now) {
			future = append(future, taken)
		} else {
			past = append(past, taken)
		}
	}
	return append(future, past...), err
}

// prune removes the backups beyond Keep, but never the newest that has no flaw.
func (k Keeper) prune(now time.Time) error {
	taken, err := k.list(now)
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
		err := storage.CheckFile(k.path(t))
		if err == nil {
			return t, nil
		}
		flawed := errors.Is(err, storage.ErrDamaged) ||
			errors.Is(err, storage.ErrUnreadable) ||
			errors.Is(err, storage.ErrRolledBack)
		if !flawed {
			return time.Time{}, fmt.Errorf("old backups stay until this one can be checked or is moved: %w", err)
		}
	}
	return time.Time{}, nil
}
