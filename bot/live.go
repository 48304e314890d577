package bot

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"cluebot/internal/plumbing/chat"
	"cluebot/internal/plumbing/outbox"
	"cluebot/storage"
)

// A liveMessage is a board or a notebook that is edited in place.
type liveMessage struct {
	ID chat.MessageID `json:"id,omitempty"`
	// Shown is the stamp of what the message now says.
	Shown  stamp     `json:"shown,omitempty"`
	Posted time.Time `json:"posted,omitzero"`
	// Reposts counts the requests to post it afresh, and Reposted those that were met.
	Reposts  int `json:"reposts,omitempty"`
	Reposted int `json:"reposted,omitempty"`
}

func (g *game) live(reader chat.UserID) *liveMessage {
	switch reader {
	case theChannel:
		return &g.Board
	case thePrompt:
		return &g.Prompt.liveMessage
	}
	return &g.person(reader).Notebook
}

// lane keeps the messages for one place in order. A solo game's channel is its host's DMs.
func (g *game) lane(reader chat.UserID) string {
	if g.isSolo() {
		reader = g.Host
	}
	if reader == theChannel || reader == thePrompt {
		return string(g.Channel)
	}
	return "dm " + string(reader)
}

// refresh queues the live messages whose stamps differ from these.
func (b *Bot) refresh(g *game, from stamps) {
	now := g.stamps()
	for _, reader := range slices.Sorted(maps.Keys(now)) { // the board goes before the prompt
		if now[reader] == from[reader] {
			continue
		}
		id, channel := g.ID, g.Channel
		b.outbox.Add(outbox.Job{Lane: g.lane(reader), Key: fmt.Sprint(id, "/", reader), Run: func(ctx context.Context) error {
			ctx, cancel := b.working(ctx, channel)
			defer cancel()
			return b.deliver(ctx, id, reader)
		}})
	}
}

// catchUp refreshes what an earlier run of the bot left unsent.
func (b *Bot) catchUp(g *game) {
	shown := stamps{}
	for reader := range g.stamps() {
		shown[reader] = g.live(reader).Shown
	}
	b.refresh(g, shown)
}

// deliver draws a live message from the game as it is now, so the newest state always wins.
func (b *Bot) deliver(ctx context.Context, id storage.GameID, reader chat.UserID) error {
	g, err := b.load(id)
	if errors.Is(err, storage.ErrNotFound) {
		return nil
	}
	if err != nil {
		return err
	}
	now, wanted := g.stamps()[reader]
	switch {
	case !wanted:
		return nil
	case reader == thePrompt:
		return b.noticeChannelGone(id, b.deliverPrompt(ctx, g, now))
	case reader != theChannel:
		return b.deliverNotebook(ctx, g, reader, now)
	case g.Board.Shown == now:
		return nil
	}
	m, err := b.boardMessage(ctx, g)
	if err == nil {
		err = b.show(ctx, g, theChannel, g.Channel, m, now)
	}
	return b.noticeChannelGone(id, err)
}

// boardStaysPut is how long a board is edited before it moves to the bottom. The
// bot cannot see the chat, so age stands in for how far the board has scrolled.
const boardStaysPut = 45 * time.Minute

// show edits a live message, or posts it again where it cannot be edited.
func (b *Bot) show(ctx context.Context, g *game, reader chat.UserID, in chat.ChannelID, m chat.Message, now stamp) error {
	sender, old := b.options.Sender, *g.live(reader)
	id, err := old.ID, chat.ErrUneditable
	scrolledAway := reader == theChannel && !g.isOver() && b.options.Now().Sub(old.Posted) > boardStaysPut
	if id != "" && old.Reposted == old.Reposts && !scrolledAway {
		err = sender.Edit(ctx, in, id, m)
	}
	gone := errors.Is(err, chat.ErrMessageGone)
	if gone || errors.Is(err, chat.ErrUneditable) {
		id, err = sender.Post(ctx, in, m)
	}
	if err != nil {
		return err
	}
	_, err = b.update(g.ID, func(_ *storage.Tx, g *game) error {
		if reader != theChannel && g.People[reader] == nil {
			return nil // forgotten meanwhile
		}
		live := g.live(reader)
		if id != old.ID {
			live.Posted = b.options.Now()
		}
		live.ID, live.Shown, live.Reposted = id, now, old.Reposts
		return nil
	})
	// Tidying and pinning are niceties, which a channel may not allow.
	if id != old.ID && old.ID != "" && !gone {
		_ = sender.Delete(ctx, in, old.ID)
	}
	if id != old.ID && reader == theChannel && !g.isSolo() && !g.isOver() {
		_ = sender.Pin(ctx, in, id)
	}
	return err
}

// noticeChannelGone ends a game whose channel was deleted.
func (b *Bot) noticeChannelGone(id storage.GameID, err error) error {
	if !errors.Is(err, chat.ErrChannelGone) {
		return err
	}
	_, err = b.update(id, func(_ *storage.Tx, g *game) error {
		if !g.isOver() {
			g.finish(endedByHand, b.options.Now())
		}
		return nil
	})
	return err
}
