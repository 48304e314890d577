package storage

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"sync/atomic"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// Why a file cannot be used. It is left as it was.
var (
	ErrLocked  = errors.New("another process has the database open: stop it, or use another file")
	ErrDamaged = errors.New(
		"the file is damaged or is not a Cluebot database: restore a backup, or move it aside to start afresh")
	ErrNewerFormat = errors.New("the database was written by a newer Cluebot: upgrade, or use another file")
)

// ErrEmpty means that a file is missing, or that nothing was ever stored in it. In a backup that is damage.
var ErrEmpty = damaged("it is missing or empty")

const (
	lockTimeout = time.Second
	// growthStep is how much the file grows at a time. By bbolt's default the smallest would be 16 MiB.
	growthStep = 256 << 10
)

// Open opens the database at path, creating it and its folder for this user
// alone if need be. One process at a time may have it open. A file of an
// older format is upgraded, wholly or not at all. The whole file is checked
// first, and [Store.Size] reports any flaw that leaves it usable.
func Open(path string) (*Store, error) { return openStore(path, migrations()) }

// OpenExisting is [Open], but returns [ErrEmpty] where that would begin a new database.
func OpenExisting(path string) (*Store, error) {
	found := newFlaws()
	if err := inspect(path, migrations(), found); err != nil {
		return nil, fmt.Errorf("opening %s: %w", path, err)
	}
	return openInspected(path, migrations(), found)
}

func openStore(path string, formats history) (*Store, error) {
	found := newFlaws()
	err := inspect(path, formats, found)
	if errors.Is(err, ErrEmpty) {
		err = os.MkdirAll(filepath.Dir(path), 0o700)
	}
	if err != nil {
		return nil, fmt.Errorf("opening %s: %w", path, explainFull(err, runtime.GOOS))
	}
	return openInspected(path, formats, found)
}

func openInspected(path string, formats history, found *flaws) (*Store, error) {
	s := &Store{path: path, flaws: found}
	err := guard(func() (err error) {
		s.db, err = lock(path, roomToGrow(path))
		if err != nil {
			return err
		}
		return prepare(s.db.DB, formats)
	})
	if err == nil {
		return s, nil
	}
	if s.db != nil {
		_ = s.db.Close()
	}
	return nil, fmt.Errorf("opening %s: %w", path, s.failed(err))
}

// A database is a file that bbolt has open.
type database struct {
	*bolt.DB
	file     *os.File
	pageSize int64
	// committed is the id of the last transaction that this process saved.
	committed atomic.Int64
}

func openBolt(path string, options bolt.Options) (_ *database, err error) {
	var db database
	options.Timeout = lockTimeout
	options.OpenFile = func(name string, flag int, mode os.FileMode) (_ *os.File, err error) {
		db.file, err = os.OpenFile(name, flag, mode)
		return db.file, err
	}
	db.DB, err = bolt.Open(path, 0o600, &options)
	if errors.Is(err, bolterrors.ErrTimeout) {
		return nil, ErrLocked
	} else if err != nil {
		return nil, err
	}
	// Another process's compaction may have replaced the file while this one waited for its lock.
	locked, _ := db.file.Stat()
	named, _ := os.Stat(path)
	if !os.SameFile(locked, named) {
		return nil, errors.Join(ErrLocked, db.Close())
	}
	db.pageSize = int64(db.Info().PageSize)
	return &db, nil
}

// roomToGrow is how much address space to map. To map more, bbolt stops
// everything until the oldest snapshot ends, and a copy holds one for seconds.
func roomToGrow(path string) int {
	if runtime.GOOS == "windows" || strconv.IntSize < 64 {
		return 0 // Windows would grow the file to match
	}
	size := 1 << 30
	if info, err := os.Stat(path); err == nil {
		size += int(info.Size())
	}
	return size
}

// lock opens the file for writing.
func lock(path string, mapSize int) (*database, error) {
	// The map keeps allocation quick after cleanup has freed many pages.
	db, err := openBolt(path, bolt.Options{FreelistType: bolt.FreelistMapType, InitialMmapSize: mapSize})
	if err != nil {
		return nil, err
	}
	db.AllocSize = growthStep
	return db, nil
}

func isBlank(tx *bolt.Tx) bool {
	first, _ := tx.Cursor().First()
	return first == nil
}

// prepare lays out a new file, or upgrades an old one. It writes nothing to
// a current file, so that one opens even on a full disk.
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
