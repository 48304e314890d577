package host

import (
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/plumbing/outbox"
)

// A Publisher is a [Kind] that also posts by the clock, outside any game.
type Publisher interface {
	// Publish queues whatever is due. It is called often, and must not repeat itself.
	Publish(Wire)
}

// A Wire is the means to post outside any game.
type Wire struct {
	*Env
	Sender chat.Sender
	Serves func(chat.ChannelID) bool
	Outbox *outbox.Queue
}

func (h *Host) wire() Wire {
	return Wire{&h.options.Env, h.options.Sender, h.options.Serves, h.Outbox()}
}

// Wire lets a handler post at once what the clock would post later.
func (c *Call[G]) Wire() Wire { return c.request.host.wire() }

// Publish has every kind queue the posts that are due.
func (h *Host) Publish() {
	for _, kind := range h.kinds {
		if kind.publisher != nil {
			kind.publisher.Publish(h.wire())
		}
	}
}
