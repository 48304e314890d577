package storage

import (
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"cluebot/internal/ident"
)

// BenchmarkUpdate saves one turn of a 4 KB game, beside the least that a commit can cost.
func BenchmarkUpdate(b *testing.B) {
	b.Run("bare commit", func(b *testing.B) {
		s := newStore(b)
		for b.Loop() {
			update(b, s, func(tx *Tx) error { tx.put(metaBucket, "x", nil); return nil })
		}
	})
	for _, games := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(games, " games"), func(b *testing.B) {
			s, turn := filled(b, games), 0
			for b.Loop() {
				turn++
				update(b, s, func(tx *Tx) error {
					g, err := tx.Current(ident.Channel(fmt.Sprint(turn*7919%games)), "clue")
					g.Since = g.Since.Add(time.Minute)
					return errors.Join(err, tx.Put(&g))
				})
			}
		})
	}
}

// BenchmarkOpen is the check at start, of 100,000 games of 4 KB in the system's cache.
func BenchmarkOpen(b *testing.B) {
	s := filled(b, 100_000)
	size, err := s.Size()
	wantErr(b, errors.Join(err, s.Close()), nil)
	for b.Loop() {
		opened, err := Open(s.path)
		wantErr(b, err, nil)
		wantErr(b, opened.Close(), nil)
	}
	b.ReportMetric(float64(size>>20), "MiB")
}

// BenchmarkCompact compacts 100,000 games of 4 KB, and reports the longest wait
// of the updates and reads that go on meanwhile, up to 200 a second of each.
func BenchmarkCompact(b *testing.B) {
	const games = 100_000
	s := filled(b, games)
	var (
		group       sync.WaitGroup
		done        atomic.Bool
		write, read time.Duration
	)
	repeat := func(longest *time.Duration, in func(func(*Tx) error) error, do func(*Tx, *Game) error) {
		for turn := 0; !done.Load(); turn++ {
			began := time.Now()
			err := in(func(tx *Tx) error {
				g, err := tx.Current(ident.Channel(fmt.Sprint(turn*7919%games)), "clue")
				return errors.Join(err, do(tx, &g))
			})
			if err != nil {
				b.Error(err)
			}
			*longest = max(*longest, time.Since(began))
			time.Sleep(5*time.Millisecond - time.Since(began))
		}
	}
	group.Go(func() {
		repeat(&write, s.Update, func(tx *Tx, g *Game) error { g.Since = g.Since.Add(time.Minute); return tx.Put(g) })
	})
	group.Go(func() { repeat(&read, s.View, func(*Tx, *Game) error { return nil }) })
	for b.Loop() {
		if err := s.Compact(); err != nil {
			b.Error(err)
		}
	}
	done.Store(true)
	group.Wait()
	b.ReportMetric(float64(write.Milliseconds()), "longest-update-ms")
	b.ReportMetric(float64(read.Milliseconds()), "longest-read-ms")
	// Updates wait for the copy by design. Their requests are acknowledged meanwhile.
	if read > time.Second {
		b.Errorf("a read waited %v: over the target of 1 s", read)
	}
}

func filled(b *testing.B, games int) *Store {
	const batch = 1000
	s, state := newStore(b), string(make([]byte, 4000))
	for start := 0; start < games; start += batch {
		update(b, s, func(tx *Tx) error {
			for i := range batch {
				g := sample(state)
				g.Channel = ident.Channel(fmt.Sprint(start + i))
				wantErr(b, tx.Put(g), nil)
			}
			return nil
		})
	}
	return s
}
