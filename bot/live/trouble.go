package live

import (
	"cmp"
	"context"
	"errors"
	"time"

	"cluebot/bot/chat"
	"cluebot/internal/i18n"
	"cluebot/internal/ident"
	"cluebot/storage"
)

// A Trouble is why a message was not delivered.
type Trouble string

const (
	forbidden Trouble = "forbidden"
	dmClosed  Trouble = "dm_closed"
	gone      Trouble = "gone"
	outage    Trouble = "outage"
	refused   Trouble = "refused"
)

// troubleOf gives none for a wait that is only a rate limit's, or the bot's own stopping.
func troubleOf(err error) (t Trouble, settled bool) {
	_, limited := errors.AsType[chat.RateLimitError](err)
	switch {
	case limited, errors.Is(err, context.Canceled), errors.Is(err, storage.ErrNotFound):
		return "", false
	case err == nil:
		return "", true
	case errors.Is(err, chat.ErrDMClosed):
		return dmClosed, true
	case errors.Is(err, chat.ErrForbidden):
		return forbidden, true
	case errors.Is(err, chat.ErrChannelGone):
		return gone, true
	case errors.Is(err, chat.ErrUnavailable), errors.Is(err, context.DeadlineExceeded):
		return outage, true
	}
	return refused, true
}

// watch keeps what became of a message, for the next replies to tell. It passes the error on.
func (c *Courier) watch(id storage.GameID, to Audience, was Trouble, err error) error {
	if now, settled := troubleOf(err); settled && now != was {
		noted := c.Games.Note(id, func(game Subject) {
			if stored := game.Message(to); stored != nil {
				stored.Trouble, stored.Failed = now, time.Time{}
				if now != "" {
					stored.Failed = c.Now()
				}
			}
		})
		if err == nil {
			return noted
		}
	}
	return err
}

// A one-off post is not sent again, so its loss is told for a while, or until another gets through.
const lostPostTold = 10 * time.Minute

// Undelivered tells a user why a message that they should have seen did not arrive, and what to do.
func (c *Courier) Undelivered(p *i18n.Printer, game Subject, user ident.User) string {
	trouble := cmp.Or(game.Message(Board).Trouble, game.Message(Prompt).Trouble)
	if post := game.Message(Posts); c.Now().Sub(post.Failed) < lostPostTold {
		trouble = cmp.Or(trouble, post.Trouble)
	}
	if own := game.Reader(user); own != nil && own.DM {
		trouble = cmp.Or(trouble, own.Notebook.Trouble)
	}
	switch {
	case trouble == dmClosed, trouble == forbidden && game.Place().Solo != "":
		return p.Say("⚠️ Your DMs are closed to the bot, so it cannot keep a live copy of this game for you. " +
			"Replies still work. To get one, allow DMs from a server that you share with it.")
	case trouble == forbidden:
		return p.Say("⚠️ The bot may not post in this game's channel, so its messages do not show. " +
			"In a private thread, mention the bot to let it in. " +
			"Elsewhere, ask an admin to unlock the thread or let it send messages.")
	case trouble == gone:
		return p.Say("⚠️ The bot cannot find this game's channel, so its messages do not show. " +
			"Start again in a channel that it can see.")
	case trouble == outage:
		return p.Say("⚠️ Discord is not taking the bot's messages just now, so what you see may be behind. " +
			"Nothing is lost, and it will catch up.")
	case trouble == refused:
		return p.Say("⚠️ A message about this game was refused, perhaps by AutoMod, so what you see may be behind. " +
			"Ask an admin to check AutoMod's log, or tell whoever runs the bot.")
	}
	return ""
}
