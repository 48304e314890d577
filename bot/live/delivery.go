package live

import (
	"context"
	"errors"
	"time"

	"cluebot/bot/chat"
	"cluebot/internal/ident"
)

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
func (d delivery) show(ctx context.Context, in ident.Channel, mayMove bool) error {
	m, err := d.draw(ctx)
	if err != nil {
		return err
	}
	id, err := d.old.ID, chat.ErrUneditable
	scrolledAway := mayMove && !d.at.Over && d.Now().Sub(d.old.Posted) > boardStaysPut
	calls := d.surface.occasion != 0 && d.surface.occasion != d.old.Occasion
	if !calls {
		m.Ping = nil // they have been called once
	}
	if id != "" && d.old.Reposted == d.old.Reposts && !scrolledAway && !calls {
		err = d.Sender.Edit(ctx, in, id, m)
	}
	deleted := errors.Is(err, chat.ErrMessageGone)
	if needsNewMessage(err) {
		id, err = d.Sender.Post(ctx, in, m)
	}
	if err != nil {
		return err
	}
	moved, pinnable := id != d.old.ID, d.surface.audience == Board && d.at.Solo == ""
	pinned := !d.at.Over && d.surface.occasion == 0
	err = d.note(func(stored *Message) {
		if moved {
			stored.Posted = d.Now()
		}
		stored.ID, stored.Shown, stored.Reposted = id, d.now, d.old.Reposts
		stored.Occasion, stored.Unpinned = d.surface.occasion, pinnable && !pinned
	})
	if moved && d.old.ID != "" && !deleted {
		d.deleteOld(ctx, in)
	}
	if wasPinned := !moved && !d.old.Unpinned; pinnable && wasPinned != pinned {
		d.setPin(ctx)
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
	id, err := d.sendPrompt(ctx)
	if err != nil {
		return err
	}
	err = d.note(func(stored *Message) { *stored = Message{ID: id, Shown: d.now, Occasion: d.surface.occasion} })
	if d.old.ID != "" && d.old.ID != id && !d.surface.lasting {
		d.deleteOld(ctx, d.at.Channel)
	}
	return err
}

func (d delivery) sendPrompt(ctx context.Context) (chat.MessageID, error) {
	m, err := d.draw(ctx)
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
