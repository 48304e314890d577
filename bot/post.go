package bot

import (
	"context"
	"errors"

	"cluebot/internal/chat"
	"cluebot/internal/outbox"
)

// post queues one-off messages to a game's channel.
func (b *Bot) post(g *game, messages ...chat.Message) {
	id, channel := g.ID, g.Channel
	for _, m := range messages {
		b.outbox.Add(outbox.Job{Lane: g.lane(theChannel), Run: func(ctx context.Context) error {
			_, err := b.postWhatIsAllowed(ctx, channel, m)
			return b.noticeChannelGone(id, err)
		}})
	}
}

func (b *Bot) postWhatIsAllowed(ctx context.Context, to chat.ChannelID, m chat.Message) (chat.MessageID, error) {
	id, err := b.options.Sender.Post(ctx, to, m)
	if errors.Is(err, chat.ErrForbidden) && len(m.Files) > 0 {
		return b.options.Sender.Post(ctx, to, withoutPictures(m))
	}
	return id, err
}

// announce tells the channel of something done in private. A solo player has just been told.
func (b *Bot) announce(g *game, text string, rows ...chat.Row) {
	if !g.isSolo() {
		b.post(g, g.notice(text, rows...)...)
	}
}

// withoutPictures is for a channel that allows no attachments. The text tables say the same.
func withoutPictures(m chat.Message) chat.Message {
	embeds := m.Embeds
	m.Embeds, m.Files = nil, nil
	for _, embed := range embeds {
		if embed.Image = ""; embed.Description != "" {
			m.Embeds = append(m.Embeds, embed)
		}
	}
	return m
}
