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
	err := s.withSnapshot(func(snapshot string) error {
		source, err := openBolt(snapshot, bolt.Options{ReadOnly: true})
		if err != nil {
			return err
		}
		defer source.Close()
		return rewriteTo(part, source)
	})
	if err != nil {
		return err
	}
	return replace(path, part)
}

// Compact rewrites the file, which otherwise never shrinks and keeps the bytes of
// deleted data. Reads go on, and updates wait. If it fails, the old file stays in
// use. A damaged file is refused, and an unreadable record is copied as it is.
func (s *Store) Compact() error {
	s.upkeep.Lock()
	defer s.upkeep.Unlock()
	old := s.db
	if err := s.compact(); err != nil {
		return fmt.Errorf("compacting %s: %w", s.path, s.failed(err))
	}
	return old.Close() // slow, as it frees the old file's blocks, so updates do not wait for it
}

func (s *Store) compact() error {
	path, err := filepath.EvalSymlinks(s.path)
	if err != nil {
		return err
	}
	// bbolt must not walk a file that has not been checked.
	if err := s.withSnapshot(func(string) error { return nil }); err != nil {
		return err
	}
	s.writing.Lock()
	defer s.writing.Unlock()
	// This catches damage that was met since the snapshot.
	if err := s.View(func(*Tx) error { return nil }); err != nil {
		return err
	}
	part := path + partSuffix
	if err := rewriteTo(part, s.db); err != nil {
		return s.flaws.note(err)
	}
	if runtime.GOOS == "windows" {
		return s.swapClosed(path, part)
	}
	return s.swap(path, part)
}

// rewriteTo makes a checked copy of source with no deleted data in it, or leaves no
// file. Nothing may write to source meanwhile: bbolt's last commit still reads its pages.
func rewriteTo(path string, source *database) (err error) {
	if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	defer func() {
		if err != nil {
			_ = os.Remove(path) // it may be what filled the disk
		}
	}()
	fresh, err := lock(path, roomToGrow(path))
	if err != nil {
		return err
	}
	const bytesPerCommit = 4 << 20 // bounds the memory used
	err = guard(func() error { return bolt.Compact(fresh.DB, source.DB, bytesPerCommit) })
	if err == nil {
		// After an empty commit both meta pages describe the whole copy, so losing either loses nothing.
		err = fresh.Update(func(*bolt.Tx) error { return nil })
	}
	if err := errors.Join(err, fresh.Close()); err != nil {
		return err
	}
	err = inspect(path, migrations(), newFlaws())
	if errors.Is(err, ErrDamaged) {
		// Not wrapped, since the original is sound and needs no restoring.
		return errors.New("the copy did not read back as it was written: check the disk")
	}
	return err
}

// swap locks the copy before it takes the file's name, so no other process gets in between.
func (s *Store) swap(path, part string) error {
	fresh, err := lock(part, roomToGrow(part))
	if err != nil {
		return errors.Join(err, os.Remove(part))
	}
	if err := replace(path, part); err != nil {
		return errors.Join(err, fresh.Close())
	}
	s.swapping.Lock()
	defer s.swapping.Unlock()
	s.db = fresh
	return nil
}

// swapClosed is for Windows, which renames no open file.
func (s *Store) swapClosed(path, part string) error {
	s.swapping.Lock()
	defer s.swapping.Unlock()
	if err := s.db.Close(); err != nil {
		return err
	}
	replaced := replace(path, part)
	db, err := lock(path, 0)
	if err == nil {
		s.db = db
	}
	return errors.Join(replaced, err)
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
