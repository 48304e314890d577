package bot

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"cluebot/clue"
	"cluebot/internal/chat"
	"cluebot/internal/dealer"
	"cluebot/internal/render"
	"cluebot/storage"
)

// A prompt calls on whoever must move, in a game that the bot referees, and at the
// end gives the result. An edit notifies nobody, so each is a new message that replaces the last.

// promptStamp is absent while there is nobody to call on.
func (g *game) promptStamp() (_ stamp, wanted bool) {
	if p := g.Pentago; p != nil {
		// Against the bot, the reply to each move says all that a prompt would.
		return hashOf(fmt.Sprint(len(p.Moves), p.Challenge, g.isOver())), g.people().Len() == len(p.Sides)
	}
	if !g.isDealt() || !g.isOver() && (g.isSolo() || g.computerAwaited() != 0) {
		return 0, false
	}
	return hashOf(fmt.Sprint(g.progress().Step, g.Dealt.Paused)), true
}

func (b *Bot) deliverPrompt(ctx context.Context, g *game, now stamp) error {
	old := g.Prompt
	if old.Shown == now {
		return nil
	}
	m, err := g.prompt(ctx)
	if err != nil {
		return err
	}
	id, err := b.options.Sender.Post(ctx, g.Channel, m)
	if err != nil {
		return err
	}
	_, err = b.update(g.ID, func(_ *storage.Tx, g *game) error {
		g.Prompt = liveMessage{ID: id, Shown: now}
		return nil
	})
	if old.ID != "" {
		_ = b.options.Sender.Delete(ctx, g.Channel, old.ID) // its buttons are stale either way
	}
	if errors.Is(err, storage.ErrNotFound) {
		return nil
	}
	return err
}

func (g *game) prompt(ctx context.Context) (chat.Message, error) {
	switch {
	case g.Pentago != nil:
		return g.pentagoPrompt(), nil
	case !g.isOver():
		return g.turnPrompt(), nil
	}
	doc, err := g.reviewDoc(ctx)
	if err != nil {
		return chat.Message{}, err
	}
	return g.page(doc, 1, doReview, g.panel()...), nil
}

func (g *game) turnPrompt() chat.Message {
	s, p := g.setup(), g.progress()
	lines, buttons := []string{g.dealtStatus()}, g.moveButtons()
	if p.Phase != dealer.Opening {
		lines = append([]string{render.Entry(s, p.Asked)}, lines...)
	}
	look := "Notebook"
	if p.Phase == dealer.Closing && p.Asked.Shows != 0 {
		look = "See the card"
	}
	m := g.notice(strings.Join(lines, "\n"), buttonRows(append(buttons, button(look, g.control(doNotebook)))...)...)[0]
	var mentions []string
	for seat := range p.Awaited().All() {
		// Whoever has just suggested, and was answered at once, is looking at the answer.
		if user := s.Players[seat].User; !g.Dealt.Paused && (p.Phase != dealer.Closing || user != g.Dealt.Mover) {
			m.Ping, mentions = append(m.Ping, user), append(mentions, mentionOf(user))
		}
	}
	if len(mentions) > 0 {
		m.Content = strings.Join(mentions, " ") + ", your move."
	}
	return m
}

func mentionOf(user clue.UserID) string { return "<@" + string(user) + ">" }
