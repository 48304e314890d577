package storage

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
)

// ErrRolledBack means that the file is sound, but may have opened as it was one commit earlier.
var ErrRolledBack = errors.New("a meta page was damaged, so the last entries before this start may be lost: " +
	"have players check theirs, and check the disk")

// A place is where a value is kept.
type place struct {
	bucket bucket
	key    key
}

// flaws is the damage that has been met in a file.
type flaws struct {
	mu         sync.Mutex
	rolledBack bool
	damage     error
	unreadable map[place]bool
}

func newFlaws() *flaws { return &flaws{unreadable: map[place]bool{}} }

// note remembers err if it is the first [ErrDamaged], and returns it.
func (f *flaws) note(err error) error {
	if errors.Is(err, ErrDamaged) {
		f.mu.Lock()
		defer f.mu.Unlock()
		if f.damage == nil {
			f.damage = err
		}
	}
	return err
}

func (f *flaws) fatal() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.damage
}

func (f *flaws) noteRolledBack() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.rolledBack = true
}

func (f *flaws) noteUnreadable(at place) {
	if f == nil {
		return // a migration's transaction has no store
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.unreadable[at] = true
}

// review forgets the unreadable records that have since been deleted or replaced.
func (f *flaws) review(tx *Tx) {
	f.mu.Lock()
	defer f.mu.Unlock()
	maps.DeleteFunc(f.unreadable, func(at place, _ bool) bool {
		record := tx.get(at.bucket, at.key)
		return tx.err == nil && (record == nil || readable(at.bucket, record))
	})
}

// lesser describes the flaws that leave the file in use. It names no owner of decks or results, since it is logged.
func (f *flaws) lesser() (err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(f.unreadable) > 0 {
		var games []GameID
		for at := range f.unreadable {
			if at.bucket == gamesBucket {
				games = append(games, at.key.id())
			}
		}
		slices.Sort(games)
		const named = 10
		err = fmt.Errorf("%w (games: %d %v, lists of decks and results: %d): "+
			"the rest is sound, so carry on without them or restore the last good backup, and check the disk",
			ErrUnreadable, len(games), games[:min(len(games), named)], len(f.unreadable)-len(games))
	}
	if f.rolledBack {
		err = errors.Join(err, ErrRolledBack)
	}
	return err
}

func damaged(format string, args ...any) error {
	return fmt.Errorf("%w (%w)", ErrDamaged, fmt.Errorf(format, args...))
}
