package storage

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"cluebot/internal/plumbing/chat"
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
					g, err := tx.Current(chat.ChannelID(fmt.Sprint(turn*7919%games)), "clue")
					g.Since = g.Since.Add(time.Minute)
					return errors.Join(err, tx.Put(&g))
				})
			}
		})
	}
}

// BenchmarkCompact is how long updates wait for the compaction of 100,000 games of 4 KB.
func BenchmarkCompact(b *testing.B) {
	s := filled(b, 100_000)
	for b.Loop() {
		wantErr(b, s.Compact(), nil)
	}
	size, err := s.Size()
	wantErr(b, err, nil)
	b.ReportMetric(float64(size>>20), "MiB")
}

func filled(b *testing.B, games int) *Store {
	const batch = 1000
	s, state := newStore(b), string(make([]byte, 4000))
	for start := 0; start < games; start += batch {
		update(b, s, func(tx *Tx) error {
			for i := range batch {
				g := sample(state)
				g.Channel = chat.ChannelID(fmt.Sprint(start + i))
				wantErr(b, tx.Put(g), nil)
			}
			return nil
		})
	}
	return s
}
