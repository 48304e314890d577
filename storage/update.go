package storage

import (
	"errors"
	"fmt"

	bolt "go.etcd.io/bbolt"
)

// A batch is updates that share one commit. An update joins one only when it
// was waiting for the writer anyway, so a lone update is never delayed. bbolt's
// own Batch waits on a timer, and may run a function twice.
type batch struct {
	bolt    *bolt.Tx
	updates int
	changed bool
	// err fails every update in the batch. It is final once done is closed.
	err  error
	done chan struct{}
}

// maxBatch bounds how long the first update waits for the others.
const maxBatch = 16

// Update runs fn alone among writers. When it returns nil the changes are on
// disk; if fn returns an error or panics, none is kept. fn must not start
// another transaction, and should leave slow work outside.
func (s *Store) Update(fn func(*Tx) error) (err error) {
	var tx Tx
	b, err := s.join(&tx, fn)
	if b != nil {
		<-b.done
		if b.err != nil {
			err = b.err
		}
	}
	if err != nil {
		// These numbers will go to other games, which a second Put would overwrite.
		for _, g := range tx.numbered {
			g.ID = 0
		}
	}
	return err
}

// join runs fn in the open batch. The last to join commits it.
func (s *Store) join(tx *Tx, fn func(*Tx) error) (b *batch, err error) {
	s.waiting.Add(1)
	s.writing.Lock()
	s.waiting.Add(-1)
	defer s.writing.Unlock()
	if s.batch == nil {
		begun, err := s.begin(true)
		if err != nil {
			return nil, err
		}
		s.batch = &batch{bolt: begun, done: make(chan struct{})}
	}
	b, tx.bolt, tx.flaws, tx.journal = s.batch, s.batch.bolt, s.flaws, s.journal
	kept := false
	defer func() {
		if !kept {
			tx.takeBack()
		}
		b.changed, b.err = b.changed || len(tx.undo) > 0, tx.err
		b.updates++
		if b.err != nil || b.updates == maxBatch || s.waiting.Load() == 0 {
			s.commit()
		}
	}()
	err = tx.run(fn)
	kept = err == nil
	return b, err
}

// commit ends the open batch, if there is one. One that wrote nothing costs no disk sync.
func (s *Store) commit() {
	b := s.batch
	if b == nil {
		return
	}
	s.batch = nil
	defer close(b.done)
	if b.err == nil && b.changed {
		id := uint64(b.bolt.ID())
		if err := guard(b.bolt.Commit); err != nil {
			b.err = fmt.Errorf("saving to %s: %w", s.path, s.failed(s.flaws.note(err)))
		} else {
			s.db.committed.Store(id)
		}
	}
	if err := guard(b.bolt.Rollback); errors.Is(err, ErrDamaged) {
		b.err = s.flaws.note(err)
	}
}

// holdUpdates waits for the updates in progress, and keeps others out until release is called.
func (s *Store) holdUpdates() (release func()) {
	s.writing.Lock()
	s.commit()
	return s.writing.Unlock
}
