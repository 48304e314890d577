package engine

import (
	"context"
	"math"
	"sync"
	"time"

	"cluebot/storage"
)

// hearing holds the timers while players cannot reach the bot. It starts out owing the time since the last run.
type hearing struct {
	mu   sync.Mutex
	deaf bool
	// repaid is set once the time since a gap began has been given back. A zero since is before this run.
	repaid bool
	since  time.Time
	noted  time.Time
}

// Deafened holds the timers. The bot was last known to hear at this time, or before this run if that is zero.
func (e *Engine) Deafened(since time.Time) {
	e.hearing.mu.Lock()
	defer e.hearing.mu.Unlock()
	e.hearing.deaf = true
	if e.hearing.repaid {
		e.hearing.repaid, e.hearing.since = false, since
	}
}

// Hearing lets the timers go on, with the time that they had left.
func (e *Engine) Hearing() {
	e.hearing.mu.Lock()
	defer e.hearing.mu.Unlock()
	e.hearing.deaf = false
}

func (e *Engine) holdsTimers() bool {
	e.hearing.mu.Lock()
	defer e.hearing.mu.Unlock()
	return !e.hearing.repaid
}

// DueTimers lists the games whose time has run out, once any that is owed has been given back. One goroutine calls it.
func (e *Engine) DueTimers(ctx context.Context) (due []storage.GameID) {
	e.hearing.mu.Lock()
	deaf, repaid, since := e.hearing.deaf, e.hearing.repaid, e.hearing.since
	e.hearing.mu.Unlock()
	if deaf {
		return nil
	}
	now := e.options.Now()
	if !repaid {
		e.forEach(ctx, "give time back", func(tx *storage.Tx) []storage.GameID {
			if since.IsZero() {
				since = tx.LastHeard()
			}
			return allTimers(tx)
		}, func(id storage.GameID) error { return e.giveTimeBack(id, since) })
		e.hearing.mu.Lock()
		// If hearing was lost again meanwhile, it is from now that time is owed.
		e.hearing.repaid, e.hearing.since = !e.hearing.deaf, now
		e.hearing.mu.Unlock()
	}
	// After a crash, players get back up to this much more than they lost.
	const noteEvery = 10 * time.Second
	if now.Sub(e.hearing.noted) >= noteEvery {
		e.noteHearing(now)
	}
	e.forEach(ctx, "timers", func(tx *storage.Tx) []storage.GameID { return tx.Waking(now) },
		func(id storage.GameID) error {
			due = append(due, id)
			return nil
		})
	return due
}

// allTimers lists the games that wait for a move, or for an answer to their warning.
func allTimers(tx *storage.Tx) []storage.GameID {
	ever := time.Unix(math.MaxUint32, 0)
	return append(tx.Waking(ever), tx.Before(storage.Warned, ever)...)
}

// noteHearing writes only while a timer of this front end's runs.
func (e *Engine) noteHearing(now time.Time) {
	e.hearing.noted = now
	err := e.options.Store.Update(func(tx *storage.Tx) error {
		for _, id := range allTimers(tx) {
			if g, err := tx.Game(id); err == nil && e.options.Serves(g.Channel) {
				return tx.SetLastHeard(now)
			}
		}
		return nil
	})
	if err != nil {
		e.options.Log.Warn("could not note that timers are running", "error", err)
	}
}

// giveTimeBack leaves a timer with what it had when the bot stopped hearing.
// The clock that makes a game stale moves with it.
func (e *Engine) giveTimeBack(id storage.GameID, deafSince time.Time) error {
	_, err := e.Update(id, func(s State) error {
		g := s.game()
		owed := max(owedToMove(g, deafSince), e.owedToWarning(g, deafSince))
		if owed <= 0 || !e.options.Serves(g.Channel) {
			return ErrOvertaken
		}
		g.Since = g.Since.Add(owed)
		if !g.Wake.IsZero() {
			g.Wake = g.Wake.Add(owed)
		}
		return nil
	})
	return err
}

func owedToMove(g *Game, deafSince time.Time) time.Duration {
	left := min(g.Wake.Sub(deafSince), g.Wake.Sub(g.Since))
	if g.Wake.IsZero() || left <= 0 {
		return 0
	}
	return g.Now().Add(left).Sub(g.Wake)
}
