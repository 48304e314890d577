package storage

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// Why a file cannot be used. It is left as it was.
var (
	ErrLocked      = errors.New("another process has the database open: stop it, or use another file")
	ErrDamaged     = errors.New("the file is damaged or is not a Cluebot database: restore a backup, or move it aside to start afresh")
	ErrNewerFormat = errors.New("the database was written by a newer Cluebot: upgrade, or use another file")
)

const lockTimeout = time.Second

// Open opens the database at path, creating it and its folder for this user
// alone if need be. One process at a time may have it open. A file of an
// older format is upgraded, wholly or not at all.
func Open(path string) (*Store, error) { return openStore(path, migrations()) }

func openStore(path string, formats history) (*Store, error) {
	db, err := open(path, formats)
	if errors.Is(err, bolterrors.ErrTimeout) {
		err = ErrLocked
	}
	if err != nil {
		return nil, fmt.Errorf("opening %s: %w", path, explainFull(err))
	}
	return &Store{path: path, db: db}, nil
}

func open(path string, formats history) (*bolt.DB, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	if err := inspect(path, formats); err != nil {
		return nil, err
	}
	var db *bolt.DB
	err := guard(func() (err error) {
		db, err = lock(path)
		return err
	})
	if err != nil {
		return nil, err
	}
	if err := guard(func() error { return prepare(db, formats) }); err != nil {
		db.Close()
		return nil, err
	}
	return db, nil
}

// lock opens the file for writing. While it waits, a compaction may free the
// lock by replacing the file, and whatever was then written to the old one would be lost.
func lock(path string) (*bolt.DB, error) {
	var file *os.File
	db, err := bolt.Open(path, 0o600, &bolt.Options{
		Timeout: lockTimeout,
		// The map keeps allocation quick after cleanup has freed many pages.
		FreelistType: bolt.FreelistMapType,
		OpenFile: func(name string, flag int, mode os.FileMode) (_ *os.File, err error) {
			file, err = os.OpenFile(name, flag, mode)
			return file, err
		},
	})
	if err != nil {
		return nil, err
	}
	locked, _ := file.Stat()
	if named, _ := os.Stat(path); !os.SameFile(locked, named) {
		return nil, errors.Join(ErrLocked, db.Close())
	}
	return db, nil
}

// inspect vets an existing file without the means to change it.
func inspect(path string, formats history) error {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case info.IsDir():
		return errors.New("that is a folder: name a file inside it")
	case info.Size() == 0:
		return nil
	}
	db, err := bolt.Open(path, 0o600, &bolt.Options{Timeout: lockTimeout, ReadOnly: true})
	if err != nil {
		var system interface{ Timeout() bool } // what path errors and errnos share
		if errors.Is(err, bolterrors.ErrTimeout) || errors.As(err, &system) {
			return err
		}
		return fmt.Errorf("%w (%w)", ErrDamaged, err)
	}
	defer db.Close()
	// Measure again, in case the last holder of the lock was still writing.
	if info, err = os.Stat(path); err != nil {
		return err
	}
	return guard(func() error {
		return db.View(func(tx *bolt.Tx) error {
			if tx.Size() > info.Size() {
				return fmt.Errorf("%w (it is cut short)", ErrDamaged)
			}
			if isBlank(tx) {
				return nil
			}
			_, err := formats.check(tx)
			return err
		})
	})
}

func isBlank(tx *bolt.Tx) bool {
	first, _ := tx.Cursor().First()
	return first == nil
}

// prepare lays out a new file, or upgrades an old one. It writes nothing to any
// other, which can therefore be opened on a full disk.
func prepare(db *bolt.DB, formats history) error {
	errUnchanged := errors.New("nothing to commit")
	err := db.Update(func(tx *bolt.Tx) error {
		if !isBlank(tx) {
			found, err := formats.check(tx)
			if err != nil {
				return err
			}
			if found == formats.format() {
				return errUnchanged
			}
			return formats.migrate(tx, found)
		}
		for _, b := range allBuckets() {
			if _, err := tx.CreateBucket([]byte(b)); err != nil {
				return err
			}
		}
		return formats.stamp(tx)
	})
	if errors.Is(err, errUnchanged) {
		return nil
	}
	return err
}
