package chat

import (
	"context"
	"errors"
	"fmt"
	"time"

	"cluebot/internal/presentation/text"
)

// A Sender delivers the messages that are not replies. It makes one attempt,
// reports a failure as one of the errors below where one fits, and is safe for
// concurrent use.
type Sender interface {
	Post(ctx context.Context, to ChannelID, m Message) (MessageID, error)
	Edit(ctx context.Context, in ChannelID, id MessageID, m Message) error
	Delete(ctx context.Context, in ChannelID, id MessageID) error
	Pin(ctx context.Context, in ChannelID, id MessageID) error
	OpenDM(ctx context.Context, with UserID) (ChannelID, error)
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
func (p Permission) Name() text.Sentence { return permissionNames[p] }

var permissionNames = map[Permission]text.Sentence{
	ViewChannel:   text.Sentence(ViewChannel),
	SendMessages:  text.Sentence(SendMessages),
	SendInThreads: text.Sentence(SendInThreads),
	EmbedLinks:    text.Sentence(EmbedLinks),
	AttachFiles:   text.Sentence(AttachFiles),
}
