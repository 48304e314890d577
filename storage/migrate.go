package storage

import (
	"fmt"
	"strconv"

	bolt "go.etcd.io/bbolt"
)

const formatKey = "format"

// A migration turns a file of one format into the next. It may add buckets and
// rewrite records, and must pass over a damaged record, or one would keep every game shut.
type migration func(*bolt.Tx) error

// A history lists the migrations in order, starting with the one from format 1 to 2.
type history []migration

// migrations gains a step whenever an older program would misread the file.
// A step that has been released never changes.
func migrations() history {
	return history{
		// Results are kept, and logs may hold skipped turns and departures. What was stored before reads as it did.
		func(tx *bolt.Tx) error {
			_, err := tx.CreateBucketIfNotExists([]byte(recordsBucket))
			return err
		},
	}
}

// format is the one that the last step leaves.
func (h history) format() int { return len(h) + 1 }

// parse reads a file's format number, if this program can use it.
func (h history) parse(stamp string) (int, error) {
	found, err := strconv.Atoi(stamp)
	switch {
	case err != nil || found < 1:
		return 0, ErrDamaged
	case found > h.format():
		return 0, fmt.Errorf("%w (its format is %d, and this version reads %d)", ErrNewerFormat, found, h.format())
	}
	return found, nil
}

// check returns the format of a file that is not blank, if this program can use it.
func (h history) check(tx *bolt.Tx) (int, error) {
	meta := tx.Bucket([]byte(metaBucket))
	if meta == nil {
		return 0, ErrDamaged
	}
	found, err := h.parse(string(meta.Get([]byte(formatKey))))
	if err != nil || found < h.format() {
		return found, err // an older one may lack buckets that a step adds
	}
	for _, b := range allBuckets() {
		if tx.Bucket([]byte(b)) == nil {
			return 0, ErrDamaged
		}
	}
	return found, nil
}

// migrate runs every step after a format in one transaction, so a failure or a
// crash leaves the old file whole. It keeps no copy, which would outlast /clue forget.
func (h history) migrate(tx *bolt.Tx, from int) error {
	for i, step := range h[from-1:] {
		if err := step(tx); err != nil {
			return fmt.Errorf("upgrading it to format %d: %w", from+i+1, err)
		}
	}
	if err := h.stamp(tx); err != nil {
		return err
	}
	_, err := h.check(tx)
	return err
}

func (h history) stamp(tx *bolt.Tx) error {
	return tx.Bucket([]byte(metaBucket)).Put([]byte(formatKey), []byte(strconv.Itoa(h.format())))
}
