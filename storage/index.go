package storage

import (
	"errors"
	"slices"
	"time"

	"cluebot/internal/ident"
)

// All indexes share one bucket, told apart by their first byte. Every entry ends in its game's id.
const (
	wakeIndex   key = "w"
	guildsIndex key = "g"
)

func stageIndex(s Stage) key                   { return "s" + textKey(s) }
func memberIndex(u ident.User) key             { return "m" + textKey(u) }
func guildIndex(g ident.Guild) key             { return guildsIndex + textKey(g) }
func channelIndex(c ident.Channel, k Kind) key { return "c" + textKey(c) + textKey(k) }

// Before lists the games at a stage whose Since is t or earlier, oldest first.
func (tx *Tx) Before(stage Stage, t time.Time) []GameID { return tx.until(stageIndex(stage), t) }

// Waking lists the games whose Wake is set and is t or earlier, earliest first.
func (tx *Tx) Waking(t time.Time) []GameID { return tx.until(wakeIndex, t) }

// GamesOf lists the games that have user among their members, in ascending order.
func (tx *Tx) GamesOf(user ident.User) []GameID { return tx.all(memberIndex(user)) }

// GamesIn lists a server's games, in ascending order.
func (tx *Tx) GamesIn(guild ident.Guild) []GameID { return tx.all(guildIndex(guild)) }

// GamesAt lists a channel's games of one kind, in ascending order.
func (tx *Tx) GamesAt(channel ident.Channel, kind Kind) []GameID {
	return tx.all(channelIndex(channel, kind))
}

func (tx *Tx) all(index key) (ids []GameID) {
	tx.scan(indexBucket, index, func(k key) bool {
		ids = append(ids, k.id())
		return true
	})
	return ids
}

func (tx *Tx) until(index key, t time.Time) (ids []GameID) {
	last := index + timeKey(t) + idKey(^GameID(0))
	tx.scan(indexBucket, index, func(k key) bool {
		if k <= last {
			ids = append(ids, k.id())
		}
		return k <= last
	})
	return ids
}

// entries returns the index entries that g should have.
func entries(g *Game) []key {
	id := idKey(g.ID)
	keys := []key{channelIndex(g.Channel, g.Kind) + id, stageIndex(g.Stage) + timeKey(g.Since) + id}
	if g.Guild != "" {
		keys = append(keys, guildIndex(g.Guild)+id)
	}
	if !g.Wake.IsZero() {
		keys = append(keys, wakeIndex+timeKey(g.Wake)+id)
	}
	for _, user := range g.Members {
		if user != "" {
			keys = append(keys, memberIndex(user)+id)
		}
	}
	return keys
}

// storedEntries returns the index entries that a game has now. Only for an
// unreadable game does that take a search of the whole index.
func (tx *Tx) storedEntries(id GameID) (keys []key, err error) {
	g, err := tx.Game(id)
	if !errors.Is(err, ErrUnreadable) {
		return entries(&g), err
	}
	tx.scan(indexBucket, "", func(k key) bool {
		if k.id() == id {
			keys = append(keys, k)
		}
		return true
	})
	return keys, tx.err
}

// reindex leaves unchanged entries alone, since each one touched costs a page write.
func (tx *Tx) reindex(before, after []key) {
	for _, k := range before {
		if !slices.Contains(after, k) {
			tx.remove(indexBucket, k)
		}
	}
	for _, k := range after {
		if !slices.Contains(before, k) {
			tx.put(indexBucket, k, nil)
		}
	}
}
