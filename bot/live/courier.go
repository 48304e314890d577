package live

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"cluebot/bot/chat"
	"cluebot/bot/outbox"
	"cluebot/internal/i18n"
	"cluebot/internal/ident"
	"cluebot/storage"
)

// Games is where a courier reads games, and notes what it has sent.
type Games interface {
	Subject(storage.GameID) (Subject, error)
	// Note commits a change that no surface shows.
	Note(storage.GameID, func(Subject)) error
	// ChannelGone ends a game whose channel was deleted.
	ChannelGone(storage.GameID) error
}

// A Courier sends a game's messages through the outbox.
type Courier struct {
	Games   Games
	Sender  chat.Sender
	Outbox  *outbox.Queue
	Now     func() time.Time
	Printer func(i18n.Tag) *i18n.Printer
	// Working gives drawing its share of the machine.
	Working func(context.Context, ident.Channel) (context.Context, context.CancelFunc)
}

// Refresh queues the surfaces whose stamps differ from these.
func (c *Courier) Refresh(game Subject, before Stamps) {
	for _, now := range StampsOf(game) {
		if !slices.Contains(before, now) {
			c.queue(game.Place(), now.audience, true)
		}
	}
}

// CatchUp queues what an earlier run of the bot left unsent, or drew otherwise. Nobody has played, so no board moves.
func (c *Courier) CatchUp(game Subject) {
	for _, now := range StampsOf(game) {
		if game.Message(now.audience).Shown != now.stamp {
			c.queue(game.Place(), now.audience, false)
		}
	}
}

func (c *Courier) queue(at Place, to Audience, mayMove bool) {
	if at.Muted {
		return
	}
	c.Outbox.Add(outbox.Job{Lane: at.lane(to), Key: fmt.Sprint(at.Game, "/", to), Run: func(ctx context.Context) error {
		ctx, cancel := c.Working(ctx, at.Channel)
		defer cancel()
		if err := c.deliver(ctx, at.Game, to, mayMove); !errors.Is(err, storage.ErrNotFound) {
			return err
		}
		return nil
	}})
}

// Post queues one-off messages to a game's channel.
func (c *Courier) Post(at Place, messages ...chat.Message) {
	if at.Muted {
		return
	}
	for _, m := range messages {
		c.Outbox.Add(outbox.Job{Lane: at.lane(Board), Run: func(ctx context.Context) error {
			_, err := c.Sender.Post(ctx, at.Channel, m)
			if game, unread := c.Games.Subject(at.Game); unread == nil {
				err = c.watch(at.Game, Posts, game.Message(Posts).Trouble, err)
			}
			return c.watchChannel(at.Game, err)
		}})
	}
}

func (c *Courier) watchChannel(id storage.GameID, err error) error {
	if errors.Is(err, chat.ErrChannelGone) {
		return c.Games.ChannelGone(id)
	}
	return err
}

// deliver draws a surface from the game as it is now, so the newest state always wins.
func (c *Courier) deliver(ctx context.Context, id storage.GameID, to Audience, mayMove bool) error {
	game, err := c.Games.Subject(id)
	if err != nil {
		return err
	}
	for _, s := range game.Surfaces() {
		d := delivery{c, game, game.Place(), s, s.stamp(game), *game.Message(s.audience)}
		switch {
		case s.audience != to:
		case !to.isChannel():
			return d.toReader(ctx, ident.User(to))
		case s.isShownBy(d.old, d.now):
		case to == Prompt:
			return c.watchChannel(id, c.watch(id, to, d.old.Trouble, d.prompt(ctx)))
		default:
			return c.watchChannel(id, c.watch(id, to, d.old.Trouble, d.show(ctx, d.at.Channel, mayMove)))
		}
	}
	return nil
}

func (d delivery) draw(ctx context.Context) (chat.Message, error) {
	return d.surface.draw(ctx, d.printer())
}

func (d delivery) printer() *i18n.Printer { return d.Printer(languageOf(d.game, d.surface.audience)) }
