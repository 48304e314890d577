package view

import (
	"context"
	"strings"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/dealer"
	"cluebot/bot/ui"
	"cluebot/internal/i18n"
)

// call puts a ping for whoever is awaited at the head of a message. Whoever has just moved is looking already.
func (d Dealt) call(p Painter, m chat.Message) chat.Message {
	var mentions []string
	for seat := range d.Awaited().All() {
		if user := p.View.Players[seat].User; user != "" && user != d.Mover && !d.Paused {
			m.Ping, mentions = append(m.Ping, user), append(mentions, ui.Mention(user))
		}
	}
	if len(mentions) > 0 {
		m.Content = p.Say("{who}, your move.", strings.Join(mentions, " ")) + "\n" + m.Content
	}
	return m
}

// TurnBoard draws the board of a dealt game, which also calls on whoever must move.
func (s Studio) TurnBoard(ctx context.Context, printer *i18n.Printer, public Scene) (chat.Message, error) {
	m, err := s.Board(ctx, printer, public)
	return public.Mode.(Dealt).call(s.Painter(ctx, printer, public), m), err
}

// Prompt draws the message that calls for a card in the middle of a turn, or says that it was shown at last.
func (s Studio) Prompt(ctx context.Context, printer *i18n.Printer, public Scene) (chat.Message, error) {
	public.Head = public.Head.SeenIn(public.Head.Channel)
	p, d := s.Painter(ctx, printer, public), public.Mode.(Dealt)
	buttons := append(d.moveButtons(p),
		p.Button(action.Move.With(p, action.MoveArgs{Act: action.Look}), "See the card"))
	if d.Phase != dealer.Answering {
		return d.call(p, p.Notice(d.entry(p, d.Asked)+"\n"+d.status(p), ui.Rows(buttons...)...).Messages[0]), nil
	}
	// This one stays as it is until the turn ends, so it does not say who is awaited.
	m := p.Notice(strings.TrimSpace(d.entry(p, d.Asked)+" "+d.clock(p)), ui.Rows(buttons...)...).Messages[0]
	return d.call(p, m), nil
}
