package storage

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"time"

	bolt "go.etcd.io/bbolt"
)

// This file runs in a child process. bbolt trusts its pages, so on a damaged
// file it can loop, use up memory or crash in a way that Go cannot recover from.

const (
	checkerFlag = "--check-database"
	// checkerDone is the exit status after a report. Neither Go nor the command line uses it.
	checkerDone = 3
	// mendedSuffix names the checker's scratch copy, which its parent removes.
	mendedSuffix = ".check" + partSuffix
)

// init turns the process into the checker when asked. Doing so here, and not in
// main, means that every program that imports this package can check a file.
func init() {
	if len(os.Args) != 4 || os.Args[1] != checkerFlag {
		return
	}
	reports := make(chan report)
	go func() { reports <- examine(os.Args[2], os.Args[3]) }()
	go func() {
		waitForRunaway(os.Args[2])
		reports <- report{Damage: "a page leads back to itself or claims an impossible size"}
	}()
	_ = json.NewEncoder(os.Stdout).Encode(<-reports)
	os.Exit(checkerDone)
}

// A report is what the checker found. It quotes nothing from a game, since it is logged.
type report struct {
	Locked, Blank, RolledBack bool
	// Failure says why the file could not be examined, and Damage what is wrong with it.
	Failure, Damage string
	Format          string
	Unreadable      []reportedPlace
}

// A reportedPlace is a place that survives JSON, which changes a string that is not UTF-8.
type reportedPlace struct {
	Bucket bucket
	Key    []byte
}

// waitForRunaway returns when the process holds far more memory than checking a sound file takes.
func waitForRunaway(path string) {
	limit := uint64(64 << 20)
	if info, err := os.Stat(path); err == nil {
		limit += uint64(info.Size())
	}
	var memory runtime.MemStats
	for memory.HeapAlloc+memory.StackInuse < limit {
		time.Sleep(20 * time.Millisecond)
		runtime.ReadMemStats(&memory)
	}
}

// examine checks a file's pages, and its records too if it is in the current
// format. It closes nothing, because bbolt's check may still be reading.
func examine(path, currentFormat string) (r report) {
	err := guard(func() error {
		db, err := openBolt(path, bolt.Options{ReadOnly: true})
		if err != nil {
			return err
		}
		tx, err := r.checkPages(db)
		if err != nil || r.Blank {
			return err
		}
		if meta := tx.Bucket([]byte(metaBucket)); meta != nil {
			r.Format = string(meta.Get([]byte(formatKey)))
		}
		if r.Format != currentFormat {
			return nil
		}
		unreadable, err := auditAll(tx)
		for at := range unreadable {
			r.Unreadable = append(r.Unreadable, reportedPlace{at.bucket, []byte(at.key)})
		}
		return err
	})
	var system interface{ Timeout() bool } // what path errors and errnos share
	switch {
	case errors.Is(err, ErrLocked):
		r.Locked = true
	case errors.As(err, &system):
		r.Failure = err.Error()
	case errors.Is(err, ErrDamaged):
		r.Damage = "a page cannot be read"
	case err != nil:
		r.Damage = err.Error()
	}
	return r
}

func (r *report) checkPages(db *database) (*bolt.Tx, error) {
	metas, err := db.soundMetas()
	if err != nil {
		return nil, err
	}
	r.RolledBack = metas == 1
	info, err := db.file.Stat()
	if err != nil {
		return nil, err
	}
	tx, err := db.Begin(false)
	if err != nil {
		return nil, err
	}
	if tx.Size() > info.Size() {
		return nil, fmt.Errorf("it is cut short, at %d of %d bytes", info.Size(), tx.Size())
	}
	if r.RolledBack {
		tx, err = withMendedMetas(tx)
		if err != nil {
			return nil, err
		}
	}
	// One fault is enough. Its text is dropped, since it can quote a page.
	if <-tx.Check() != nil {
		return nil, errors.New("its pages fail bbolt's check")
	}
	const newFileID = 1
	r.Blank = tx.ID() <= newFileID && isBlank(tx)
	return tx, nil
}

// withMendedMetas reopens tx on a copy, which gets two sound meta pages. bbolt's
// check fails on a blank one, as a power cut can leave, though the rest is sound.
func withMendedMetas(tx *bolt.Tx) (*bolt.Tx, error) {
	path := tx.DB().Path() + mendedSuffix
	if err := copyPages(tx, path); err != nil {
		return nil, &fs.PathError{Op: "copying to", Path: path, Err: err}
	}
	db, err := openBolt(path, bolt.Options{ReadOnly: true})
	if err != nil {
		return nil, err
	}
	return db.Begin(false)
}
