// Package stored has the parts of a game of Clue that handlers change and messages show.
// Their JSON is part of the database's format: add fields with omitempty, and change none.
package stored

import (
	"slices"
	"strconv"
	"strings"

	"cluebot/bot/chat"
	"cluebot/bot/engine"
	"cluebot/clue"
	"cluebot/internal/i18n"
)

// A Lobby is a setup that is still being made.
type Lobby struct {
	clue.Setup
	// Hands is the list of hand sizes as typed, read once the seats are known.
	Hands string `json:"hands,omitempty"`
	// StatedLeftovers overrides the edition's own face-down cards.
	StatedLeftovers bool `json:"stated_leftovers,omitempty"`
	// UsualHelp is set until someone chooses how much help the table gets.
	UsualHelp bool `json:"usual_help,omitempty"`
	// Computers take their seats, after the players, when a dealt game starts.
	Computers int `json:"computers,omitempty"`
}

// Settled returns the setup with which the game would start now.
func (l *Lobby) Settled(p *i18n.Printer) (clue.Setup, error) {
	setup := l.Setup
	setup.Players = WithComputers(p, l.Players, l.Computers)
	if l.Hands != "" {
		if err := ReadHandSizes(l.Hands, setup.Players); err != nil {
			return setup, err
		}
	}
	if edition, err := clue.FindEdition(l.Edition); err == nil &&
		!l.StatedLeftovers && len(setup.Players) >= clue.MinSeats {
		setup.FaceDown = edition.Setup(setup.Players).FaceDown
	}
	return setup, setup.Check()
}

// computerNames begin differently, so that two letters tell them apart, and are no box's cards.
var computerNames = []string{"Byte", "Chip", "Gizmo", "Nano", "Volt", "Zeta", "Echo", "Turbo", "Quark", "Watt"}

// WithComputers seats some computers after the players.
func WithComputers(p *i18n.Printer, players []clue.Player, computers int) []clue.Player {
	players = slices.Clone(players)
	for n := range computers {
		players = engine.SeatUser(p, players, chat.User{Name: computerNames[n%len(computerNames)]})
	}
	return players
}

// ReadHandSizes reads a list like 5,5,4,4, in which ? is an unknown size.
func ReadHandSizes(list string, players []clue.Player) error {
	words := strings.FieldsFunc(list, func(r rune) bool { return strings.ContainsRune(",;/ ", r) })
	if len(words) != len(players) {
		return i18n.Refuse("There are {players} players and {sizes} hand sizes. Give one for each seat, like 5,5,4,4.",
			len(players), len(words))
	}
	for seat, word := range words {
		size, err := strconv.Atoi(word)
		if word == "?" {
			size = clue.UnknownSize
		} else if err != nil || size < 0 {
			return i18n.Refuse("“{typed}” is not a hand size. "+
				"Give numbers like 5,5,4,4, with ? for one you do not know.", i18n.Typed(word))
		}
		players[seat].HandSize = size
	}
	return nil
}
