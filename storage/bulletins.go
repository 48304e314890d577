package storage

import (
	"time"

	"cluebot/internal/i18n"
	"cluebot/internal/ident"
)

// A Bulletin is a server's order for a post each day.
type Bulletin struct {
	Channel ident.Channel `json:"channel"`
	Locale  i18n.Locale   `json:"locale,omitempty"`
	// Posted is the start of the last day for which it went out.
	Posted time.Time `json:"posted,omitzero"`
}

// Bulletin is zero for a server that has none.
func (tx *Tx) Bulletin(guild ident.Guild) Bulletin {
	b, _ := readRecord[Bulletin](tx, bulletinsTag+key(guild))
	return b
}

// SetBulletin replaces a server's. With no channel, no trace of it is kept.
func (tx *Tx) SetBulletin(guild ident.Guild, b Bulletin) error {
	if b.Channel == "" {
		tx.remove(recordsBucket, bulletinsTag+key(guild))
	} else {
		writeRecord(tx, bulletinsTag+key(guild), b)
	}
	return tx.err
}

// Subscribers lists the servers that have one.
func (tx *Tx) Subscribers() (guilds []ident.Guild) {
	for _, k := range tx.keys(recordsBucket, bulletinsTag) {
		guilds = append(guilds, ident.Guild(k[len(bulletinsTag):]))
	}
	return guilds
}
