package storage

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	bolt "go.etcd.io/bbolt"
)

// A journal lists the places written since a compaction last looked. Store.writing guards it.
type journal struct{ written map[place]bool }

func (j *journal) note(at place) {
	if j != nil {
		j.written[at] = true
	}
}

func (j *journal) take() (written map[place]bool) {
	written, j.written = j.written, map[place]bool{}
	return written
}

// Compact rewrites the file, which otherwise never shrinks and keeps the bytes
// of deleted data. It copies a snapshot and then catches up, so updates wait
// only for the last few to be copied. If it fails, the old file stays in use.
// A damaged file is refused, and an unreadable record is copied as it is.
func (s *Store) Compact() error {
	s.upkeep.Lock()
	defer s.upkeep.Unlock()
	if err := s.compact(); err != nil {
		return fmt.Errorf("compacting %s: %w", s.path, s.failed(err))
	}
	return nil
}

func (s *Store) compact() error {
	path, err := filepath.EvalSymlinks(s.path)
	if err != nil {
		return err
	}
	// The copy is locked before it takes the name, so no other process gets in between.
	fresh, err := newFiller(path+partSuffix, roomToGrow(path))
	if err != nil {
		return err
	}
	old, later := s.db, &journal{written: map[place]bool{}}
	err = s.copyInto(fresh, later)
	if err == nil {
		err = s.closeIn(fresh, later)
	}

	release := s.holdUpdates()
	s.journal = nil
	if err == nil {
		err = s.catchUp(fresh, later.take())
	}
	if err == nil {
		err = s.swap(fresh.db, path)
	}
	release()

	if err != nil {
		fresh.discard()
		return err
	}
	return old.Close() // slow, as it frees the old file's blocks
}

// closeIn catches up while updates go on, until a round is quick, and so leaves little for the next.
func (s *Store) closeIn(fresh *filler, later *journal) error {
	const quick, maxRounds = 50 * time.Millisecond, 20
	fresh.fill = bolt.DefaultFillPercent
	for range maxRounds {
		release := s.holdUpdates()
		began, written := time.Now(), later.take()
		release()
		if err := s.catchUp(fresh, written); err != nil || time.Since(began) < quick {
			return err
		}
	}
	return nil
}

// catchUp gives each written place its present value in the copy.
func (s *Store) catchUp(fresh *filler, written map[place]bool) error {
	if len(written) == 0 {
		return s.flaws.fatal()
	}
	// bbolt is slow to take many keys out of order in one transaction.
	places := slices.SortedFunc(maps.Keys(written), func(a, b place) int {
		return cmp.Or(cmp.Compare(a.bucket, b.bucket), cmp.Compare(a.key, b.key))
	})
	err := s.View(func(tx *Tx) error {
		for _, at := range places {
			tx.with(at.bucket, func(b *bolt.Bucket) error {
				k := []byte(at.key)
				if found, v := b.Cursor().Seek(k); bytes.Equal(found, k) {
					return fresh.put(at.bucket, k, v)
				}
				return fresh.remove(at.bucket, k)
			})
		}
		tx.with(gamesBucket, func(b *bolt.Bucket) error { return fresh.setSequence(gamesBucket, b.Sequence()) })
		return nil
	})
	if err != nil {
		return err
	}
	return fresh.settle()
}

// swap puts the finished copy in the old file's place. The caller holds updates.
func (s *Store) swap(fresh *database, path string) error {
	if runtime.GOOS == "windows" {
		return s.swapClosed(fresh, path)
	}
	if err := replace(path, path+partSuffix); err != nil {
		return err
	}
	s.swapping.Lock()
	defer s.swapping.Unlock()
	s.db = fresh
	return nil
}

// swapClosed is for Windows, which renames no open file.
func (s *Store) swapClosed(fresh *database, path string) error {
	s.swapping.Lock()
	defer s.swapping.Unlock()
	if err := fresh.Close(); err != nil {
		return err
	}
	if err := s.db.Close(); err != nil {
		return err
	}
	replaced := replace(path, path+partSuffix)
	db, err := lock(path, 0)
	if err == nil {
		s.db = db
	}
	return errors.Join(replaced, err)
}
