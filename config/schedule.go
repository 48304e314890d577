package config

import (
	"errors"
	"strings"
	"time"
	_ "time/tzdata" // a schedule may name a zone, and the Docker image has none

	"github.com/robfig/cron/v3"
)

// A Schedule is written in robfig/cron's standard syntax.
type Schedule string

// UnmarshalText accepts a schedule that comes due at some time.
func (s *Schedule) UnmarshalText(text []byte) error {
	*s = Schedule(strings.Join(strings.Fields(string(text)), " "))
	_, err := s.Parse()
	return err
}

// Parse returns the times that s names. A time that the start of summer time skips comes just after the change.
func (s Schedule) Parse() (cron.Schedule, error) {
	spec := string(s)
	// The parser panics on a zone with nothing after it.
	if strings.Contains(spec, "TZ=") && !strings.Contains(spec, " ") {
		return nil, errors.New("needs a schedule after its time zone, like CRON_TZ=UTC 0 4 * * *")
	}
	times, err := cron.ParseStandard(spec)
	if err != nil {
		return nil, errors.New("must be five cron fields like 0 4 * * *, or like @hourly or @every 30m, " +
			"with an optional zone like CRON_TZ=Europe/Paris first")
	}
	fields, byClock := times.(*cron.SpecSchedule)
	if !byClock {
		// The parser turns any shorter interval, even a negative one, into a second.
		_, interval, _ := strings.Cut(spec, "@every ")
		if new(Duration).UnmarshalText([]byte(interval)) != nil {
			return nil, errors.New("needs a positive interval, like @every 30m")
		}
		return times, nil
	}
	clock := wallClock{fields: *fields, zone: fields.Location}
	clock.fields.Location = time.UTC
	if clock.Next(time.Now()).IsZero() {
		return nil, errors.New("names a date that never comes: check the day and the month")
	}
	return clock, nil
}

// A wallClock matches cron fields against what a zone's clocks read. Left to
// itself, robfig/cron drops a run whose time does not exist that day.
type wallClock struct {
	// fields works on readings, which are written as UTC and so have no gaps.
	fields cron.SpecSchedule
	zone   *time.Location
}

func (c wallClock) Next(after time.Time) time.Time {
	for due := c.fields.Next(c.reading(after)); !due.IsZero(); due = c.fields.Next(due) {
		at := time.Date(due.Year(), due.Month(), due.Day(), due.Hour(), due.Minute(), due.Second(), 0, c.zone)
		// For a skipped reading, time.Date may pick the side before the gap.
		at = at.Add(max(0, due.Sub(c.reading(at))))
		if at.After(after) {
			return at
		}
	}
	return time.Time{}
}

func (c wallClock) reading(t time.Time) time.Time {
	_, offset := t.In(c.zone).Zone()
	return t.UTC().Add(time.Duration(offset) * time.Second)
}
