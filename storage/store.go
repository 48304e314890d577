// Package storage keeps games and custom decks in one bbolt file.
//
// A game's state is opaque here. What it is looked up by (channel, server,
// members, age) is indexed, so no query reads games that it does not return.
// Every record carries a checksum, and a damaged one affects no other. Any
// other damage keeps the file shut, or shuts it when it is met.
package storage

import (
	"errors"
	"runtime/debug"
	"sync"
	"sync/atomic"

	bolt "go.etcd.io/bbolt"
)

// A Store is an open database. It is safe for concurrent use.
type Store struct {
	path  string
	flaws *flaws
	// upkeep lets one check, backup or compaction run at a time. Locks are taken in the order listed.
	upkeep sync.Mutex
	// writing guards batch and journal, and waiting counts the updates that are queued for it.
	writing sync.Mutex
	waiting atomic.Int32
	batch   *batch
	journal *journal
	// swapping guards db, which a compaction replaces while it holds the other two as well.
	swapping sync.RWMutex
	db       *database
	// doubted is set from a failed write until [Store.Writable] has seen one succeed.
	doubted atomic.Bool
}

// Close waits for running transactions and copies, and releases the file.
func (s *Store) Close() error {
	s.upkeep.Lock()
	defer s.upkeep.Unlock()
	defer s.holdUpdates()()
	return s.db.Close()
}

// Size returns the bytes of the file that are in use or free for reuse. It is
// also the quick test of health, and fails as [Store.Check] does for any damage
// met so far. With [ErrUnreadable] or [ErrRolledBack] the size is still set.
func (s *Store) Size() (size int64, err error) {
	err = s.View(func(tx *Tx) error {
		size = tx.bolt.Size()
		s.flaws.review(tx)
		return s.flaws.lesser()
	})
	return size, err
}

// View runs fn on a read-only snapshot. fn must not start another transaction.
func (s *Store) View(fn func(*Tx) error) error {
	s.swapping.RLock()
	defer s.swapping.RUnlock()
	begun, err := s.begin(false)
	if err != nil {
		return err
	}
	defer func() { _ = begun.Rollback() }()
	return (&Tx{bolt: begun, flaws: s.flaws}).run(fn)
}

// begin refuses a file that is known to be damaged: its answers may be wrong,
// and new entries would be lost with it. It looks at the meta pages first,
// since bbolt would go back a commit in silence, or panic with its locks held.
func (s *Store) begin(writable bool) (*bolt.Tx, error) {
	if err := s.flaws.fatal(); err != nil {
		return nil, err
	}
	// A read can catch a meta page half written, but not time after time.
	var err error
	for range 3 {
		err = s.db.checkMeta()
		if !errors.Is(err, ErrDamaged) {
			return s.db.Begin(writable) // which tells of a closed file
		}
	}
	return nil, s.flaws.note(err)
}

func (db *database) checkMeta() error {
	committed := db.committed.Load()
	newest, err := db.newest()
	if err == nil && newest.commit < committed {
		return damaged("its newest meta page is spoilt")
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
