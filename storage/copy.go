package storage

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	bolt "go.etcd.io/bbolt"
)

// partSuffix marks a copy that is not whole yet. The next attempt replaces one that a crash left.
const partSuffix = ".part"

// Backup writes a snapshot to a new database file, while reads and updates go
// on. The file appears whole or not at all, and holds no trace of deleted data.
func (s *Store) Backup(path string) error {
	s.swapping.RLock()
	defer s.swapping.RUnlock()
	part := filepath.Join(filepath.Dir(path), filepath.Base(s.path)+".backup"+partSuffix)
	err := s.copyTo(part)
	if err == nil {
		err = replace(path, part)
	}
	if err != nil {
		return fmt.Errorf("backing up to %s: %w", path, explainFull(err))
	}
	return nil
}

// Compact rewrites the file, which otherwise never shrinks and keeps the bytes
// of deleted data. Updates wait for it. If it fails, the old file stays in use.
func (s *Store) Compact() error {
	defer s.holdUpdates()()
	if err := s.compact(); err != nil {
		return fmt.Errorf("compacting %s: %w", s.path, explainFull(err))
	}
	return nil
}

func (s *Store) compact() error {
	path, err := filepath.EvalSymlinks(s.path)
	if err != nil {
		return err
	}
	if err := s.copyTo(path + partSuffix); err != nil {
		return err
	}
	s.swapping.Lock()
	defer s.swapping.Unlock()
	if runtime.GOOS == "windows" {
		return s.swapClosed(path)
	}
	// The copy is locked before it takes the name, so no other process gets in between.
	next, err := open(path+partSuffix, migrations())
	if err != nil {
		return err
	}
	if err := replace(path, path+partSuffix); err != nil {
		return errors.Join(err, next.Close())
	}
	old := s.db
	s.db = next
	return old.Close()
}

// swapClosed is for Windows, which renames no open file.
func (s *Store) swapClosed(path string) error {
	if err := s.db.Close(); err != nil {
		return err
	}
	replaced := replace(path, path+partSuffix)
	db, err := open(path, migrations())
	if err == nil {
		s.db = db
	}
	return errors.Join(replaced, err)
}

func (s *Store) copyTo(path string) error {
	if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	fresh, err := bolt.Open(path, 0o600, &bolt.Options{Timeout: lockTimeout, NoSync: true})
	if err == nil {
		// bbolt's own Compact commits after it has let go of the snapshot, whose pages an update may then reuse.
		err = s.db.View(func(snapshot *bolt.Tx) error {
			return guard(func() error {
				return snapshot.ForEach(func(name []byte, from *bolt.Bucket) error { return copyBucket(fresh, name, from) })
			})
		})
		err = errors.Join(err, fresh.Sync(), fresh.Close())
	}
	if err != nil {
		_ = os.Remove(path) // it may be what filled the disk
	}
	return err
}

// copyBucket commits every few megabytes, so that memory does not grow with the file.
func copyBucket(fresh *bolt.DB, name []byte, from *bolt.Bucket) error {
	const bytesPerCommit = 4 << 20
	cursor := from.Cursor()
	k, v := cursor.First()
	for {
		err := fresh.Update(func(tx *bolt.Tx) error {
			to, err := tx.CreateBucketIfNotExists(name)
			if err != nil {
				return err
			}
			to.FillPercent = 1
			for size := 0; k != nil && size < bytesPerCommit; k, v = cursor.Next() {
				if err := to.Put(k, v); err != nil {
					return err
				}
				size += len(k) + len(v)
			}
			return to.SetSequence(from.Sequence())
		})
		if err != nil || k == nil {
			return err
		}
	}
}

// replace renames a finished copy, and makes the new name outlast a power cut.
func replace(path, part string) error {
	if err := os.Rename(part, path); err != nil {
		return errors.Join(err, os.Remove(part))
	}
	// The file has its new name either way, and not every system can sync a folder.
	if folder, err := os.Open(filepath.Dir(path)); err == nil {
		_, _ = folder.Sync(), folder.Close()
	}
	return nil
}
