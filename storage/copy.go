package storage

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// partSuffix marks a copy that is not whole yet. The next attempt replaces one that a crash left.
const partSuffix = ".part"

// Backup writes a snapshot to a new database file, while reads and updates go
// on. The file appears whole or not at all, and holds no trace of deleted data.
// A damaged file is refused, and an unreadable record is copied as it is.
func (s *Store) Backup(path string) error {
	s.upkeep.Lock()
	defer s.upkeep.Unlock()
	if err := s.backup(path); err != nil {
		return fmt.Errorf("backing up to %s: %w", path, s.failed(err))
	}
	return nil
}

func (s *Store) backup(path string) error {
	part := filepath.Join(filepath.Dir(path), filepath.Base(s.path)+".backup"+partSuffix)
	fresh, err := newFiller(part, 0)
	if err != nil {
		return err
	}
	err = s.copyInto(fresh, nil)
	if err == nil {
		err = fresh.db.Close()
	}
	if err != nil {
		fresh.discard()
		return err
	}
	return replace(path, part)
}

// copyInto checks a snapshot as it copies it, and then checks the copy. bbolt's
// own Compact commits after it has let go of the snapshot, whose pages an update may then reuse.
func (s *Store) copyInto(fresh *filler, later *journal) error {
	if err := s.read(fresh, later); err != nil {
		return err
	}
	if err := fresh.settle(); err != nil {
		return err
	}
	return fresh.verify()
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
