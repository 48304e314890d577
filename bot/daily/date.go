package daily

import (
	"time"

	"cluebot/internal/i18n"
)

// A Date counts the days since 1970-01-01 in UTC.
type Date int

const secondsPerDay = 24 * 60 * 60

// DateOf returns the date that it is in UTC at some time.
func DateOf(t time.Time) Date { return Date(t.Truncate(24*time.Hour).Unix() / secondsPerDay) }

// Start returns the midnight in UTC at which the date begins.
func (d Date) Start() time.Time { return time.Unix(int64(d)*secondsPerDay, 0).UTC() }

// EndIn returns when the date ends in a time zone.
func (d Date) EndIn(zone *time.Location) time.Time {
	year, month, day := (d + 1).Start().Date()
	return time.Date(year, month, day, 0, 0, 0, 0, zone)
}

func (d Date) String() string { return d.Start().Format(time.DateOnly) }

// In writes the date as a language does. The sentence is a layout for [time.Time.Format].
func (d Date) In(p *i18n.Printer) string { return d.Start().Format(p.Say("2006-01-02")) }
