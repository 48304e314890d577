package daily

import "time"

// A Date counts the days since 1970-01-01 in UTC.
type Date int

const secondsPerDay = 24 * 60 * 60

// DateOf returns the date that it is in UTC at some time.
func DateOf(t time.Time) Date { return Date(t.Truncate(24*time.Hour).Unix() / secondsPerDay) }

// Start returns the midnight in UTC at which the date begins.
func (d Date) Start() time.Time { return time.Unix(int64(d)*secondsPerDay, 0).UTC() }
