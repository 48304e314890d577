package host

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
func (h *Host) Deafened(since time.Time) {
	h.hearing.mu.Lock()
	defer h.hearing.mu.Unlock()
	if h.hearing.deaf = true; h.hearing.repaid {
		h.hearing.repaid, h.hearing.since = false, since
	}
}

// Hearing lets the timers go on, with the time that they had left.
func (h *Host) Hearing() {
	h.hearing.mu.Lock()
	defer h.hearing.mu.Unlock()
	h.hearing.deaf = false
}

func (h *Host) holdsTimers() bool {
	h.hearing.mu.Lock()
	defer h.hearing.mu.Unlock()
	return !h.hearing.repaid
}

// DueTimers lists the games whose time has run out, once any that is owed has been given back. One goroutine calls it.
func (h *Host) DueTimers(ctx context.Context) (due []storage.GameID) {
	h.hearing.mu.Lock()
	deaf, repaid, since := h.hearing.deaf, h.hearing.repaid, h.hearing.since
	h.hearing.mu.Unlock()
	if deaf {
		return nil
	}
	now := h.options.Now()
	if !repaid {
		h.forEach(ctx, "give time back", func(tx *storage.Tx) []storage.GameID {
			if since.IsZero() {
				since = tx.LastHeard()
			}
			return allTimers(tx)
		}, func(id storage.GameID) error { return h.giveTimeBack(id, since) })
		h.hearing.mu.Lock()
		// If hearing was lost again meanwhile, it is from now that time is owed.
		h.hearing.repaid, h.hearing.since = !h.hearing.deaf, now
		h.hearing.mu.Unlock()
	}
	// After a crash, players get back up to this much more than they lost.
	const noteEvery = 10 * time.Second
	if now.Sub(h.hearing.noted) >= noteEvery {
		h.noteHearing(now)
	}
	h.forEach(ctx, "timers", func(tx *storage.Tx) []storage.GameID { return tx.Waking(now) }, func(id storage.GameID) error {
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
func (h *Host) noteHearing(now time.Time) {
	h.hearing.noted = now
	err := h.options.Store.Update(func(tx *storage.Tx) error {
		for _, id := range allTimers(tx) {
			if g, err := tx.Game(id); err == nil && h.options.Serves(g.Channel) {
				return tx.SetLastHeard(now)
			}
		}
		return nil
	})
	if err != nil {
		h.options.Log.Warn("could not note that timers are running", "error", err)
	}
}

// giveTimeBack leaves a timer with what it had when the bot stopped hearing. The clock that makes a game stale moves with it.
func (h *Host) giveTimeBack(id storage.GameID, deafSince time.Time) error {
	_, err := h.Update(id, func(s State) error {
		g := s.game()
		owed := max(owedToMove(g, deafSince), h.owedToWarning(g, deafSince))
		if owed <= 0 || !h.options.Serves(g.Channel) {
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
