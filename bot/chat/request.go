// Package chat is the vocabulary that the bot shares with its front ends:
// requests, replies and messages that know nothing of Discord or terminals.
package chat

import (
	"context"

	"cluebot/internal/i18n"
	"cluebot/internal/ident"
)

// A MessageID names a message in its channel.
type MessageID string

// A User is a person, by the name they go by where the request was made.
type User struct {
	ID   ident.User
	Name string
	Bot  bool
}

// A RequestKind says what the user did.
type RequestKind string

// The kinds of request.
const (
	Run      RequestKind = "command"
	Complete RequestKind = "autocomplete"
	Press    RequestKind = "press" // a button, or a choice in a menu
	Submit   RequestKind = "form"
)

// Options holds the options of a command, or the fields of a form, as text.
// Booleans are "true" or "false", and a user is written <@id>.
type Options map[string]string

// A Request is one thing that a user did.
type Request struct {
	Kind    RequestKind
	User    User
	Channel ident.Channel
	// Guild is empty outside a server.
	Guild ident.Guild
	// Group is set in a chat outside any server that other people read.
	Group bool
	// RepliesOnly is set where only the user's account has the bot, so that it can send nothing but replies.
	RepliesOnly bool
	// Uninvited is set in a server that added the commands without the bot, which therefore cannot post.
	Uninvited bool
	// Invite is the link that adds the bot to a server, in both of those cases.
	Invite string
	// Locale is the user's, and GuildLocale the server's. Either may be empty.
	Locale, GuildLocale i18n.Locale
	ManagesChannel      bool
	// Missing lists what the bot needs and may not do in this channel.
	Missing []Permission

	// Command is a name like "clue suggest", for Run and Complete.
	Command string
	Options Options
	// Focused is the option being typed, for Complete.
	Focused string
	// Mentioned holds the users that the options name, where the service told us of them.
	Mentioned map[ident.User]User
	// Fetch reads the attached file, of at most limit bytes. It is nil without
	// one. A refusal from it is fit to show to the user.
	Fetch func(ctx context.Context, limit int) ([]byte, error)

	// Control is the button, menu or form that was used, and Values what was chosen in a menu.
	Control ControlID
	Values  []string

	// Progress, when not nil, tells the user how slow work is going. It never blocks.
	Progress func(text string)
	// Revise, when not nil, replaces the reply's first message, for a quarter of an hour. It waits until that is sent.
	Revise func(ctx context.Context, m Message) error
}

// A Reply answers a request, and only its user ever sees it. When the control
// that was used sits on an earlier reply, the new reply replaces that one.
type Reply struct {
	// Messages is the answer, then any follow-ups.
	Messages []Message
	// Form, when set, opens in place of a message. It never answers Submit.
	Form *Form
	// Choices answers Complete.
	Choices []Choice
}

// A Handler is the bot as a front end sees it. It is safe for concurrent use.
type Handler interface {
	Commands() []Command
	// Handle always answers: a failure or a panic becomes a message.
	Handle(ctx context.Context, r Request) Reply
}

// A Command describes a slash command, like "clue suggest".
type Command struct {
	Name        string
	Description string
	Options     []Option
}

// An OptionType is the kind of value that an option takes.
type OptionType uint8

// The types of option.
const (
	TextOption OptionType = iota
	IntOption
	BoolOption
	UserOption
	FileOption
)

// An Option is one named argument of a command.
type Option struct {
	Name        string
	Description string
	Type        OptionType
	Required    bool
	// Choices, when set, are the only values offered.
	Choices      []string
	Autocomplete bool
}
