package engine

import (
	"context"
	"errors"
	"time"

	"cluebot/bot/chat"
	"cluebot/bot/live"
	"cluebot/bot/ui"
	"cluebot/internal/i18n"
	"cluebot/internal/ident"
	"cluebot/storage"
)

// A Kind is a game that a channel can hold, whose state has the type G.
type Kind[G State] interface {
	// Name is stored with each game, so it never changes.
	Name() storage.Kind
	// Blank returns a state to decode a stored game into, or to set a new one up in.
	Blank() G
	Actions() []Action[G]
	// NoGame refuses an action where there is no such game.
	NoGame() error
}

// A Personal [Kind] gives each user their own games, whatever the chat.
// It sends nothing but replies, and goes stale only once it is abandoned.
type Personal interface{ Personal() }

// A State is one game. It embeds [Game], and is stored as JSON, so its fields are part of the database format.
type State interface {
	live.Subject
	game() *Game

	// IsWhole is false for a state that decoded but cannot be played.
	IsWhole() bool
	Seats() []Seat
	// Public stamps all that the channel may know. Only a change to that keeps a game from going stale.
	Public() live.Stamp
	// Admits says why a user may not play in, or write to, the game.
	Admits(ident.User) error
	// Due is when the bot must next act by itself, or zero.
	Due() time.Time
	// Think works out that act, outside any transaction, on a copy that it may change.
	Think(context.Context) (Commit, error)
	// Forget removes a user, who has sat under these names. It reports whether the game can go on.
	Forget(user ident.User, names []string) bool
	// Result is how play decided the game. The engine ends a game that has one, and reopens it if that is taken back.
	Result() (r Result, decided bool)

	// [Game] has a default for these.

	// ReadBy names the game's pieces in a caller's language. It changes nothing that is stored.
	ReadBy(*i18n.Printer)
	// Stop is called as the game ends, for whatever reason.
	Stop()
	CanReopen() bool
	// TakeBack undoes the move that decided a game which can be reopened.
	TakeBack(by chat.User) error
	// IsAbandoned lets anyone start another game in its place.
	IsAbandoned() bool
	// SpentUntil is when a solo game that was begun could be played afresh, or zero if at any time.
	SpentUntil() time.Time
	// OtherUsers lists those of whom the state holds something besides a seat.
	OtherUsers() []ident.User
}

// A Seat is a place in a game. One without a user is a guest's or the bot's.
type Seat struct {
	Name string     `json:"name"`
	User ident.User `json:"user,omitempty"`
}

// A Commit applies what was thought out to the game as it is by then, or returns [ErrOvertaken].
type Commit func(State) error

// Apply makes a commit.
func Apply[G State](change func(G) error) Commit { return func(g State) error { return change(g.(G)) } }

// ErrOvertaken rolls back scheduled work that a player's move has made pointless.
var ErrOvertaken = errors.New("the game has moved on")

// Game is what the engine keeps of every game.
type Game struct {
	storage.Game `json:"-"`
	*Env         `json:"-"`
	// Superseded is set on an ended game once a newer one has its channel.
	Superseded bool `json:"-"`
	state      State

	// Tag is empty on a game from database format 1 or 2.
	Tag  ui.Tag     `json:"tag,omitempty"`
	Host ident.User `json:"host,omitempty"`
	// Payer is the first host, once they are host no more. The game still fills their quota.
	Payer Fingerprint `json:"payer,omitempty"`
	// Invited were seated by someone else, and have yet to take part. They get no result.
	Invited []ident.User `json:"invited,omitempty"`
	Ending  Ending       `json:"ending,omitempty"`
	// EndedBy is who ended the game, if that was not its host.
	EndedBy Fingerprint `json:"ended_by,omitempty"`
	Scored  *scored     `json:"scored,omitempty"`
	// Language is that of what the channel sees.
	Language i18n.Tag `json:"language,omitempty"`
	// Muted is set on a game that lives in replies alone.
	Muted bool `json:"muted,omitempty"`
	// Seating counts the rearrangements, which outdate controls that name seats.
	Seating int                    `json:"seating,omitempty"`
	Board   live.Message           `json:"board"`
	Prompt  live.Message           `json:"prompt,omitzero"`
	Posts   live.Message           `json:"posts,omitzero"`
	People  map[ident.User]*Person `json:"people,omitempty"`
	// Names holds the name of each seat that a user has had, so that it can be forgotten after they leave it.
	Names map[ident.User][]string `json:"names,omitempty"`
}

