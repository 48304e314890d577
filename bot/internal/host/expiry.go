package host

import (
	"context"
	"errors"
	"time"

	"cluebot/bot/internal/screen"
	"cluebot/storage"
)

// CatchUp queues the messages that an earlier run left unsent.
func (h *Host) CatchUp(ctx context.Context) {
	now := h.options.Now()
	h.forEach(ctx, "catch up", func(tx *storage.Tx) []storage.GameID {
		// A crash can also come between a game's end and its last messages.
		const latestEnded = 200
		ended := tx.Before(storage.Ended, now)
		return append(idleSince(now)(tx), ended[max(0, len(ended)-latestEnded):]...)
	}, h.catchUp)
}

func (h *Host) catchUp(id storage.GameID) error {
	g, err := h.Load(id)
	if err == nil && h.serves(g.game()) {
		h.courier.CatchUp(g)
	}
	return err
}

// A listing reads games' ids from an index.
type listing func(*storage.Tx) []storage.GameID

// idleSince lists the games that have not ended, and have had no public change after a time.
func idleSince(t time.Time) listing {
	return func(tx *storage.Tx) []storage.GameID {
		return append(tx.Before(storage.Warned, t), tx.Before(storage.Live, t)...)
	}
}

func atStageSince(stage storage.Stage, t time.Time) listing {
	return func(tx *storage.Tx) []storage.GameID { return tx.Before(stage, t) }
}

// forEach visits the games of a listing. One that fails does not stop the rest.
func (h *Host) forEach(ctx context.Context, step string, list listing, visit func(storage.GameID) error) {
	var ids []storage.GameID
	err := h.options.Store.View(func(tx *storage.Tx) error {
		ids = list(tx)
		return nil
	})
	if err != nil {
		h.options.Log.Error("could not list games", "step", step, "error", err)
	}
	for _, id := range ids {
		if ctx.Err() != nil {
			return
		}
		err := visit(id)
		if err != nil && !errors.Is(err, ErrOvertaken) && !errors.Is(err, storage.ErrNotFound) {
			h.options.Log.Error("a game was skipped", "step", step, "game", id, "error", err)
		}
	}
}

// CleanUp deletes, ends and warns. It reads only the games that the indexes say are due.
func (h *Host) CleanUp(ctx context.Context) {
	now := h.options.Now()
	expired := now.Add(-h.options.KeepFor)
	stale := now.Add(-h.options.StaleAfter)
	h.deleteDeparted(ctx)
	h.dropPastWaits()
	h.forEach(ctx, "delete", atStageSince(storage.Ended, expired), func(id storage.GameID) error {
		return h.deleteExpired(id, expired)
	})
	// A game that is too damaged to be ended goes when it would have gone anyway.
	h.forEach(ctx, "delete damaged", idleSince(stale.Add(-h.options.KeepFor)), h.deleteUnreadable)
	if h.holdsTimers() {
		return // nobody could read a warning now, or answer one
	}
	h.forEach(ctx, "end", idleSince(stale), func(id storage.GameID) error { return h.endStale(id, stale) })
	h.warnQuiet(ctx, now.Add(-h.warnAfter()))
}

// warnAfter is how long a game is quiet before its warning. The rest of StaleAfter is the time to answer.
func (h *Host) warnAfter() time.Duration { return h.options.StaleAfter - h.options.StaleAfter/4 }

// warnQuiet sends the warnings before it notes them, so a crash can repeat one but cannot lose one.
func (h *Host) warnQuiet(ctx context.Context, due time.Time) {
	var told []storage.GameID
	h.forEach(ctx, "warn", atStageSince(storage.Live, due), func(id storage.GameID) error {
		s, err := h.Load(id)
		if err != nil || !h.needsWarning(s.game(), due) {
			return err
		}
		h.postWarning(s.game(), due.Add(h.options.StaleAfter))
		told = append(told, id)
		return nil
	})
	if len(told) == 0 {
		return
	}
	// A busy bot's outbox may never be empty.
	sending, cancel := context.WithTimeout(ctx, 5*time.Minute)
	defer cancel()
	_ = h.Outbox().Flush(sending)
	if h.holdsTimers() {
		return
	}
	h.forEach(ctx, "note warning", func(*storage.Tx) []storage.GameID { return told }, func(id storage.GameID) error {
		return h.noteWarning(id, due)
	})
}

func (h *Host) needsWarning(g *Game, due time.Time) bool {
	return g.Stage == storage.Live && !g.Since.After(due) && !g.Muted && h.serves(g)
}

func (h *Host) postWarning(g *Game, end time.Time) {
	s, ends := g.Screen(), screen.Timestamp(end)
	warning := s.Say("This game has gone quiet. Unless someone plays on or presses Keep, it ends {time}.", ends)
	h.courier.Post(g.Place(), s.Notice(warning, screen.Rows(s.Button(keepAction.On(s), "Keep"))...).Messages...)
}

// noteWarning moves the game's clock up to due, so a late warning leaves the whole time to answer.
func (h *Host) noteWarning(id storage.GameID, due time.Time) error {
	_, err := h.Update(id, func(s State) error {
		g := s.game()
		if !h.needsWarning(g, due) {
			return ErrOvertaken
		}
		g.Stage, g.Since = storage.Warned, due
		return nil
	})
	return err
}

// owedToWarning is the time in which a game's warning could not be answered, the bot being deaf since then.
func (h *Host) owedToWarning(g *Game, deafSince time.Time) time.Duration {
	if g.Stage != storage.Warned || deafSince.After(g.Since.Add(h.options.StaleAfter)) {
		return 0
	}
	warned := g.Since.Add(h.warnAfter())
	return min(g.Now().Sub(deafSince), g.Now().Sub(warned))
}

func (h *Host) endStale(id storage.GameID, due time.Time) error {
	ended, err := h.Update(id, func(s State) error {
		if !h.isStale(s, due) {
			return ErrOvertaken
		}
		finish(s, Stale)
		return nil
	})
	if err != nil {
		return err
	}
	s := ended.game().Screen()
	h.courier.Post(ended.Place(), s.Notice(h.staleNotice(s, ended.game()), reopenButton(s, ended)...).Messages...)
	return nil
}

func (h *Host) isStale(s State, due time.Time) bool {
	g := s.game()
	if g.IsOver() || g.Since.After(due) || !h.serves(g) {
		return false
	}
	if h.kinds[g.Kind].personal {
		return s.IsAbandoned()
	}
	return g.Stage == storage.Warned || g.Muted // a muted game has no channel to be warned in
}

func (h *Host) staleNotice(s screen.Screen, g *Game) string {
	deleted := screen.Timestamp(g.Since.Add(h.options.KeepFor))
	return s.Say("This game was quiet for too long, and has ended. It is deleted {time}.", deleted)
}

func (h *Host) deleteExpired(id storage.GameID, due time.Time) error {
	return h.options.Store.Update(func(tx *storage.Tx) error {
		record, err := tx.Game(id)
		if err == nil && record.Since.After(due) {
			return nil
		}
		return tx.Delete(id)
	})
}

func (h *Host) deleteUnreadable(id storage.GameID) error {
	return h.options.Store.Update(func(tx *storage.Tx) error {
		_, err := h.read(tx, id)
		if !errors.Is(err, storage.ErrUnreadable) {
			return ErrOvertaken
		}
		return tx.Delete(id)
	})
}
