package storage

import (
	"cmp"
	"time"

	bolt "go.etcd.io/bbolt"

	"cluebot/internal/ident"
)

// Marks are times kept in the meta bucket. An older program ignores them.
const (
	heardKey     key = "heard"
	upkeepKey    key = "upkeep"
	departureKey key = "left:"
)

func (tx *Tx) mark(k key) (t time.Time) {
	_ = t.UnmarshalBinary(tx.get(metaBucket, k)) // one that is missing or damaged is zero
	return t
}

func (tx *Tx) setMark(k key, t time.Time) error {
	if t.IsZero() {
		tx.remove(metaBucket, k)
		return tx.err
	}
	value, err := t.UTC().MarshalBinary()
	tx.put(metaBucket, k, value)
	return cmp.Or(err, tx.err)
}

// LastHeard is the latest time at which the bot is known to have been listening, or zero.
func (tx *Tx) LastHeard() time.Time { return tx.mark(heardKey) }

// SetLastHeard sets that time.
func (tx *Tx) SetLastHeard(t time.Time) error { return tx.setMark(heardKey, t) }

// LastUpkeep is when the scheduled compaction last succeeded, or zero.
func (tx *Tx) LastUpkeep() time.Time { return tx.mark(upkeepKey) }

// SetLastUpkeep sets that time.
func (tx *Tx) SetLastUpkeep(t time.Time) error { return tx.setMark(upkeepKey, t) }

// Departure is when a server removed the bot, or zero.
func (tx *Tx) Departure(guild ident.Guild) time.Time { return tx.mark(departureKey + key(guild)) }

// SetDeparture sets that time. Zero forgets it.
func (tx *Tx) SetDeparture(guild ident.Guild, t time.Time) error {
	return tx.setMark(departureKey+key(guild), t)
}

// Departures lists the servers that have one.
func (tx *Tx) Departures() (guilds []ident.Guild) {
	for _, k := range tx.keys(metaBucket, departureKey) {
		guilds = append(guilds, ident.Guild(k[len(departureKey):]))
	}
	return guilds
}

// SizeOf counts the bytes of a game's record, without reading it.
func (tx *Tx) SizeOf(id GameID) (size int) {
	tx.with(gamesBucket, func(b *bolt.Bucket) error {
		size = len(b.Get([]byte(idKey(id))))
		return nil
	})
	return size
}

const preferenceKey key = "prefers:"

// Preference is the one choice that a user keeps from game to game, or "".
func (tx *Tx) Preference(user ident.User) string {
	return string(tx.get(metaBucket, preferenceKey+key(user)))
}

// SetPreference sets it. With "" no trace of the user is kept.
func (tx *Tx) SetPreference(user ident.User, choice string) error {
	if choice == "" {
		tx.remove(metaBucket, preferenceKey+key(user))
	} else {
		tx.put(metaBucket, preferenceKey+key(user), []byte(choice))
	}
	return tx.err
}
