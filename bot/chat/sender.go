package chat

import (
	"context"
	"errors"
	"fmt"
	"time"

	"cluebot/internal/i18n"
	"cluebot/internal/ident"
)

// A Sender delivers the messages that are not replies. It makes one attempt,
// reports a failure as one of the errors below where one fits, and is safe for
// concurrent use.
type Sender interface {
	Post(ctx context.Context, to ident.Channel, m Message) (MessageID, error)
	Edit(ctx context.Context, in ident.Channel, id MessageID, m Message) error
	Delete(ctx context.Context, in ident.Channel, id MessageID) error
	Pin(ctx context.Context, in ident.Channel, id MessageID) error
	Unpin(ctx context.Context, in ident.Channel, id MessageID) error
	OpenDM(ctx context.Context, with ident.User) (ident.Channel, error)
}

// Why a message was not delivered.
var (
	ErrMessageGone = errors.New("the message was deleted")
	ErrChannelGone = errors.New("the channel was deleted")
	ErrDMClosed    = errors.New("the user accepts no direct messages from the bot")
	ErrForbidden   = errors.New("the bot lacks a permission in the channel")
	// ErrUneditable means that a new message will work where an edit did not:
	// the thread is archived, or the quota for editing old messages is spent.
	ErrUneditable = errors.New("the message cannot be edited now")
	// ErrUnavailable is a fault of the network or the service, worth another try.
	ErrUnavailable = errors.New("the service did not answer")
)

// A RateLimitError asks for a pause before the next attempt.
type RateLimitError struct {
	Wait time.Duration
}

func (e RateLimitError) Error() string { return fmt.Sprintf("rate limited for %s", e.Wait) }

// A Permission is named as Discord's settings name it.
type Permission string

// The permissions that the bot needs in a channel.
const (
	ViewChannel   Permission = "View Channel"
	SendMessages  Permission = "Send Messages"
	SendInThreads Permission = "Send Messages in Threads"
	EmbedLinks    Permission = "Embed Links"
	AttachFiles   Permission = "Attach Files"
)

// Name is what to call the permission, through a printer.
func (p Permission) Name() i18n.Sentence { return permissionNames[p] }

var permissionNames = map[Permission]i18n.Sentence{
	ViewChannel:   i18n.Sentence(ViewChannel),
	SendMessages:  i18n.Sentence(SendMessages),
	SendInThreads: i18n.Sentence(SendInThreads),
	EmbedLinks:    i18n.Sentence(EmbedLinks),
	AttachFiles:   i18n.Sentence(AttachFiles),
}
