// Package storage keeps games and custom decks in one bbolt file.
//
// A game's state is opaque here. Games are indexed by channel, server, member
// and age, so a query reads only the games that it returns. Every record has a
// checksum, and a damaged one affects no other. After any other damage the file
// does not open, or, if it is open already, every transaction is refused.
package storage

import (
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"

	bolt "go.etcd.io/bbolt"
)

// A Store is an open database. It is safe for concurrent use.
type Store struct {
	path  string
	flaws *flaws
	// doubted is set from a failed write until [Store.Writable] has seen one succeed.
	doubted atomic.Bool

	// The locks are taken in this order. upkeep lets one check, backup or compaction run at a time.
	upkeep sync.Mutex
	// writing is held by an update, and by a compaction while it copies.
	writing sync.Mutex
	// swapping is read-held by views. A compaction holds all three to replace db.
	swapping sync.RWMutex
	db       *database
}

// Close waits for running transactions and copies, and releases the file.
func (s *Store) Close() error {
	s.upkeep.Lock()
	defer s.upkeep.Unlock()
	s.writing.Lock()
	defer s.writing.Unlock()
	return s.db.Close()
}

// Size returns the bytes of the file that are in use or free for reuse. It also
// reports any damage met so far, with the errors of [Store.Check].
// With [ErrUnreadable] or [ErrRolledBack] the size is still set.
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

// Update runs fn alone among writers. When it returns nil the changes are on
// disk; if fn returns an error or panics, none is kept. fn must not start
// another transaction, and should leave slow work outside.
func (s *Store) Update(fn func(*Tx) error) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	// Under bbolt's own Update, guard could not tell a damaged page from a panic in fn.
	begun, err := s.begin(true)
	if err != nil {
		return err
	}
	defer func() { _ = s.flaws.note(guard(begun.Rollback)) }()
	tx := &Tx{bolt: begun, flaws: s.flaws}
	err = tx.run(fn)
	if err == nil && tx.changed {
		err = s.commit(begun)
	}
	if err != nil {
		// These numbers will go to other games, which a second Put would overwrite.
		for _, g := range tx.numbered {
			g.ID = 0
		}
	}
	return err
}

func (s *Store) commit(tx *bolt.Tx) error {
	id := int64(tx.ID())
	if err := guard(tx.Commit); err != nil {
		return fmt.Errorf("saving to %s: %w", s.path, s.failed(s.flaws.note(err)))
	}
	s.db.committed.Store(id)
	return nil
}

// begin refuses a damaged file, whose answers may be wrong and which would lose new entries.
func (s *Store) begin(writable bool) (*bolt.Tx, error) {
	if err := s.flaws.fatal(); err != nil {
		return nil, err
	}
	// A read can catch a meta page half written, so one failure proves nothing.
	var err error
	for range 3 {
		var tx *bolt.Tx
		tx, err = s.db.beginAtNewest(writable)
		if !errors.Is(err, ErrDamaged) {
			return tx, err
		}
	}
	return nil, s.flaws.note(err)
}

// beginAtNewest fails if bbolt has fallen back to an earlier commit than the last one saved.
func (db *database) beginAtNewest(writable bool) (*bolt.Tx, error) {
	if _, err := db.soundMetas(); errors.Is(err, ErrDamaged) {
		return nil, err
	}
	expected := db.committed.Load()
	if writable {
		expected++
	}
	tx, err := db.Begin(writable)
	if err == nil && int64(tx.ID()) < expected {
		_ = tx.Rollback()
		return nil, damaged("its newest meta page is spoilt")
	}
	return tx, err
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
