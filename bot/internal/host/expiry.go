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
	if err := h.options.Store.View(func(tx *storage.Tx) error { ids = list(tx); return nil }); err != nil {
		h.options.Log.Error("could not list games", "step", step, "error", err)
	}
	for _, id := range ids {
		if ctx.Err() != nil {
			return
		}
		if err := visit(id); err != nil && !errors.Is(err, ErrOvertaken) && !errors.Is(err, storage.ErrNotFound) {
			h.options.Log.Error("a game was skipped", "step", step, "game", id, "error", err)
		}
	}
}

// CleanUp deletes, ends and warns. It reads only the games that the indexes say are due.
func (h *Host) CleanUp(ctx context.Context) {
	o := &h.options
	now := o.Now()
	expired, stale := now.Add(-o.KeepFor), now.Add(-o.StaleAfter)
	quiet := stale.Add(o.StaleAfter / 4)
	h.deleteDeparted(ctx)
	h.forEach(ctx, "delete", atStageSince(storage.Ended, expired), func(id storage.GameID) error { return h.deleteExpired(id, expired) })
	h.forEach(ctx, "end", idleSince(stale), func(id storage.GameID) error { return h.endStale(id, stale) })
	// A game that is too damaged to be ended goes when it would have gone anyway.
	h.forEach(ctx, "delete damaged", idleSince(stale.Add(-o.KeepFor)), h.deleteUnreadable)
	h.forEach(ctx, "warn", atStageSince(storage.Live, quiet), func(id storage.GameID) error { return h.warnQuiet(id, quiet) })
}

func (h *Host) warnQuiet(id storage.GameID, due time.Time) error {
	warned, err := h.Update(id, func(s State) error {
		g := s.game()
		if g.Stage != storage.Live || g.Since.After(due) || !h.serves(g) {
			return ErrOvertaken
		}
		g.Stage = storage.Warned
		return nil
	})
	if err != nil {
		return err
	}
	s, ends := warned.game().Screen(), screen.Timestamp(warned.game().Since.Add(h.options.StaleAfter))
	warning := s.Say("This game has gone quiet. Unless someone plays on or presses Keep, it ends {time}.", ends)
	h.courier.Post(warned.Place(), s.Notice(warning, screen.Rows(s.Button(keepAction.On(s), "Keep"))...).Messages...)
	return nil
}

func (h *Host) endStale(id storage.GameID, due time.Time) error {
	ended, err := h.Update(id, func(s State) error {
		if g := s.game(); g.IsOver() || g.Since.After(due) || !h.serves(g) || h.kinds[g.Kind].personal && !s.IsAbandoned() {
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

func (h *Host) staleNotice(s screen.Screen, g *Game) string {
	return s.Say("This game was quiet for too long, and has ended. It is deleted {time}.", screen.Timestamp(g.Since.Add(h.options.KeepFor)))
}

func (h *Host) deleteExpired(id storage.GameID, due time.Time) error {
	return h.options.Store.Update(func(tx *storage.Tx) error {
		if record, err := tx.Game(id); err == nil && record.Since.After(due) {
			return nil
		}
		return tx.Delete(id)
	})
}

func (h *Host) deleteUnreadable(id storage.GameID) error {
	return h.options.Store.Update(func(tx *storage.Tx) error {
		if _, err := h.read(tx, id); !errors.Is(err, storage.ErrUnreadable) {
			return ErrOvertaken
		}
		return tx.Delete(id)
	})
}
