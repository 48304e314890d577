package cluegame

import (
	"cmp"
	"time"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/stored"
	"cluebot/bot/cluegame/view"
	"cluebot/bot/engine"
	"cluebot/bot/live"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/internal/ident"
)

// A Game has a lobby until it starts, and logs after that.
type Game struct {
	engine.Game
	Studio view.Studio `json:"-"`

	Lobby *stored.Lobby `json:"lobby,omitempty"`
	Clue  *clue.Game    `json:"clue,omitempty"`
	Dealt *Dealt        `json:"dealt,omitempty"`
	// ChannelSees is how much the channel is shown and, in a dealt game, how much each player is helped.
	ChannelSees stored.Assistance `json:"level,omitempty"`
	// PlayersSee is how much each player of a game at a table is helped, if that is less than odds.
	PlayersSee stored.Assistance `json:"assistance,omitempty"`
	// Unaided is set while the bot has worked nothing out for anyone.
	Unaided bool `json:"unaided,omitempty"`
	// Scribe recorded the latest public entry.
	Scribe  ident.User `json:"scribe,omitempty"`
	Repairs []Repair   `json:"repairs,omitempty"`
	// Stated are the turns whose passes somebody gave, where they would have followed from the seating.
	Stated []clue.EntryID `json:"stated,omitempty"`
	// Knocks are the latest request to join from each newcomer. Removed must ask even before play begins.
	Knocks  []Knock              `json:"knocks,omitempty"`
	Removed []engine.Fingerprint `json:"removed,omitempty"`
	// Quitters left a game that they had played in.
	Quitters []engine.Seat `json:"quitters,omitempty"`
	// Marks are each user's own pencil, which nothing takes for fact.
	Marks map[ident.User][]stored.Pencilled `json:"marks,omitempty"`
}

// A Knock is a request to join. Once it is answered, only its time and fingerprint stay.
type Knock struct {
	From engine.Fingerprint `json:"from"`
	At   time.Time          `json:"at"`
	User ident.User         `json:"user,omitempty"`
	Name string             `json:"name,omitempty"`
}

// A Repair says who changed a public entry, for all to see.
type Repair struct {
	Entry clue.EntryID `json:"entry"`
	Verb  Verb         `json:"verb"`
	User  ident.User   `json:"user,omitempty"`
	Name  string       `json:"name"`
}

// A Verb is a kind of repair.
type Verb string

// The kinds of repair.
const (
	voided   Verb = "voided"
	restored Verb = "restored"
	edited   Verb = "edited"
	inserted Verb = "inserted"
)

// A mode is what differs between a game at a table and a dealt one. A lobby counts as a table until it is dealt.
type mode interface {
	// dress completes a scene.
	dress(*view.Scene)
	help() stored.Assistance
	// surfaces are the channel's, and notebook is what becomes of a reader's own.
	surfaces(public view.Scene) (board, prompt []live.Surface)
	notebook(s live.Surface, reader clue.Holder) []live.Surface
	// openView is a seat's view, if everybody may read it now that the game is over.
	openView(clue.Holder) (clue.View, bool)
	// unseated refuses someone who may only watch.
	unseated(writing bool) error
	vacated(seat clue.Holder, by ident.User)
	isExhausted() bool
}

func (g *Game) mode() mode {
	if g.IsDealt() {
		return dealtMode{g}
	}
	return tableMode{g}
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

// ReadBy is part of [engine.State]. What is drawn for anyone else translates the deck again.
func (g *Game) ReadBy(p *i18n.Printer) { g.Setup().Deck = g.Setup().Deck.In(p) }

// SeatOf returns a user's seat, or Nobody.
func (g *Game) SeatOf(user ident.User) clue.Holder { return g.Setup().SeatOf(user) }

// NameOf is the name by which the players know a user.
func (g *Game) NameOf(user chat.User) string {
	if seat := g.SeatOf(user.ID); seat != clue.Nobody {
		return g.Setup().HolderName(seat)
	}
	return engine.NameOf(g.Printer(), user)
}

// PeopleSeated returns the seats in which a person sits.
func (g *Game) PeopleSeated() clue.HolderSet { return g.Setup().Seats() &^ view.Unclaimed(g.Setup()) }

// Help is how much a player's own replies may work out for them.
func (g *Game) Help() stored.Assistance { return g.mode().help() }

// HasPlainSheet reports whether the players do their own thinking.
func (g *Game) HasPlainSheet() bool { return g.Help() == stored.PlainSheet }

// IsWhole is part of [engine.State].
func (g *Game) IsWhole() bool { return g.Lobby != nil || g.Clue != nil }

// Seats are in the order of play.
func (g *Game) Seats() (seats []engine.Seat) {
	for _, player := range g.Setup().Players {
		seats = append(seats, engine.Seat{Name: player.Name, User: player.User})
	}
	return seats
}

// IsAbandoned is true of a lobby that nothing has happened in for an hour, since its host may have gone.
func (g *Game) IsAbandoned() bool { return g.Lobby != nil && g.Now().Sub(g.Since) > time.Hour }

// Admits the players and the host, or anyone where there is no host.
func (g *Game) Admits(user ident.User) error {
	if g.SeatOf(user) == clue.Nobody && user != g.Host && g.Host != "" {
		return g.mode().unseated(true)
	}
	return nil
}

type tableMode struct{ *Game }

func (tableMode) dress(s *view.Scene)             { s.Mode = view.AtTable{} }
func (tableMode) vacated(clue.Holder, ident.User) {}
func (tableMode) isExhausted() bool               { return false }

func (g tableMode) surfaces(public view.Scene) (board, prompt []live.Surface) {
	return []live.Surface{live.Show(live.Board, public, g.Studio.Board)}, nil
}

func (tableMode) notebook(s live.Surface, _ clue.Holder) []live.Surface { return []live.Surface{s} }

func (g tableMode) help() stored.Assistance {
	if g.IsOver() {
		return stored.Odds
	}
	return cmp.Or(g.PlayersSee, stored.Odds)
}

func (g tableMode) openView(seat clue.Holder) (clue.View, bool) {
	if g.IsSolo() && g.SeatOf(g.Host) == seat {
		return g.Clue.View(g.Host), true
	}
	return g.Clue.PublishedView(seat)
}

func (tableMode) unseated(writing bool) error {
	if writing {
		return i18n.ToSeat.Refuse("Only the players and the host write to this game's public log.")
	}
	return i18n.ToSeat.Refuse("You have no seat in this game.")
}
