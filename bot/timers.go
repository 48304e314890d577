package bot

import (
	"context"
	"sync"
	"time"

	"cluebot/internal/plumbing/panics"
	"cluebot/internal/rules/dealer"
	"cluebot/storage"
)

// missesEach is how many timeouts in a row, for each person, pause a game.
const missesEach = 2

// setTimer says when the bot must next act in a dealt game. It is stored with
// the game, so a restart loses neither a timeout nor a computer's move.
func (b *Bot) setTimer(g *game) {
	now := b.options.Now()
	g.Wake, g.Dealt.Paused = time.Time{}, false
	switch people := g.people().Len(); {
	case g.progress().Phase == dealer.Over:
		g.finish(endedByPlay, now)
	case g.computerAwaited() != 0:
		g.Wake = now
	case people == 1: // nobody is kept waiting
	case g.Dealt.Missed >= missesEach*people:
		g.Dealt.Paused = true
	default:
		g.Wake = now.Add(b.options.TurnTimeout)
	}
}

// timeOut answers or ends the turn for those whose time has run out.
func (b *Bot) timeOut(ctx context.Context, read *game) error {
	from := read.progress()
	var moves []dealer.Move
	for seat := range from.Awaited().All() {
		m := dealer.Move{Act: dealer.EndTurn, Seat: seat}
		if from.Phase == dealer.Answering {
			var err error
			if m, err = dealer.Advisor.Choose(ctx, read.Clue.SeatView(seat), from, 0); err != nil {
				return err
			}
		}
		moves = append(moves, m)
	}
	return b.commitMoves(read.ID, from, func(g *game) error {
		if !g.Wake.Equal(read.Wake) {
			return errNotDue
		}
		g.Dealt.Mover, g.Dealt.Late = "", from.Awaited()
		g.Dealt.Missed++
		return b.play(g, moves...)
	})
}

// runTimers looks for timers that have run out, until ctx ends.
func (b *Bot) runTimers(ctx context.Context) {
	const tick = 250 * time.Millisecond
	var running sync.WaitGroup
	defer running.Wait()
	var busy sync.Map
	for ; ctx.Err() == nil; pause(ctx, tick) {
		b.forEach(ctx, "timers", b.dueTimers, func(id storage.GameID) error {
			if _, taken := busy.LoadOrStore(id, true); !taken {
				running.Go(func() {
					defer busy.Delete(id)
					if !b.wake(ctx, id) {
						pause(ctx, time.Minute) // or it would be tried at every tick
					}
				})
			}
			return nil
		})
	}
}

func (b *Bot) dueTimers(tx *storage.Tx) []storage.GameID { return tx.Waking(b.options.Now()) }

// wake acts on a game's timer, and reports whether it could.
func (b *Bot) wake(ctx context.Context, id storage.GameID) (done bool) {
	defer func() {
		if cause := recover(); cause != nil {
			b.log.Error("a timer failed", "game", id, "error", panics.Error(cause))
		}
	}()
	g, err := b.load(id)
	if err == nil {
		if !b.options.Serves(g.Channel) {
			return false
		}
		working, cancel := b.working(ctx, g.Channel)
		defer cancel()
		_, err = b.advance(working, id)
	}
	if err != nil && ctx.Err() == nil {
		b.log.Error("a timer failed", "game", id, "error", err)
	}
	return err == nil
}

func pause(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}
