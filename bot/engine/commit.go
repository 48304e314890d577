package engine

import (
	"errors"

	"cluebot/internal/i18n"
	"cluebot/storage"
)

// A request commits at most once. Small writes, like its visit, are postponed: they go in with its change, or
// together at its end if it makes none.

func (r *request) postpone(write func(*transaction) error) { r.postponed = append(r.postponed, write) }

// postponeChange is for a change to the request's game that needs no permission.
func (r *request) postponeChange(apply func(State) error) {
	known := r.game
	r.postpone(func(t *transaction) error {
		g, err := r.engine.reread(t.Tx, known)
		if err != nil {
			return err
		}
		return t.change(g, apply)
	})
}

// commit runs the postponed writes, and then run. The game is changed in place, so a failure reads it again.
func (r *request) commit(run func(*transaction) error) error {
	err := r.engine.transact(func(t *transaction) error {
		for _, write := range r.postponed {
			if err := write(t); err != nil {
				return err
			}
		}
		return run(t)
	})
	if err == nil {
		r.postponed, r.committed = nil, true
		return nil
	}
	r.discardChanges()
	return err
}

func (r *request) discardChanges() {
	if r.game == nil {
		return
	}
	spoilt := r.game.game()
	spoilt.State = nil // so that reread never takes it for the stored one
	stored, err := r.engine.Load(spoilt.ID)
	if err == nil {
		r.game = stored
	}
}

// commitPostponed only logs a failure, so that a full disk does not stop a command that reads.
func (r *request) commitPostponed() {
	if len(r.postponed) == 0 {
		return
	}
	err := r.commit(func(*transaction) error { return nil })
	if err != nil && !isCallersSlip(err) && !errors.Is(err, storage.ErrNotFound) {
		r.engine.options.Log.Warn("could not note a visit, a language or an answer", "error", err)
	}
}

// change commits a change to the request's game, if its caller may still make it.
func (r *request) change(apply func(State) error) error {
	seating := r.game.game().Seating
	return r.commit(func(t *transaction) error {
		g, err := r.engine.reread(t.Tx, r.game)
		if err != nil {
			return err
		}
		r.game = g
		g.ReadBy(r.printer())
		if err := r.mayRun(g); err != nil {
			return err
		}
		if g.game().Seating != seating {
			return i18n.ToPresent.Refuse("The seats moved just now, so nothing was changed. Try again.")
		}
		return t.change(g, func(State) error { return r.applyAsCaller(apply) })
	})
}

func (r *request) applyAsCaller(apply func(State) error) error {
	g := r.game
	before, wasOver := g.Public(), g.game().IsOver()
	if err := apply(g); err != nil {
		return err
	}
	if g.Public() != before {
		g.game().MarkActive()
		g.game().TakePart(r.User.ID)
	}
	if !wasOver {
		settle(g)
		g.game().noteEnder(r.User.ID)
	}
	return r.noteLanguage(g)
}
