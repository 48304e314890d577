package storage

import (
	"maps"
	"slices"

	"cluebot/internal/ident"
)

// Guilds lists the servers that have games, results, decks or a daily post.
func (tx *Tx) Guilds() []ident.Guild {
	found := map[ident.Guild]bool{}
	collect := func(in bucket, prefix key) {
		tx.scan(in, prefix, func(k key) bool {
			guild, _ := cutText[ident.Guild](k[len(prefix):])
			found[guild] = true
			return true
		})
	}
	collect(indexBucket, guildsIndex)
	collect(recordsBucket, leadersTag)
	owners := key(GuildOwner(""))
	for _, k := range tx.keys(decksBucket, owners) {
		found[ident.Guild(k[len(owners):])] = true
	}
	for _, guild := range tx.Subscribers() {
		found[guild] = true
	}
	return slices.Sorted(maps.Keys(found))
}

const applicationKey key = "application"

// Application is the id of the Discord application that this database belongs to, or "".
func (tx *Tx) Application() string { return string(tx.get(metaBucket, applicationKey)) }

// SetApplication sets that id.
func (tx *Tx) SetApplication(id string) error {
	tx.put(metaBucket, applicationKey, []byte(id))
	return tx.err
}
