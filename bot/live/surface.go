// Package live keeps boards, prompts and notebooks in step with their games,
// and sends the other messages that are not replies.
//
// Each is drawn from a plain model and from nothing else, and is outdated when
// that model changes. A board's model holds no secret, so no private entry can
// so much as make the board flicker.
package live

import (
	"cmp"
	"context"
	"time"

	"cluebot/bot/chat"
	"cluebot/bot/ui"
	"cluebot/internal/i18n"
	"cluebot/internal/ident"
	"cluebot/storage"
)

// An Audience is where a surface shows: [Board], [Prompt], or the direct messages of the user with this id.
type Audience ident.User

const (
	// Board is edited in place in the game's channel, and pinned. One that is for an occasion is as a prompt.
	Board Audience = ""
	// Prompt calls on whoever must move. An edit notifies nobody, so each occasion is a new message that
	// replaces the last.
	Prompt Audience = "#"
	// Posts stands for the one-off messages. It has no surface.
	Posts Audience = "+"
)

func (a Audience) isChannel() bool { return a == Board || a == Prompt }

// A Surface is one live message as it should now be.
type Surface struct {
	audience Audience
	model    Stamp
	occasion Stamp
	// held and lasting are set by the methods of those names.
	held, lasting bool
	draw          func(context.Context, *i18n.Printer) (chat.Message, error)
}

// Show makes a surface. The function draw must look at nothing of the game but the model.
func Show[M any](to Audience, model M, draw func(context.Context, *i18n.Printer, M) (chat.Message, error)) Surface {
	return Surface{audience: to, model: StampOf(
		model), draw: func(ctx context.Context, p *i18n.Printer) (chat.Message, error) {
		return draw(ctx, p, model)
	}}
}

// For names the move that a message asks for. Until that changes it is edited, and then a new one replaces it.
func (s Surface) For(occasion string) Surface {
	s.occasion = StampOfText(occasion)
	return s
}

// Held spares the edits if on: once sent for its occasion, the message stays as it is.
func (s Surface) Held(on bool) Surface {
	s.held = on
	return s
}

// Lasting makes a prompt that leaves the one before it in the channel.
func (s Surface) Lasting() Surface {
	s.lasting = true
	return s
}

// isShownBy reports whether a stored message needs no sending.
func (s Surface) isShownBy(m Message, now Stamp) bool {

	isHeld := s.held && m.Shown != 0 && m.Reposted == m.Reposts
	return m.Occasion == s.occasion && (m.Shown == now || isHeld)
}

// Draw makes one of a game's surfaces into a message now, if the game has it.
func Draw(ctx context.Context, p *i18n.Printer, game Subject, a Audience) (m chat.Message, has bool, err error) {
	for _, s := range game.Surfaces() {
		if s.audience == a {
			m, err = s.draw(ctx, p)
			return m, true, err
		}
	}
	return m, false, nil
}

// A Message is what is stored of a live message.
type Message struct {
	ID chat.MessageID `json:"id,omitempty"`
	// Shown is the stamp of what the message now says.
	Shown  Stamp     `json:"shown,omitempty"`
	Posted time.Time `json:"posted,omitzero"`
	// Reposts counts the requests to post it afresh, and Reposted those that were met.
	Reposts  int   `json:"reposts,omitempty"`
	Reposted int   `json:"reposted,omitempty"`
	Occasion Stamp `json:"call,omitempty"`
	// Unpinned is set on a board that calls on a player, or whose game has ended.
	Unpinned bool `json:"unpinned,omitempty"`
	// Trouble is why the latest attempt to send it failed, and Failed since when.
	Trouble Trouble   `json:"trouble,omitempty"`
	Failed  time.Time `json:"failed,omitzero"`
}

// A Reader is what is stored of one user's direct messages about a game.
type Reader struct {
	DM        bool          `json:"dm,omitempty"`
	DMChannel ident.Channel `json:"dm_channel,omitempty"`
	Language  i18n.Tag      `json:"language,omitempty"`
	// DMRefused is set when a DM bounced, until the user has heard of it.
	DMRefused bool    `json:"dm_refused,omitempty"`
	Notebook  Message `json:"notebook"`
	// Warned lists the warnings already given.
	Warned []WarningID `json:"told,omitempty"`
}

// A Subject is a game as delivery sees it.
type Subject interface {
	Place() Place
	Head() ui.Head
	// Surfaces lists the live messages that the game should have now, in the order of sending.
	Surfaces() []Surface
	// Message and Reader return what is stored, or nil for a user whom the game does not know.
	Message(Audience) *Message
	Reader(ident.User) *Reader
	Warnings(context.Context, ident.User) Warnings
}

// A Place is where a game's messages go.
type Place struct {
	Game    storage.GameID
	Channel ident.Channel
	// Solo is the only user who sees the game, if it is in no server.
	Solo ident.User
	Over bool
	// Muted is set where nothing can be sent.
	Muted    bool
	Language i18n.Tag
}

// languageOf is a reader's own for their direct messages, and the game's for the rest.
func languageOf(game Subject, a Audience) i18n.Tag {
	if r := game.Reader(ident.User(a)); r != nil {
		return r.Language
	}
	return game.Place().Language
}

// lane keeps the messages for one place in order.
func (p Place) lane(a Audience) string {
	if a.isChannel() && p.Solo == "" {
		return string(p.Channel)
	}
	return "dm " + string(cmp.Or(p.Solo, ident.User(a)))
}
