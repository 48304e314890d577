package storage

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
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

const (
	// format rises whenever an older program would misread the file.
	format      = 1
	formatKey   = "format"
	lockTimeout = time.Second
)

// Open opens the database at path, creating it and its folder for this user
// alone if need be. One process at a time may have it open.
func Open(path string) (*Store, error) {
	db, err := open(path)
	if errors.Is(err, bolterrors.ErrTimeout) {
		err = ErrLocked
	}
	if err != nil {
		return nil, fmt.Errorf("opening %s: %w", path, explainFull(err))
	}
	return &Store{path: path, db: db}, nil
}

func open(path string) (*bolt.DB, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	if err := inspect(path); err != nil {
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
	if err := guard(func() error { return prepare(db) }); err != nil {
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
func inspect(path string) error {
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
			return checkFormat(tx)
		})
	})
}

func checkFormat(tx *bolt.Tx) error {
	if isBlank(tx) {
		return nil
	}
	meta := tx.Bucket([]byte(metaBucket))
	if meta == nil {
		return ErrDamaged
	}
	found, err := strconv.Atoi(string(meta.Get([]byte(formatKey))))
	if err != nil || found < 1 {
		return ErrDamaged
	}
	if found > format {
		return fmt.Errorf("%w (its format is %d, and this version reads %d)", ErrNewerFormat, found, format)
	}
	for _, b := range allBuckets() {
		if tx.Bucket([]byte(b)) == nil {
			return ErrDamaged
		}
	}
	return nil
}

func isBlank(tx *bolt.Tx) bool {
	first, _ := tx.Cursor().First()
	return first == nil
}

// prepare lays out a new file. It writes nothing to one in use, which can
// therefore be opened on a full disk.
func prepare(db *bolt.DB) error {
	errUnchanged := errors.New("nothing to commit")
	err := db.Update(func(tx *bolt.Tx) error {
		if !isBlank(tx) {
			return errUnchanged
		}
		for _, b := range allBuckets() {
			if _, err := tx.CreateBucket([]byte(b)); err != nil {
				return err
			}
		}
		return tx.Bucket([]byte(metaBucket)).Put([]byte(formatKey), []byte(strconv.Itoa(format)))
	})
	if errors.Is(err, errUnchanged) {
		return nil
	}
	return err
}
