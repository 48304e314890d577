package storage

import (
	"hash/maphash"
	"slices"
	"strings"
	"unicode/utf8"
)

// An audit compares the buckets with each other, as a walk passes them in order
// of name. It keeps sums of hashes instead of keys, so it needs little memory.
type audit struct {
	seed maphash.Seed
	// owed sums, for each game, the index entries that it should have, less those found.
	owed map[GameID]uint64
	// visits sums the visitors, less the visits.
	visits     uint64
	unreadable map[place]bool
}

func newAudit() *audit {
	return &audit{seed: maphash.MakeSeed(), owed: map[GameID]uint64{}, unreadable: map[place]bool{}}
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
			return damaged("a game has a number that was never given out")
		}
		a.game(k, v)
	case indexBucket:
		if len(k) <= idSize {
			return damaged("an index entry is cut short")
		}
		if !mangled(k) {
			a.owed[k.id()] -= a.hash(k)
		}
	case visitorsBucket:
		if len(k) <= idSize {
			return damaged("a visit is cut short")
		}
		a.visits += a.hash(k[idSize:] + k[:idSize])
	case visitsBucket:
		if len(v) != rankSize {
			return damaged("a visit's rank is spoilt")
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
			return damaged("game %d and the index disagree", id)
		}
	}
	if a.visits != 0 {
		return damaged("the two lists of visits disagree")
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
