package engine

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"cluebot/bot/chat"
	"cluebot/bot/ui"
	"cluebot/internal/i18n"
)

// A WayOut is a button for any refusal that names its action as a command. A
// player's name could pass for one, so the action must lose nothing when it runs without arguments.
type WayOut struct {
	Action ui.ActionName
	Label  i18n.Sentence
	// Starts marks an action that starts a game. It is not offered beside one that is going on.
	Starts bool
	// After lists the openings, in English, of refusals that call for it without naming it.
	After []string
}

var quoted = regexp.MustCompile(`(?s)“.*”`)

func (w WayOut) answers(english string) bool {
	opens := func(opening string) bool { return strings.HasPrefix(english, opening) }
	return strings.Contains(quoted.ReplaceAllString(english, ""), "/"+string(w.Action)) ||
		slices.ContainsFunc(w.After, opens)
}

type leadingError struct {
	error
	buttons []chat.Button
}

func (e leadingError) Unwrap() error { return e.error }

// Leading puts buttons under a refusal whose handler knows the way out.
func Leading(refusal error, buttons ...chat.Button) error { return leadingError{refusal, buttons} }

// waysOut makes the row under a failure, of the buttons that the caller could use now.
func (r *request) waysOut(s ui.Screen, err error) []chat.Row {
	english, refused := i18n.InEnglish.Refusal(err)
	if !refused {
		english = i18n.InEnglish.Phrase(r.host.options.Explain(err))
	}
	own, _ := errors.AsType[leadingError](err)
	buttons := slices.Clone(own.buttons)
	for _, way := range r.host.options.WaysOut {
		if !way.answers(english) {
			continue
		}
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
func (r *request) aim(way WayOut) (game ui.Target, open bool) {
	defer func() { _ = recover() }() // a game that has just panicked may do so again, and the apology must still go out
	a := r.host.actions[way.Action]
	switch {
	case a == nil:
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
	probe := request{Request: r.Request, host: r.host}
	if _, err := probe.locate(a); err != nil {
		return nil
	}
	return probe.game
}
