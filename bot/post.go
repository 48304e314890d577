package bot

import (
	"context"

	"cluebot/internal/plumbing/chat"
	"cluebot/internal/plumbing/outbox"
)

// post queues one-off messages to a game's channel.
func (b *Bot) post(g *game, messages ...chat.Message) {
	id, channel := g.ID, g.Channel
	for _, m := range messages {
		b.outbox.Add(outbox.Job{Lane: g.lane(theChannel), Run: func(ctx context.Context) error {
			_, err := b.options.Sender.Post(ctx, channel, m)
			return b.noticeChannelGone(id, err)
		}})
	}
}

// announce tells the channel of something done in private. A solo player has just been told.
func (b *Bot) announce(g *game, text string, rows ...chat.Row) {
	if !g.isSolo() {
		b.post(g, g.notice(text, rows...)...)
	}
}
