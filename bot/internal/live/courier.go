package live

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"cluebot/internal/plumbing/chat"
	"cluebot/internal/plumbing/outbox"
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
	Games  Games
	Sender chat.Sender
	Outbox *outbox.Queue
	Now    func() time.Time
	// Working gives drawing its share of the machine.
	Working func(context.Context, chat.ChannelID) (context.Context, context.CancelFunc)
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
	for _, m := range messages {
		c.Outbox.Add(outbox.Job{Lane: at.lane(Board), Run: func(ctx context.Context) error {
			_, err := c.Sender.Post(ctx, at.Channel, m)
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
			return d.toReader(ctx, chat.UserID(to))
		case d.old.Shown == d.now && s.draw != nil:
		case to == Prompt:
			return c.watchChannel(id, d.prompt(ctx))
		default:
			return c.watchChannel(id, d.show(ctx, d.at.Channel, mayMove))
		}
	}
	return nil
}

// A delivery brings one message up to date.
type delivery struct {
	*Courier
	game    Subject
	at      Place
	surface Surface
	now     Stamp
	old     Message
}

// boardStaysPut is how long a board is edited before it moves to the bottom. The
// bot cannot see the chat, so age stands in for how far the board has scrolled.
const boardStaysPut = 45 * time.Minute

func needsNewMessage(err error) bool {
	return errors.Is(err, chat.ErrMessageGone) || errors.Is(err, chat.ErrUneditable)
}

// show edits a board or a notebook, or posts it again where it cannot be edited.
func (d delivery) show(ctx context.Context, in chat.ChannelID, mayMove bool) error {
	m, err := d.surface.draw(ctx, d.at.Printer)
	if err != nil {
		return err
	}
	id, err := d.old.ID, chat.ErrUneditable
	scrolledAway := mayMove && !d.at.Over && d.Now().Sub(d.old.Posted) > boardStaysPut
	if id != "" && d.old.Reposted == d.old.Reposts && !scrolledAway {
		err = d.Sender.Edit(ctx, in, id, m)
	}
	gone := errors.Is(err, chat.ErrMessageGone)
	if needsNewMessage(err) {
		id, err = d.Sender.Post(ctx, in, m)
	}
	if err != nil {
		return err
	}
	moved := id != d.old.ID
	err = d.note(func(stored *Message) {
		if moved {
			stored.Posted = d.Now()
		}
		stored.ID, stored.Shown, stored.Reposted = id, d.now, d.old.Reposts
	})
	// Tidying and pinning are niceties, which a channel may not allow.
	if moved && d.old.ID != "" && !gone {
		_ = d.Sender.Delete(ctx, in, d.old.ID)
	}
	if moved && d.surface.audience == Board && d.at.Solo == "" && !d.at.Over {
		_ = d.Sender.Pin(ctx, in, id)
	}
	return err
}

// note changes what is stored of the message, unless its reader has been forgotten meanwhile.
func (d delivery) note(change func(*Message)) error {
	return d.Games.Note(d.at.Game, func(game Subject) {
		if stored := game.Message(d.surface.audience); stored != nil {
			change(stored)
		}
	})
}

func (d delivery) prompt(ctx context.Context) error {
	var next Message
	if d.surface.draw != nil {
		id, err := d.sendPrompt(ctx)
		if err != nil {
			return err
		}
		next = Message{ID: id, Shown: d.now, Occasion: d.surface.occasion}
	}
	err := d.note(func(stored *Message) { *stored = next })
	if d.old.ID != "" && d.old.ID != next.ID {
		_ = d.Sender.Delete(ctx, d.at.Channel, d.old.ID) // its buttons are stale either way
	}
	return err
}

func (d delivery) sendPrompt(ctx context.Context) (chat.MessageID, error) {
	m, err := d.surface.draw(ctx, d.at.Printer)
	if err != nil {
		return "", err
	}
	if d.old.ID != "" && d.old.Occasion == d.surface.occasion {
		if err := d.Sender.Edit(ctx, d.at.Channel, d.old.ID, m); !needsNewMessage(err) {
			return d.old.ID, err
		}
		m.Ping = nil // they have been called once
	}
	return d.Sender.Post(ctx, d.at.Channel, m)
}
