package engine

import (
	"errors"
	"slices"

	"cluebot/bot/chat"
	"cluebot/bot/ui"
	"cluebot/internal/i18n"
)

// A Shortcut is a button under a refusal. It runs an action without arguments.
type Shortcut struct {
	Action ui.ActionName
	Label  i18n.Sentence
	// Starts marks an action that starts a game. It is not offered beside one that is going on.
	Starts bool
}

type leadingError struct {
	error
	buttons []chat.Button
}

func (e leadingError) Unwrap() error { return e.error }

// Leading puts buttons under a refusal whose way out needs arguments.
func Leading(refusal error, buttons ...chat.Button) error { return leadingError{refusal, buttons} }

// waysOut makes the row under a failure, of the buttons that the caller could use now.
func (r *request) waysOut(s ui.Screen, err error) []chat.Row {
	own, _ := errors.AsType[leadingError](err)
	buttons := slices.Clone(own.buttons)
	for _, way := range r.engine.options.WaysOut[i18n.WayOutOf(err)] {
		if game, open := r.aim(way); open {
			buttons = append(buttons, s.Button(ui.Action[ui.None](way.Action).On(game), way.Label))
		}
	}
	if len(buttons) == 0 {
		return nil
	}
	buttons[0] = ui.Primary(buttons[0])
	return ui.OneRow(buttons...)
}

// aim picks the game for a way out: the request's own or, if that is gone or replaced, the one that a command
// would find.
func (r *request) aim(way Shortcut) (game ui.Target, open bool) {
	defer func() { _ = recover() }() // a game that has just panicked may do so again, and the apology must still go out
	a := r.engine.actions[way.Action]
	switch {
	case a == nil, way.Starts && r.game != nil && !a.fits(r.game.game().Kind):
		return game, false
	case way.Starts:
		here := r.found(a)
		return game, here == nil || here.game().IsOver() || here.IsAbandoned() || here.game().Channel != r.Channel
	case a.allow == nil:
		return game, true
	}
	g := r.game
	if g != nil && !a.fits(g.game().Kind) {
		return game, false
	}
	if g == nil || g.game().Superseded {
		g = r.found(a)
	}
	if g == nil {
		return game, false
	}
	return g.game().Aim(), a.allow(r.caller, g) == nil
}

// found is the game that an action would find as a command, or nil.
func (r *request) found(a *action) State {
	probe := request{Request: r.Request, engine: r.engine}
	if _, err := probe.locate(a); err != nil {
		return nil
	}
	return probe.game
}
