package engine

import (
	"cluebot/bot/chat"
	"cluebot/bot/outbox"
	"cluebot/internal/ident"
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
	Serves func(ident.Channel) bool
	Outbox *outbox.Queue
}

func (e *Engine) wire() Wire {
	return Wire{&e.options.Env, e.options.Sender, e.options.Serves, e.Outbox()}
}

// Wire lets a handler post at once what the clock would post later.
func (c *Call[G]) Wire() Wire { return c.request.engine.wire() }

// Publish has every kind queue the posts that are due.
func (e *Engine) Publish() {
	for _, kind := range e.kinds {
		if kind.publisher != nil {
			kind.publisher.Publish(e.wire())
		}
	}
}
