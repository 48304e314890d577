// Package state is a game of Clue as it is stored and hosted, and decides who may do what to it.
package state

import (
	"cmp"
	"time"

	"cluebot/bot/internal/games/clue/scene"
	"cluebot/bot/internal/games/roster"
	"cluebot/bot/internal/host"
	"cluebot/bot/internal/live"
	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/render"
	"cluebot/internal/presentation/text"
)

// A Game has a lobby until it starts, and logs after that.
type Game struct {
	host.Game
	Studio scene.Studio `json:"-"`

	Lobby *scene.Lobby `json:"lobby,omitempty"`
	Clue  *clue.Game   `json:"clue,omitempty"`
	Dealt *Dealt       `json:"dealt,omitempty"`
	// Level is how much the channel is shown and, in a dealt game, how much each player is helped.
	Level scene.Level `json:"level,omitempty"`
	// Assistance is how much each player of a tracked game is helped, if that is less than odds.
	Assistance scene.Level `json:"assistance,omitempty"`
	// Scribe recorded the latest public entry.
	Scribe  chat.UserID `json:"scribe,omitempty"`
	Repairs []Repair    `json:"repairs,omitempty"`
	// Knocks are the latest request to join from each newcomer. Removed must ask even before play begins.
	Knocks  []Knock            `json:"knocks,omitempty"`
	Removed []host.Fingerprint `json:"removed,omitempty"`
	// Quitters left a game that they had played in.
	Quitters []host.Seat `json:"quitters,omitempty"`
	// Marks are each user's own pencil, which nothing takes for fact.
	Marks map[chat.UserID][]render.Pencilled `json:"marks,omitempty"`
}

// A Knock is a request to join. Once it is answered, only its time and fingerprint stay.
type Knock struct {
	From host.Fingerprint `json:"from"`
	At   time.Time        `json:"at"`
	User chat.UserID      `json:"user,omitempty"`
	Name string           `json:"name,omitempty"`
}

// A Repair says who changed a public entry, for all to see.
type Repair struct {
	Entry clue.EntryID `json:"entry"`
	Verb  Verb         `json:"verb"`
	User  chat.UserID  `json:"user,omitempty"`
	Name  string       `json:"name"`
}

// A Verb is a kind of repair.
type Verb string

// The kinds of repair.
const (
	Voided   Verb = "voided"
	Restored Verb = "restored"
	Edited   Verb = "edited"
	Inserted Verb = "inserted"
)

// A mode is what differs between a tracked game and a dealt one. A lobby is tracked until it is dealt.
type mode interface {
	// dress completes a scene.
	dress(*scene.Scene)
	help() scene.Level
	// surfaces are the channel's, and notebook is what becomes of a reader's own.
	surfaces(public scene.Scene) (board, prompt []live.Surface)
	notebook(s live.Surface, reader clue.Holder) []live.Surface
	// openView is a seat's view, if everybody may read it now that the game is over.
	openView(clue.Holder) (clue.View, bool)
	// unseated refuses someone who may only watch.
	unseated(writing bool) error
	vacated()
	isExhausted() bool
}

func (g *Game) mode() mode {
	if g.IsDealt() {
		return dealtMode{g}
	}
	return trackedMode{g}
}

// IsDealt is true once the bot has dealt the cards.
func (g *Game) IsDealt() bool { return g.Dealt != nil && g.Dealt.Dealer != nil }

// Setup returns the seats and the box as they stand, in the lobby or in play.
func (g *Game) Setup() *clue.Setup {
	if g.Lobby != nil {
		return &g.Lobby.Setup
	}
	return &g.Clue.Setup
}

// SeatOf returns a user's seat, or Nobody.
func (g *Game) SeatOf(user chat.UserID) clue.Holder { return g.Setup().SeatOf(user) }

// NameOf is the name by which the players know a user.
func (g *Game) NameOf(user chat.User) string {
	if seat := g.SeatOf(user.ID); seat != clue.Nobody {
		return g.Setup().HolderName(seat)
	}
	return roster.Name(g.Printer(), user)
}

// PeopleSeated returns the seats in which a person sits.
func (g *Game) PeopleSeated() clue.HolderSet { return g.Setup().Seats() &^ scene.Unclaimed(g.Setup()) }

// Help is how much a player's own replies may work out for them.
func (g *Game) Help() scene.Level { return g.mode().help() }

// HasPlainSheet reports whether the players do their own thinking.
func (g *Game) HasPlainSheet() bool { return g.Help() == scene.Log }

// IsWhole is part of [host.State].
func (g *Game) IsWhole() bool { return g.Lobby != nil || g.Clue != nil }

// Seats are in the order of play.
func (g *Game) Seats() (seats []host.Seat) {
	for _, player := range g.Setup().Players {
		seats = append(seats, host.Seat{Name: player.Name, User: player.User})
	}
	return seats
}

// IsAbandoned is true of a lobby that nothing has happened in for an hour, since its host may have gone.
func (g *Game) IsAbandoned() bool { return g.Lobby != nil && g.Now().Sub(g.Since) > time.Hour }

// Admits the players and the host, or anyone where there is no host.
func (g *Game) Admits(user chat.UserID) error {
	if g.SeatOf(user) == clue.Nobody && user != g.Host && g.Host != "" {
		return g.mode().unseated(true)
	}
	return nil
}

type trackedMode struct{ *Game }

func (trackedMode) dress(s *scene.Scene) { s.Mode = scene.Tracked{} }
func (trackedMode) vacated()             {}
func (trackedMode) isExhausted() bool    { return false }

func (g trackedMode) surfaces(public scene.Scene) (board, prompt []live.Surface) {
	return g.plainBoard(public), nil
}

func (trackedMode) notebook(s live.Surface, _ clue.Holder) []live.Surface { return []live.Surface{s} }

func (g trackedMode) help() scene.Level {
	if g.IsOver() {
		return scene.Odds
	}
	return cmp.Or(g.Assistance, scene.Odds)
}

func (g trackedMode) openView(seat clue.Holder) (clue.View, bool) {
	if g.IsSolo() && g.SeatOf(g.Host) == seat {
		return g.Clue.View(g.Host), true
	}
	return g.Clue.PublishedView(seat)
}

func (trackedMode) unseated(writing bool) error {
	if writing {
		return text.Refuse("Only the players and the host write to this game's public log. Take a seat with /clue join.")
	}
	return text.Refuse("You have no seat in this game. Take one with /clue join.")
}
