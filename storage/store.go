// Package storage keeps games and custom decks in one bbolt file.
//
// A game's state is opaque here. What it is looked up by (channel, server,
// members, age) is indexed, so no query reads games that it does not return.
// Every record carries a checksum, and a damaged one affects no other.
package storage

import (
	"errors"
	"fmt"
	"runtime/debug"
	"strings"
	"sync"
	"syscall"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// ErrFull means that an update was not saved for lack of space. Earlier ones are intact.
var ErrFull = errors.New("the disk is full: free some space and try again")

// errUnchanged rolls back an update that wrote nothing, which saves two disk syncs.
var errUnchanged = errors.New("nothing to commit")

// A Store is an open database. It is safe for concurrent use.
type Store struct {
	path string
	// writing holds updates back during a compaction, and swapping guards db while that replaces it.
	writing  sync.Mutex
	swapping sync.RWMutex
	db       *bolt.DB
}

// Close waits for running transactions and releases the file.
func (s *Store) Close() error {
	s.writing.Lock()
	defer s.writing.Unlock()
	return s.db.Close()
}

// Size returns the bytes of the file that are in use or free for reuse.
func (s *Store) Size() (size int64, err error) {
	err = s.View(func(tx *Tx) error {
		size = tx.bolt.Size()
		return nil
	})
	return size, err
}

// View runs fn on a read-only snapshot. fn must not start another transaction.
func (s *Store) View(fn func(*Tx) error) error {
	s.swapping.RLock()
	defer s.swapping.RUnlock()
	return s.db.View(func(b *bolt.Tx) error { return (&Tx{bolt: b}).run(fn) })
}

// Update runs fn alone among writers. When it returns nil the changes are on
// disk; if fn returns an error or panics, none is kept. fn must not start
// another transaction, and should leave slow work outside.
func (s *Store) Update(fn func(*Tx) error) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	var (
		tx         Tx
		committing bool
	)
	err := s.db.Update(func(b *bolt.Tx) error {
		tx.bolt = b
		if err := tx.run(fn); err != nil {
			return err
		}
		if !tx.changed {
			return errUnchanged
		}
		committing = true
		return nil
	})
	if err == nil || errors.Is(err, errUnchanged) {
		return nil
	}
	// These numbers will go to other games, which a second Put would overwrite.
	for _, g := range tx.numbered {
		g.ID = 0
	}
	if committing {
		return fmt.Errorf("saving to %s: %w", s.path, explainFull(err))
	}
	return err
}

// explainFull compares text, because bbolt does not wrap every system error.
func explainFull(err error) error {
	for _, full := range []error{syscall.ENOSPC, syscall.EDQUOT, syscall.EFBIG, bolterrors.ErrMaxSizeReached} {
		if strings.Contains(err.Error(), full.Error()) {
			return fmt.Errorf("%w (%w)", ErrFull, err)
		}
	}
	return err
}

// guard calls into bbolt, which meets a damaged page with a panic or a memory fault.
func guard(fn func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		// The panic's text may quote the page, and so somebody's cards.
		if recover() != nil {
			err = ErrDamaged
		}
	}()
	return fn()
}
