package e2e

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"sync"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"
	"golang.org/x/sync/errgroup"

	"cluebot/bot/discord/discordtest"
	"cluebot/internal/ident"
	"cluebot/storage"
)

const (
	liveGames     = 1000
	entriesPerSec = 200
	loadTime      = time.Minute
)

// BenchmarkLoad sends entries at a fixed rate, whether or not earlier ones have been answered.
func BenchmarkLoad(b *testing.B) {
	for _, stored := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(stored, " games"), func(b *testing.B) {
			for b.Loop() {
				runLoad(b, stored)
			}
		})
	}
}

func runLoad(b *testing.B, stored int) {
	s := newService(b, discordtest.Options{Load: true}, monitored,
		"CLUEBOT_BACKUP_KEEP=0", "CLUEBOT_BACKUP_CRON=@yearly")
	storeEndedGames(b, s, stored-liveGames)
	s.start()
	tables := openTables(b, s)

	running, stop := context.WithCancel(b.Context())
	var simulations int
	var simulating sync.WaitGroup
	simulating.Go(func() { simulations = simulateUntil(running, b, s, tables) })
	sentBefore, cpuBefore := s.metric(`cluebot_outbox_total{outcome="sent"}`), s.metric("process_cpu_seconds_total")
	answers := sendEntries(b, tables)
	b.ReportMetric((s.metric(`cluebot_outbox_total{outcome="sent"}`)-sentBefore)/loadTime.Seconds(), "boards/s")
	b.ReportMetric((s.metric("process_cpu_seconds_total")-cpuBefore)/loadTime.Seconds(), "cores")
	stop()
	simulating.Wait()

	resident := peakResidentMiB(b, s)
	s.kill()
	b.ReportMetric(float64(simulations), "simulations")
	b.ReportMetric(percentile(answers, 0.5), "median-ms")
	b.ReportMetric(percentile(answers, 0.99), "p99-ms")
	b.ReportMetric(percentile(answers, 1), "worst-ms")
	b.ReportMetric(resident, "peak-MiB")
	b.ReportMetric(bareCommit(b, s.folder), "bare-commit-ms")
	if p99, worst := percentile(answers, 0.99), percentile(answers, 1); p99 > 100 || worst > 3000 || resident > 256 {
		b.Errorf("median %.1f ms, p99 %.0f ms, worst %.0f ms, %.0f MiB: over a target",
			percentile(answers, 0.5), p99, worst, resident)
	}
}

// storeEndedGames plays one game of 20 turns, and stores copies of it under other channels and users.
func storeEndedGames(b *testing.B, s *service, copies int) {
	s.start()
	model := newTable(s, 1)
	err := model.open(b.Context())
	for range 20 {
		_, failed := model.record(b.Context())
		err = errors.Join(err, failed)
	}
	if err != nil {
		b.Fatal(err)
	}
	model.ann.Run(model.channel, "clue end", nil)
	s.kill()
	const batch = 1000
	for first := 0; first < copies; first += batch {
		withDatabase(b, s.database(), func(tx *storage.Tx) error {
			original, err := tx.Current(model.channel.ID, "clue")
			for i := first; i < first+batch && err == nil; i++ {
				g, id := original, strconv.Itoa(9e17+i)
				g.ID, g.Channel, g.Guild, g.Members = 0, ident.Channel(id),
					ident.Guild(id), []ident.User{ident.User(id)}
				g.State = bytes.ReplaceAll(g.State, []byte(model.ann.ID), []byte(id))
				err = tx.Put(&g)
			}
			return err
		})
	}
}

// openTables starts the live games, and plays each from 0 to 15 turns in.
func openTables(b *testing.B, s *service) (tables []*table) {
	var group errgroup.Group
	group.SetLimit(8)
	for i := range liveGames {
		tb := newTable(s, uint64(i))
		tables = append(tables, tb)
		group.Go(func() error {
			err := tb.open(b.Context())
			for turn := 0; turn < i/4%16 && err == nil; turn++ {
				_, err = tb.record(b.Context())
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		b.Fatal(err)
	}
	return tables
}

// simulateUntil keeps a simulation of the default size running, each from another user.
func simulateUntil(ctx context.Context, b *testing.B, s *service, tables []*table) (done int) {
	for ; ctx.Err() == nil; done++ {
		reply, err := s.discord.User("Sue").TryRun(b.Context(),
			tables[done*37%len(tables)].channel, "clue simulate", nil)
		if err != nil || !reply.Has("Your simulation") {
			b.Errorf("a simulation failed: %v\n%s", err, reply.Message)
			break
		}
	}
	return done
}

func sendEntries(b *testing.B, tables []*table) []time.Duration {
	answers, began := make([]time.Duration, entriesPerSec*loadTime/time.Second), time.Now()
	var waiting sync.WaitGroup
	for i := range answers {
		time.Sleep(time.Until(began.Add(time.Duration(i) * time.Second / entriesPerSec)))
		waiting.Go(func() {
			var err error
			answers[i], err = tables[i%len(tables)].record(b.Context())
			if err != nil {
				b.Error(err)
			}
		})
	}
	waiting.Wait()
	return answers
}

func peakResidentMiB(b *testing.B, s *service) float64 {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.process.Process.Pid))
	if err != nil {
		b.Skip("the peak resident size is read from Linux's /proc")
	}
	kib, _ := strconv.Atoi(string(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status)[1]))
	return float64(kib) / 1024
}

// bareCommit is the median time of a one-byte bbolt update on the same disk.
func bareCommit(b *testing.B, folder string) (ms float64) {
	db, err := bolt.Open(filepath.Join(folder, "bare.db"), 0o600, nil)
	if err != nil {
		b.Fatal(err)
	}
	defer db.Close()
	times := make([]time.Duration, 500)
	for i := range times {
		began := time.Now()
		err := db.Update(func(tx *bolt.Tx) error {
			bucket, err := tx.CreateBucketIfNotExists([]byte("b"))
			if err != nil {
				return err
			}
			return bucket.Put([]byte("k"), []byte{byte(i)})
		})
		if err != nil {
			b.Fatal(err)
		}
		times[i] = time.Since(began)
	}
	return percentile(times, 0.5)
}
