package bot

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/rules/dealer"
	"cluebot/storage"
)

// A promptMessage calls on whoever must move, in a game that the bot referees, and
// at the end gives the result. An edit notifies nobody, so each call is a new
// message that replaces the last.
type promptMessage struct {
	liveMessage
	// Call identifies the move that it asks for. Until that changes, it is edited.
	Call stamp `json:"call,omitempty"`
}

func (g *game) promptCall() stamp {
	if p := g.Pentago; p != nil {
		return hashOf(fmt.Sprint(len(p.Moves), p.Challenge, g.isOver()))
	}
	return hashOf(fmt.Sprint(g.progress().Step, g.Dealt.Paused))
}

// playsTheEngine needs no prompt: the reply to each move says all that one would.
func (g *game) playsTheEngine() bool {
	return g.Pentago != nil && g.people().Len() < len(g.Pentago.Sides)
}

// wantsPrompt is false while there is nobody to call on, and no old prompt to take down.
func (g *game) wantsPrompt() bool {
	if g.Pentago != nil {
		return !g.playsTheEngine() || g.Prompt.ID != ""
	}
	return g.isDealt() && (g.isOver() || !g.isSolo() && g.computerAwaited() == 0)
}

func (b *Bot) deliverPrompt(ctx context.Context, g *game, now stamp) error {
	old := g.Prompt
	if old.Shown == now {
		return nil
	}
	var next promptMessage
	if !g.playsTheEngine() {
		id, err := b.sendPrompt(ctx, g)
		if err != nil {
			return err
		}
		next = promptMessage{liveMessage{ID: id, Shown: now}, g.promptCall()}
	}
	_, err := b.update(g.ID, func(_ *storage.Tx, g *game) error {
		g.Prompt = next
		return nil
	})
	if old.ID != "" && old.ID != next.ID {
		_ = b.options.Sender.Delete(ctx, g.Channel, old.ID) // its buttons are stale either way
	}
	if errors.Is(err, storage.ErrNotFound) {
		return nil
	}
	return err
}

func (b *Bot) sendPrompt(ctx context.Context, g *game) (chat.MessageID, error) {
	m, err := g.prompt(ctx)
	if err != nil {
		return "", err
	}
	if old := g.Prompt; old.Call == g.promptCall() {
		err := b.options.Sender.Edit(ctx, g.Channel, old.ID, m)
		if !errors.Is(err, chat.ErrMessageGone) && !errors.Is(err, chat.ErrUneditable) {
			return old.ID, err
		}
		m.Ping = nil // they have been called once
	}
	return b.options.Sender.Post(ctx, g.Channel, m)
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
		lines = append([]string{g.entryText(p.Asked)}, lines...)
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
