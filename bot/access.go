package bot

import (
	"fmt"
	"strconv"

	"cluebot/clue"
)

// needs is what must hold before an action runs. Each need implies a game, and
// depends on public facts alone.
type needs uint16

const (
	needsGame needs = 1 << iota
	needsLive
	needsLobby
	needsStarted
	needsSeat
	needsWriter
	needsHost
	// needsRepairable also admits a game that an accusation ended, since that entry may be the slip.
	needsRepairable
	// needsTable is for what players record themselves, and needsDealt for a game that the bot has dealt.
	needsTable
	needsDealt
	// needsDeductions and needsOdds are the assistance that a dealt game must allow.
	needsDeductions
	needsOdds

	needsPlay = needsLive | needsStarted
)

const (
	errNoGame clue.InputError = "There is no game here. Start one with /clue new."
	errStale  clue.InputError = "That button is out of date, and nothing was changed. Use the current board, or /clue board."
	errOver   clue.InputError = "That game has ended. Start another with /clue new."

	errRefereed     clue.InputError = "The bot dealt this game and keeps its record, so hands, entries and seats cannot be changed. /clue notebook shows what you know."
	errNoAssistance clue.InputError = "This table plays without that help. The host can allow more in /clue settings."
	errOnlyWatching clue.InputError = "You have no seat in this game, and the cards are dealt, so you can only watch. Join the next one."
)

// refuse turns down bad input, in plain text that names the cause and the way out.
func refuse(format string, args ...any) error { return clue.InputError(fmt.Sprintf(format, args...)) }

func (c *call) mayRun() error {
	switch a := c.running; {
	case c.game != nil && !a.name.fits(c.game.Kind):
		return errStale
	case a.needs == 0:
		return nil
	case c.game != nil:
		return c.allowed(c.game, a.needs)
	case a.name.kind() == pentagoKind:
		return errNoPentago
	}
	return errNoGame
}

func (c *call) allowed(g *game, n needs) error {
	if seating, named := c.Options[seatingOption]; named && seating != strconv.Itoa(g.Seating) {
		return errStale
	}
	switch {
	case g.isOver() && (n&(needsLive|needsLobby) != 0 || n&needsRepairable != 0 && g.Ending != endedByPlay):
		return errOver
	case n&needsLobby != 0 && g.Lobby == nil:
		return refuse("The game has already started, so that lobby button is out of date.")
	case n&(needsStarted|needsRepairable) != 0 && g.Clue == nil:
		return refuse("The game has not started. Its host presses Start in the lobby.")
	case n&(needsTable|needsRepairable) != 0 && g.isDealt():
		return errRefereed
	case n&needsDealt != 0 && !g.isDealt():
		return errStale
	case n&needsOdds != 0 && g.assistance() != showOdds, n&needsDeductions != 0 && g.assistance() == showLog:
		return errNoAssistance
	case n&needsWriter != 0 && g.Pentago != nil && c.seat(g) == clue.Nobody:
		return errNotContender
	case n&(needsSeat|needsWriter) != 0 && g.isDealt() && c.seat(g) == clue.Nobody && (n&needsSeat != 0 || c.User.ID != g.Host):
		return errOnlyWatching
	case n&needsSeat != 0 && c.seat(g) == clue.Nobody:
		return refuse("You have no seat in this game. Take one with /clue join.")
	case n&needsWriter != 0 && c.seat(g) == clue.Nobody && c.User.ID != g.Host:
		return refuse("Only the players and the host write to this game's public log. Take a seat with /clue join.")
	case n&needsHost != 0 && !c.manages(g):
		return refuse("Only the host, or someone with Manage Channels in the game's channel, may do that.")
	}
	return nil
}

func (c *call) seat(g *game) clue.Holder { return g.seats().SeatOf(c.User.ID) }

// manages counts a permission only in the game's own channel, since everyone manages their DMs.
func (c *call) manages(g *game) bool {
	return c.User.ID == g.Host || c.Channel == g.Channel && (c.ManagesChannel || g.isSolo())
}
