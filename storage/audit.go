package storage

import (
	"errors"
	"fmt"
	"hash/maphash"
	"slices"
	"strings"
	"unicode/utf8"

	bolt "go.etcd.io/bbolt"
)

// An audit checks each record, and compares the buckets with each other.
// It keeps sums of hashes instead of keys, so it needs little memory.
type audit struct {
	seed maphash.Seed
	// owed adds the hashes of the index entries that a game should have, and subtracts those found.
	owed map[GameID]uint64
	// visits does the same for the two buckets of visits. Both come to zero in a sound file.
	visits     uint64
	unreadable map[place]bool
}

// auditAll lists the records that are unreadable, and fails for any worse damage.
func auditAll(tx *bolt.Tx) (unreadable map[place]bool, err error) {
	a := &audit{seed: maphash.MakeSeed(), owed: map[GameID]uint64{}, unreadable: map[place]bool{}}
	for _, name := range allBuckets() {
		b := tx.Bucket([]byte(name))
		if b == nil {
			return nil, fmt.Errorf("it has no bucket of %s", name)
		}
		if err := a.bucket(name, b); err != nil {
			return nil, err
		}
	}
	return a.unreadable, a.finish()
}

// bucket audits each item, and then sees that together they fill the bytes that
// bbolt says are in use. Its own check misses a page that hides some of its items.
func (a *audit) bucket(name bucket, b *bolt.Bucket) error {
	const overhead = 16 // of a page, and of an item
	stats := b.Stats()
	unexplained := stats.LeafInuse + stats.InlineBucketInuse - overhead*max(stats.LeafPageN, 1)
	err := b.ForEach(func(k, v []byte) error {
		unexplained -= overhead + len(k) + len(v)
		return a.item(name, b.Sequence(), key(k), v)
	})
	if err == nil && (unexplained != 0 || stats.BucketN != 1) {
		return fmt.Errorf("a page of %s is spoilt", name)
	}
	return err
}

func (a *audit) hash(k key) uint64 { return maphash.String(a.seed, string(k)) }

func (a *audit) item(name bucket, sequence uint64, k key, v []byte) error {
	switch name {
	case decksBucket, recordsBucket:
		if !readable(name, v) {
			a.unreadable[place{name, k}] = true
		}
	case gamesBucket:
		if len(k) != idSize || uint64(k.id()) > sequence {
			return errors.New("a game has a number that was never given out")
		}
		a.game(k, v)
	case indexBucket:
		if len(k) <= idSize {
			return errors.New("an index entry is cut short")
		}
		if !mangled(k) {
			a.owed[k.id()] -= a.hash(k)
		}
	case visitorsBucket:
		if len(k) <= idSize {
			return errors.New("a visit is cut short")
		}
		a.visits += a.hash(k[idSize:] + k[:idSize])
	case visitsBucket:
		if len(v) != rankSize {
			return errors.New("a visit's rank is spoilt")
		}
		a.visits -= a.hash(k)
	case metaBucket: // Open vets the format, and other keys have nothing to be compared with
	}
	return nil
}

func (a *audit) game(k key, record []byte) {
	g, _, ok := unseal[Game](record)
	if !ok {
		a.unreadable[place{gamesBucket, k}] = true
		return
	}
	g.ID = k.id()
	for _, entry := range slices.Compact(slices.Sorted(slices.Values(entries(&g)))) {
		if !mangled(entry) {
			a.owed[g.ID] += a.hash(entry)
		}
	}
}

// mangled reports an index entry for a name that may not be UTF-8. A record's
// JSON changes such a name, so the two can differ with no damage done.
func mangled(entry key) bool {
	return strings.IndexByte("cgm", entry[0]) >= 0 &&
		strings.ContainsRune(string(entry[:len(entry)-idSize]), utf8.RuneError)
}

func (a *audit) finish() error {
	for id, owed := range a.owed {
		if owed != 0 && !a.unreadable[place{gamesBucket, idKey(id)}] {
			return fmt.Errorf("game %d and the index disagree", id)
		}
	}
	if a.visits != 0 {
		return errors.New("the two lists of visits disagree")
	}
	return nil
}

// readable reports whether a record can be unsealed.
func readable(name bucket, record []byte) (ok bool) {
	switch name {
	case decksBucket:
		_, _, ok = unseal[[]Deck](record)
	case recordsBucket:
		ok = len(record) == 0 || isSealed(record)
	default:
		_, _, ok = unseal[Game](record)
	}
	return ok
}
