package engine

import (
	"context"
	"errors"
	"time"

	"cluebot/bot/ui"
	"cluebot/storage"
)

// CatchUp queues the messages that an earlier run left unsent.
func (e *Engine) CatchUp(ctx context.Context) {
	now := e.options.Now()
	e.forEach(ctx, "catch up", func(tx *storage.Tx) []storage.GameID {
		// A crash can also come between a game's end and its last messages.
		const latestEnded = 200
		ended := tx.Before(storage.Ended, now)
		return append(idleSince(now)(tx), ended[max(0, len(ended)-latestEnded):]...)
	}, e.catchUp)
}

func (e *Engine) catchUp(id storage.GameID) error {
	g, err := e.Load(id)
	if err == nil && e.serves(g.game()) {
		e.courier.CatchUp(g)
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
func (e *Engine) forEach(ctx context.Context, step string, list listing, visit func(storage.GameID) error) {
	var ids []storage.GameID
	err := e.options.Store.View(func(tx *storage.Tx) error {
		ids = list(tx)
		return nil
	})
	if err != nil {
		e.options.Log.Error("could not list games", "step", step, "error", err)
	}
	for _, id := range ids {
		if ctx.Err() != nil {
			return
		}
		err := visit(id)
		if err != nil && !errors.Is(err, ErrOvertaken) && !errors.Is(err, storage.ErrNotFound) {
			e.options.Log.Error("a game was skipped", "step", step, "game", id, "error", err)
		}
	}
}

// CleanUp deletes, ends and warns. It reads only the games that the indexes say are due.
func (e *Engine) CleanUp(ctx context.Context) {
	now := e.options.Now()
	expired := now.Add(-e.options.KeepFor)
	stale := now.Add(-e.options.StaleAfter)
	e.deleteDeparted(ctx)
	e.dropPastWaits()
	e.forEach(ctx, "delete", atStageSince(storage.Ended, expired), func(id storage.GameID) error {
		return e.deleteExpired(id, expired)
	})
	// A game that is too damaged to be ended goes when it would have gone anyway.
	e.forEach(ctx, "delete damaged", idleSince(stale.Add(-e.options.KeepFor)), e.deleteUnreadable)
	if e.holdsTimers() {
		return // nobody could read a warning now, or answer one
	}
	e.forEach(ctx, "end", idleSince(stale), func(id storage.GameID) error { return e.endStale(id, stale) })
	e.warnQuiet(ctx, now.Add(-e.warnAfter()))
}

// warnAfter is how long a game is quiet before its warning. The rest of StaleAfter is the time to answer.
func (e *Engine) warnAfter() time.Duration { return e.options.StaleAfter - e.options.StaleAfter/4 }

// warnQuiet sends the warnings before it notes them, so a crash can repeat one but cannot lose one.
func (e *Engine) warnQuiet(ctx context.Context, due time.Time) {
	var told []storage.GameID
	e.forEach(ctx, "warn", atStageSince(storage.Live, due), func(id storage.GameID) error {
		s, err := e.Load(id)
		if err != nil || !e.needsWarning(s.game(), due) {
			return err
		}
		e.postWarning(s.game(), due.Add(e.options.StaleAfter))
		told = append(told, id)
		return nil
	})
	if len(told) == 0 {
		return
	}
	// A busy bot's outbox may never be empty.
	sending, cancel := context.WithTimeout(ctx, 5*time.Minute)
	defer cancel()
	_ = e.Outbox().Flush(sending)
	if e.holdsTimers() {
		return
	}
	e.forEach(ctx, "note warning", func(*storage.Tx) []storage.GameID { return told }, func(id storage.GameID) error {
		return e.noteWarning(id, due)
	})
}

func (e *Engine) needsWarning(g *Game, due time.Time) bool {
	return g.Stage == storage.Live && !g.Since.After(due) && !g.Muted && e.serves(g)
}

func (e *Engine) postWarning(g *Game, end time.Time) {
	s, ends := g.Screen(), ui.Timestamp(end)
	warning := s.Say("This game has gone quiet. Unless someone plays on or presses Keep, it ends {time}.", ends)
	e.courier.Post(g.Place(), s.Notice(warning, ui.Rows(s.Button(keepAction.On(s), "Keep"))...).Messages...)
}

// noteWarning moves the game's clock up to due, so a late warning leaves the whole time to answer.
func (e *Engine) noteWarning(id storage.GameID, due time.Time) error {
	_, err := e.Update(id, func(s State) error {
		g := s.game()
		if !e.needsWarning(g, due) {
			return ErrOvertaken
		}
		g.Stage, g.Since = storage.Warned, due
		return nil
	})
	return err
}

// owedToWarning is the time in which a game's warning could not be answered, the bot being deaf since then.
func (e *Engine) owedToWarning(g *Game, deafSince time.Time) time.Duration {
	if g.Stage != storage.Warned || deafSince.After(g.Since.Add(e.options.StaleAfter)) {
		return 0
	}
	warned := g.Since.Add(e.warnAfter())
	return min(g.Now().Sub(deafSince), g.Now().Sub(warned))
}

func (e *Engine) endStale(id storage.GameID, due time.Time) error {
	ended, err := e.Update(id, func(s State) error {
		if !e.isStale(s, due) {
			return ErrOvertaken
		}
		finish(s, Stale)
		return nil
	})
	if err != nil {
		return err
	}
	s := ended.game().Screen()
	e.courier.Post(ended.Place(), s.Notice(e.staleNotice(s, ended.game()), reopenButton(s, ended)...).Messages...)
	return nil
}

func (e *Engine) isStale(s State, due time.Time) bool {
	g := s.game()
	if g.IsOver() || g.Since.After(due) || !e.serves(g) {
		return false
	}
	if e.kinds[g.Kind].personal {
		return s.IsAbandoned()
	}
	return g.Stage == storage.Warned || g.Muted // a muted game has no channel to be warned in
}

func (e *Engine) staleNotice(s ui.Screen, g *Game) string {
	deleted := ui.Timestamp(g.Since.Add(e.options.KeepFor))
	return s.Say("This game was quiet for too long, and has ended. It is deleted {time}.", deleted)
}

func (e *Engine) deleteExpired(id storage.GameID, due time.Time) error {
	return e.options.Store.Update(func(tx *storage.Tx) error {
		record, err := tx.Game(id)
		if err == nil && record.Since.After(due) {
			return nil
		}
		return tx.Delete(id)
	})
}

func (e *Engine) deleteUnreadable(id storage.GameID) error {
	return e.options.Store.Update(func(tx *storage.Tx) error {
		_, err := e.read(tx, id)
		if !errors.Is(err, storage.ErrUnreadable) {
			return ErrOvertaken
		}
		return tx.Delete(id)
	})
}
