package storage

import (
	"time"

	"cluebot/internal/i18n"
	"cluebot/internal/ident"
)

// A Bulletin says when a server's day turns, and where each day's post goes, if anywhere.
type Bulletin struct {
	Channel ident.Channel `json:"channel"`
	Locale  i18n.Locale   `json:"locale,omitempty"`
	// Posted is the start of the last day for which it went out.
	Posted time.Time `json:"posted,omitzero"`
	// Zone is an IANA name, or "" for UTC.
	Zone string `json:"zone,omitempty"`
}

// Location is the server's time zone.
func (b Bulletin) Location() *time.Location {
	zone, err := time.LoadLocation(b.Zone)
	if err != nil {
		return time.UTC // it was checked when it was set
	}
	return zone
}

// Today is the server's date, as the midnight in UTC by which days are known.
func (b Bulletin) Today(now time.Time) time.Time {
	year, month, date := now.In(b.Location()).Date()
	return time.Date(year, month, date, 0, 0, 0, 0, time.UTC)
}

// Bulletin is zero for a server that has none.
func (tx *Tx) Bulletin(guild ident.Guild) Bulletin {
	b, _ := readRecord[Bulletin](tx, bulletinsTag+key(guild))
	return b
}

// SetBulletin replaces a server's. With no channel and no zone, no trace of it is kept.
func (tx *Tx) SetBulletin(guild ident.Guild, b Bulletin) error {
	if b.Channel == "" && b.Zone == "" {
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
