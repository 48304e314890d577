package bot

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	jsonv2 "github.com/go-json-experiment/json" // reads a game in a fraction of the time

	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/storage"
)

const clueKind storage.Kind = "clue"

// A game is a stored game with its state decoded.
type game struct {
	storage.Game
	state
}

// state is the stored form of a game. Its JSON is part of the database format.
type state struct {
	Host    chat.UserID  `json:"host,omitempty"`
	Lobby   *lobby       `json:"lobby,omitempty"`
	Clue    *clue.Game   `json:"clue,omitempty"`
	Dealt   *dealtGame   `json:"dealt,omitempty"`
	Pentago *pentagoGame `json:"pentago,omitempty"`
	Level   level        `json:"level,omitempty"`
	// Seating counts the rearrangements, which outdate buttons that name seats.
	Seating int    `json:"seating,omitempty"`
	Ending  ending `json:"ending,omitempty"`
	// Scribe recorded the latest public entry.
	Scribe  chat.UserID             `json:"scribe,omitempty"`
	Repairs []repair                `json:"repairs,omitempty"`
	Board   liveMessage             `json:"board"`
	Prompt  promptMessage           `json:"prompt,omitzero"`
	People  map[chat.UserID]*person `json:"people,omitempty"`
	// Names holds the name of each seat that a user has had, so that it can be forgotten after they leave it.
	Names map[chat.UserID][]string `json:"names,omitempty"`
}

func blankState() state {
	return state{People: map[chat.UserID]*person{}, Names: map[chat.UserID][]string{}}
}

// A level is how much the channel is shown and, in a dealt game, how much each player is helped.
type level string

const (
	showLog        level = "log"
	showDeductions level = "deductions"
	showOdds       level = "odds"
)

// An ending is why a game is over.
type ending string

const (
	endedByPlay ending = "played"
	endedByHand ending = "closed"
	endedStale  ending = "stale"
)

// A person is what a game keeps for one user's eyes only.
type person struct {
	DM        bool           `json:"dm,omitempty"`
	DMChannel chat.ChannelID `json:"dm_channel,omitempty"`
	// DMRefused is set when a DM bounced, until the user has been told.
	DMRefused bool        `json:"dm_refused,omitempty"`
	Notebook  liveMessage `json:"notebook"`
	// Told lists the warnings already given.
	Told      []warningKey `json:"told,omitempty"`
	Questions []question   `json:"questions,omitempty"`
	Asked     int          `json:"asked,omitempty"`
}

// person returns a user's record, making one if need be.
func (g *game) person(user chat.UserID) *person {
	if g.People[user] == nil {
		g.People[user] = &person{}
	}
	return g.People[user]
}

func (g *game) isSolo() bool { return g.Guild == "" }
func (g *game) isOver() bool { return g.Stage == storage.Ended }

// seats returns the players of either kind of game, in a setup that may hold nothing else.
func (g *game) seats() *clue.Setup {
	if g.Pentago == nil {
		return g.setup()
	}
	var s clue.Setup
	for _, side := range g.Pentago.Sides {
		s.Players = append(s.Players, clue.Player{Name: side.Name, User: side.User})
	}
	return &s
}

// setup returns a Clue table as it stands, in the lobby or in play.
func (g *game) setup() *clue.Setup {
	if g.Lobby != nil {
		return &g.Lobby.Setup
	}
	return &g.Clue.Setup
}

func (g *game) noteNames() {
	for _, player := range g.seats().Players {
		if player.User != "" && !slices.Contains(g.Names[player.User], player.Name) {
			g.Names[player.User] = append(g.Names[player.User], player.Name)
		}
	}
}

// disown takes a name from those who sat under it, so that forgetting them leaves it alone.
func (g *game) disown(name string) {
	for user, names := range g.Names {
		g.Names[user] = slices.DeleteFunc(names, func(held string) bool { return held == name })
	}
}

// users lists everyone of whom the game holds anything, which is how /clue forget finds it.
func (g *game) users() []chat.UserID {
	users := slices.AppendSeq([]chat.UserID{g.Host, g.Scribe}, maps.Keys(g.Names))
	for user, p := range g.People {
		users = append(users, user)
		for _, q := range p.Questions {
			users = slices.AppendSeq(users, maps.Keys(q.Mentioned))
		}
	}
	for _, r := range g.Repairs {
		users = append(users, r.User)
	}
	slices.Sort(users)
	return slices.DeleteFunc(slices.Compact(users), func(user chat.UserID) bool { return user == "" })
}

func decode(record storage.Game, err error) (*game, error) {
	if err != nil {
		return nil, err
	}
	g := &game{Game: record, state: blankState()}
	if err := jsonv2.Unmarshal(record.State, &g.state); err != nil || g.Lobby == nil && g.Clue == nil && g.Pentago == nil {
		// The decoder's own message could quote a card.
		return nil, fmt.Errorf("game %d: %w", record.ID, storage.ErrUnreadable)
	}
	return g, nil
}

func (g *game) save(tx *storage.Tx) (err error) {
	g.noteNames()
	if g.State, err = json.Marshal(g.state); err != nil {
		return err
	}
	g.Members = g.users()
	return tx.Put(&g.Game)
}

func (b *Bot) load(id storage.GameID) (g *game, err error) {
	err = b.store.View(func(tx *storage.Tx) error {
		g, err = decode(tx.Game(id))
		return err
	})
	return g, err
}

// update commits a change, then queues the live messages that it outdated.
// There is one writer, so change must do no heavy work.
func (b *Bot) update(id storage.GameID, change func(*storage.Tx, *game) error) (*game, error) {
	var g *game
	var before stamps
	err := b.store.Update(func(tx *storage.Tx) (err error) {
		if g, err = decode(tx.Game(id)); err != nil {
			return err
		}
		before = g.stamps()
		if err := change(tx, g); err != nil {
			return err
		}
		return g.save(tx)
	})
	if err != nil {
		return nil, err
	}
	b.refresh(g, before)
	return g, nil
}
