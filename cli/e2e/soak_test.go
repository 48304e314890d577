package e2e

import (
	"context"
	"errors"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"cluebot/bot/chat"
	"cluebot/bot/discord/discordtest"
)

const (
	interactionsPerGame = 25
	soakRounds          = 5
	gamesPerRound       = 100_000 / soakRounds / interactionsPerGame
)

// BenchmarkSoak plays games, each with a new channel and user, as fast as the
// bot takes them. After each 20,000 interactions it lets the bot go idle, and measures it.
func BenchmarkSoak(b *testing.B) {
	for b.Loop() {
		s := newService(b, discordtest.Options{Load: true}, monitored)
		s.start()
		var heap, goroutines []float64
		for round := range soakRounds {
			playGames(b, s, round*gamesPerRound)
			for s.metric("cluebot_outbox_waiting") > 0 {
				time.Sleep(time.Second)
			}
			time.Sleep(time.Second)
			for range 2 { // the second collection empties the pools
				s.get("/debug/pprof/heap?gc=1")
			}
			heap, goroutines = append(heap,
				s.metric("go_memstats_heap_alloc_bytes")/(1<<20)), append(goroutines, s.metric("go_goroutines"))
		}
		b.Logf("heap in MiB %.1f, goroutines %v", heap, goroutines)
		// The caches and the list of recent interactions fill during the first two rounds.
		if last := soakRounds - 1; heap[last] > 1.15*heap[1] || goroutines[last] > goroutines[1]+5 {
			b.Error("they grew")
		}
	}
}

func playGames(b *testing.B, s *service, first int) {
	var group errgroup.Group
	group.SetLimit(4)
	for i := range gamesPerRound {
		group.Go(func() error { return playGame(b.Context(), newTable(s, uint64(first+i))) })
	}
	if err := group.Wait(); err != nil {
		b.Fatal(err)
	}
}

// playGame makes interactionsPerGame interactions.
func playGame(ctx context.Context, tb *table) error {
	err := tb.open(ctx)
	note := func(_ discordtest.Reply, failed error) { err = errors.Join(err, failed) }
	for range 8 {
		note(tb.ann.TryComplete(ctx, tb.channel, "clue suggest", "cards", chat.Options{"cards": "plum ro"}))
		_, failed := tb.record(ctx)
		err = errors.Join(err, failed)
	}
	note(tb.ann.TryRun(ctx, tb.channel, "clue why", chat.Options{"card": "plum"}))
	hint, failed := tb.ann.TryRun(ctx, tb.channel, "clue hint", nil)
	note(hint, failed)
	note(tb.ann.TryRun(ctx, tb.channel, "clue suggest", chat.Options{"cards": "no such cards"}))
	note(tb.ann.TryPress(ctx, hint.Message, "Notebook"))
	note(tb.ann.TryRun(ctx, tb.channel, "clue history", nil))
	note(tb.ann.TryRun(ctx, tb.channel, "clue undo", nil))
	note(tb.ann.TryRun(ctx, tb.channel, "clue end", nil))
	return err
}