// A Person is what a game keeps for one user's eyes only.
type Person struct {
	live.Reader
	// Name is their own, for the records, if they took a seat that has another.
	Name string `json:"name,omitempty"`
	// Preference is a copy of the user's, for their live messages.
	Preference string           `json:"preference,omitempty"`
	Questions  []storedQuestion `json:"questions,omitempty"`
	Asked      int              `json:"asked,omitempty"`
}

func (g *Game) game() *Game { return g } //nolint:unused // it is called through State, which only embedders satisfy

// Person returns a user's record, making one if need be.
func (g *Game) Person(user ident.User) *Person {
	if g.People[user] == nil {
		g.People[user] = &Person{}
	}
	return g.People[user]
}

// IsSolo reports whether only the host sees the game: in their direct messages, or in replies.
func (g *Game) IsSolo() bool { return g.Guild == "" }

// IsOver reports whether the game has ended.
func (g *Game) IsOver() bool { return g.Stage == storage.Ended }

// Aim lets controls be made for the game.
func (g *Game) Aim() ui.Target { return ui.Target{Game: g.ID, Tag: g.Tag, Seating: g.Seating} }

// Head says which game a message is about.
func (g *Game) Head() ui.Head {
	head := ui.Head{Target: g.Aim(), Muted: g.Muted}
	if !g.IsSolo() {
		head.Channel = g.Channel
	}
	for _, seat := range g.state.Seats() {
		head.Players = append(head.Players, seat.Name)
	}
	return head
}

// Screen makes messages for the game's channel.
func (g *Game) Screen() ui.Screen { return ui.NewScreen(g.Printer(), g.Head().SeenIn(g.Channel)) }

// Place is where the game's messages go.
func (g *Game) Place() live.Place {
	at := live.Place{Game: g.ID, Channel: g.Channel, Over: g.IsOver(), Muted: g.Muted, Language: g.Language}
	if g.IsSolo() {
		at.Solo = g.Host
	}
	return at
}

// Message is what is stored of a live message.
func (g *Game) Message(a live.Audience) *live.Message {
	switch r := g.Reader(ident.User(a)); {
	case a == live.Board:
		return &g.Board
	case a == live.Prompt:
		return &g.Prompt
	case a == live.Posts:
		return &g.Posts
	case r != nil:
		return &r.Notebook
	}
	return nil
}

// Reader is what is stored of a user's direct messages, or nil.
func (g *Game) Reader(user ident.User) *live.Reader {
	if p := g.People[user]; p != nil {
		return &p.Reader
	}
	return nil
}

// Warnings is by default none.
func (*Game) Warnings(context.Context, ident.User) live.Warnings { return live.Warnings{} }

// Stop by default does nothing.
func (*Game) Stop() {}

// CanReopen is by default true unless play decided the game.
func (g *Game) CanReopen() bool { return g.Ending != ByPlay }

// TakeBack by default has nothing to do.
func (*Game) TakeBack(chat.User) error { return nil }

// IsAbandoned is by default false.
func (*Game) IsAbandoned() bool { return false }

// SpentUntil is by default zero.
func (*Game) SpentUntil() time.Time { return time.Time{} }

// OtherUsers is by default none.
func (*Game) OtherUsers() []ident.User { return nil }

// ReadBy does nothing by default.
func (*Game) ReadBy(*i18n.Printer) {}
