package console

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"cluebot/bot/chat"
	"cluebot/internal/ident"
)

type action uint8

const (
	posted action = iota
	edited
	deleted
)

// A change is the net effect on one message since the last printing.
type change struct {
	action  action
	place   place
	id      chat.MessageID
	message chat.Message
}

// Post implements [chat.Sender].
func (c *Console) Post(_ context.Context, to ident.Channel, m chat.Message) (chat.MessageID, error) {
	c.mu.Lock()
	c.posts++
	id := chat.MessageID(fmt.Sprintf("%s-%d", c.run, c.posts))
	c.mu.Unlock()
	return id, c.record(change{posted, place(to), id, m})
}

// Edit implements [chat.Sender]. Messages of earlier runs can be edited too.
func (c *Console) Edit(_ context.Context, in ident.Channel, id chat.MessageID, m chat.Message) error {
	return c.record(change{edited, place(in), id, m})
}

// Delete implements [chat.Sender].
func (c *Console) Delete(_ context.Context, in ident.Channel, id chat.MessageID) error {
	return c.record(change{action: deleted, place: place(in), id: id})
}

// Pin implements [chat.Sender]. A terminal has nowhere to pin a message.
func (c *Console) Pin(context.Context, ident.Channel, chat.MessageID) error { return nil }

// Unpin implements [chat.Sender].
func (c *Console) Unpin(context.Context, ident.Channel, chat.MessageID) error { return nil }

// OpenDM implements [chat.Sender].
func (c *Console) OpenDM(_ context.Context, with ident.User) (ident.Channel, error) {
	return ident.Channel(dmWith(with)), nil
}

// record keeps a message at the position of its first change, so the order does
// not depend on which edits the sender happened to merge.
func (c *Console) record(next change) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	i := slices.IndexFunc(c.changes, func(old change) bool { return old.id == next.id })
	switch {
	case i < 0:
		c.changes = append(c.changes, next)
	case c.changes[i].action == deleted:
		return chat.ErrMessageGone
	case next.action == edited:
		c.changes[i].message = next.message
	case c.changes[i].action == posted:
		c.changes = slices.Delete(c.changes, i, i+1)
	default:
		c.changes[i] = next
	}
	select {
	case c.arrived <- struct{}{}:
	default:
	}
	return nil
}

// takeChanges returns what is to be printed: channels by name, then DMs by user.
func (c *Console) takeChanges() []change {
	c.mu.Lock()
	defer c.mu.Unlock()
	changes := c.changes
	c.changes = nil
	slices.SortStableFunc(changes, func(a, b change) int { return a.place.compare(b.place) })
	return changes
}

// Owns reports whether a channel is the console's, since one database can hold Discord's games too.
func Owns(channel ident.Channel) bool {
	return strings.HasPrefix(string(channel), channelPrefix) || strings.HasPrefix(string(channel), dmPrefix)
}
