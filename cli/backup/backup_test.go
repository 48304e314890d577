package backup

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/robfig/cron/v3"

	"cluebot/storage"
)

func newKeeper(t *testing.T) Keeper {
	folder := t.TempDir()
	store, err := storage.Open(filepath.Join(folder, "games.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { store.Close() })
	daily, err := cron.ParseStandard("CRON_TZ=UTC 0 4 * * *")
	if err != nil {
		t.Fatal(err)
	}
	return Keeper{
		Store: store, Dir: filepath.Join(folder, "backups"), Name: "games",
		Keep: 2, Schedule: daily, Logger: slog.New(slog.DiscardHandler),
	}
}

func wantFiles(t *testing.T, k Keeper, want ...string) {
	t.Helper()
	files, _ := os.ReadDir(k.Dir)
	var got []string
	for _, file := range files {
		got = append(got, file.Name())
	}
	if !slices.Equal(got, want) {
		t.Errorf("the folder holds %q, want %q", got, want)
	}
}

// The clock of a synctest bubble starts at midnight on 1 January 2000.
func TestBackupsKeepToTheScheduleAndTheLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		k := newKeeper(t)
		runFor(t, k, time.Hour)
		runFor(t, k, time.Hour)
		wantFiles(t, k, "games-20000101T000000Z.db")
		if err := os.WriteFile(filepath.Join(k.Dir, "games-by-hand.db"), nil, 0o600); err != nil {
			t.Fatal(err)
		}
		runFor(t, k, 54*time.Hour)
		wantFiles(t, k, "games-20000102T040000Z.db", "games-20000103T040000Z.db", "games-by-hand.db")
		time.Sleep(24 * time.Hour)
		runFor(t, k, time.Hour)
		wantFiles(t, k, "games-20000103T040000Z.db", "games-20000104T080000Z.db", "games-by-hand.db")
	})
}

func TestAFailedBackupRemovesNoOldOne(t *testing.T) {
	k, day := newKeeper(t), time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	if err := k.Once(day); err != nil {
		t.Fatal(err)
	}
	if err := k.Once(day.AddDate(0, 0, 1)); err != nil {
		t.Fatal(err)
	}
	k.Keep = 1
	k.Store.Close()
	if k.Once(day.AddDate(0, 0, 2)) == nil {
		t.Error("a closed store was backed up")
	}
	wantFiles(t, k, "games-20260101T000000Z.db", "games-20260102T000000Z.db")
}

func runFor(t *testing.T, k Keeper, d time.Duration) {
	ctx, cancel := context.WithTimeout(t.Context(), d)
	defer cancel()
	k.Run(ctx)
}

func TestABackupDatedInTheFutureStopsNothingAndRotatesOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		k := newKeeper(t)
		must(t, k.Once(time.Now().AddDate(30, 0, 0)))
		must(t, k.Once(time.Now().AddDate(30, 0, 1)))
		runFor(t, k, time.Hour)
		wantFiles(t, k, "games-20000101T000000Z.db", "games-20300102T000000Z.db")
		runFor(t, k, 4*time.Hour)
		wantFiles(t, k, "games-20000101T000000Z.db", "games-20000101T040000Z.db")
	})
}

func TestAMissedCompactionIsMadeUpWithoutBackups(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log strings.Builder
		k := newKeeper(t)
		k.Keep, k.Logger = 0, slog.New(slog.NewTextHandler(&log, nil))
		wantRuns := func(when string, want int) {
			log.Reset()
			runFor(t, k, time.Minute)
			if got := strings.Count(log.String(), "upkeep is done"); got != want {
				t.Errorf("%s: %d compactions, want %d", when, got, want)
			}
		}
		wantRuns("at the first start", 1)
		wantRuns("with none missed", 0)
		time.Sleep(24 * time.Hour)
		wantRuns("after a day down", 1)
		must(t, k.Once(time.Now().AddDate(30, 0, 0)))
		wantRuns("after the clock was set back", 1)
		wantFiles(t, k)
	})
}
