package config

import (
	"testing"
	"time"
)

func TestSummerTimeNeitherSkipsNorRepeatsARun(t *testing.T) {
	zones := []string{"America/Santiago", "America/Havana", "Africa/Cairo", "Europe/Paris", "Australia/Lord_Howe"}
	for _, name := range zones {
		zone, err := time.LoadLocation(name)
		if err != nil {
			t.Fatal(err)
		}
		for spec, days := range map[Schedule]int{"@daily": 1, "30 0 * * *": 1, "15 2 * * *": 1, "@weekly": 7} {
			times, err := ("CRON_TZ=" + Schedule(name) + " " + spec).Parse()
			if err != nil {
				t.Fatal(err)
			}
			at := time.Date(2028, 1, 1, 12, 0, 0, 0, zone)
			// 2 January 2028 is a Sunday.
			for day := time.Date(2028, 1, 2, 0, 0, 0, 0, time.UTC); day.Year() < 2030; day = day.AddDate(0, 0, days) {
				at = times.Next(at)
				if at.In(zone).Format(time.DateOnly) != day.Format(time.DateOnly) || at.In(zone).Hour() > 3 {
					t.Fatalf("%s in %s ran at %v, want early on %v", spec, name, at, day)
				}
			}
		}
	}
}
