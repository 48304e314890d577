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
	"sync/atomic"
	"syscall"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// ErrFull means that an update was not saved for lack of space. Earlier ones are intact.
var ErrFull = errors.New("the disk is full: free some space and try again")

// A Store is an open database. It is safe for concurrent use.
type Store struct {
	path string
	// writing guards batch, and waiting counts the updates that are queued for it.
	writing sync.Mutex
	waiting atomic.Int32
	batch   *batch
	// swapping guards db, which a compaction replaces while it holds writing too.
	swapping sync.RWMutex
	db       *bolt.DB
}

// Close waits for running transactions and releases the file.
func (s *Store) Close() error {
	defer s.holdUpdates()()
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
