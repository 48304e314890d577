package engine

import (
	"context"
	"errors"
	"time"

	"cluebot/bot/chat"
	"cluebot/bot/ui"
	"cluebot/internal/i18n"
	"cluebot/internal/pool"
)

// A request is on its way to a handler, or back.
type request struct {
	chat.Request
	engine *Engine
	ctx    context.Context
	began  time.Time
	caller Caller
	action *action
	// options are what was typed, or what a control or an answer carried.
	options chat.Options
	game    State
	// postponed writes wait for the request's one commit.
	postponed []func(*transaction) error
	committed bool
}

// Handle answers a request. A failure or a panic costs this one reply.
func (e *Engine) Handle(ctx context.Context, in chat.Request) (reply chat.Reply) {
	in = confine(in)
	r := &request{Request: in, engine: e, ctx: ctx, began: e.options.Now(), action: &action{name: "unknown"}}
	r.caller = Caller{
		User: in.User, In: in.Channel, Guild: in.Guild, ManagesChannel: in.ManagesChannel, Mentioned: in.Mentioned,
		RepliesOnly: in.RepliesOnly, Language: i18n.LanguageOf(in.Locale),
		ServerLanguage: i18n.LanguageOf(in.GuildLocale),
	}
	var err error
	defer func() {
		if cause := recover(); cause != nil {
			err = pool.PanicError(cause)
			reply = r.failure(err)
		}
		r.observe(err)
	}()
	if in.Kind == chat.Complete {
		return chat.Reply{Choices: r.completions()}
	}
	name, err := r.resolve()
	if err == nil {
		channel := in.Channel
		if r.game != nil {
			channel = r.game.game().Channel
			r.followLanguage()
		}
		var cancel context.CancelFunc
		r.ctx, cancel = e.working(ctx, channel)
		defer cancel()
		wasLive := r.game != nil && !r.game.game().IsOver()
		reply, err = r.run(name)
		changed := r.committed
		r.commitPostponed()
		if r.game != nil && changed {
			g := r.game.game()
			if wasLive && g.Muted && g.IsOver() {
				r.addLastWord(&reply)
			}
		}
	}
	if err != nil {
		reply = r.failure(err)
	}
	r.brief(&reply)
	return reply
}

func (r *request) run(name ui.ActionName) (chat.Reply, error) {
	a := r.engine.actions[name]
	if a == nil {
		return chat.Reply{}, ui.ErrUnknown
	}
	r.action = a
	if err := r.mayRun(r.game); err != nil {
		return chat.Reply{}, err
	}
	reply, err := a.run(r)
	if open, asks := errors.AsType[*Question](err); asks && r.game != nil {
		return r.ask(open)
	}
	return reply, err
}

func (r *request) mayRun(g State) error {
	seated, err := ui.Decode[ui.Seated](r.options)
	switch a := r.action; {
	case g != nil && !a.fits(g.game().Kind):
		return ui.ErrStale
	case g != nil && !r.reaches(g):
		return outOfReach(g)
	case a.allow == nil:
		return nil
	case g == nil:
		return a.noGame
	case err != nil, seated.Seating != nil && *seated.Seating != g.game().Seating:
		return ui.ErrStale
	}
	return r.action.allow(r.caller, g)
}

func (r *request) completions() (choices []chat.Choice) {
	a := r.engine.actions[ui.ActionName(r.Command)]
	if a == nil {
		return nil
	}
	_, _ = r.locate(a) // some lists need no game
	for _, o := range a.options {
		if o.Name != r.Focused || !o.Autocomplete {
			continue
		}
		for _, phrase := range o.complete(r) {
			// Label and value agree, since Discord may submit either.
			if phrase != "" && chat.Length(phrase) <= chat.MaxChoiceText && len(choices) < chat.MaxChoices {
				choices = append(choices, chat.Choice{Label: phrase, Value: phrase})
			}
		}
	}
	return choices
}

func (r *request) screen() ui.Screen {
	if r.game == nil {
		return ui.NewScreen(r.printer(), ui.Head{})
	}
	return ui.NewScreen(r.printer(), r.game.Head())
}

func isCallersSlip(err error) bool {
	_, missed := errors.AsType[ui.Miss](err)
	return missed || i18n.IsRefusal(err)
}

func (r *request) failure(err error) chat.Reply {
	s := r.screen()
	s.Head = s.SeenIn(r.Channel)
	if !isCallersSlip(err) {
		r.engine.options.Log.Error("a request failed", "action", r.action.name, "error", err)
	}
	refusal := err
	if !i18n.IsRefusal(err) {
		refusal = r.engine.options.Explain(err)
	}
	plain, _ := s.Refusal(refusal)
	lines := chat.Escape(chat.Clip(plain, chat.MaxContent))
	if invitation := r.invitationAfter(err); invitation != "" {
		lines += "\n" + invitation
	}
	return s.Notice(lines, r.waysOut(s, refusal)...)
}

func (r *request) observe(err error) {
	o := &r.engine.options
	if o.Observe == nil {
		return
	}
	action, outcome := string(r.action.name), "done"
	if r.Kind == chat.Complete {
		action = "autocomplete"
	}
	if isCallersSlip(err) {
		outcome = "refused"
	} else if err != nil {
		outcome = "failed"
	}
	o.Observe(action, outcome, o.Now().Sub(r.began))
}
