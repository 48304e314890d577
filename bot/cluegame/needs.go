package cluegame

import (
	"cmp"

	"cluebot/bot/cluegame/stored"
	"cluebot/bot/engine"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
)

// errOver refuses to change a game that has ended.
var errOver = i18n.ToNewGame.Refuse("That game has ended.")

// isLive needs a game that has not ended.
func isLive(_ engine.Caller, g *Game) error {
	if g.IsOver() {
		return errOver
	}
	return nil
}

// needLobby needs a game that has neither ended nor started.
func needLobby(_ engine.Caller, g *Game) error {
	if g.IsOver() {
		return errOver
	}
	if g.Lobby == nil {
		return i18n.ToNotebook.Refuse("The game has already started, so that lobby button is out of date.")
	}
	return nil
}

// started needs a game that has left the lobby.
func started(_ engine.Caller, g *Game) error {
	if g.Clue == nil {
		return i18n.ToStart.Refuse("The game has not started. Its host presses Start in the lobby.")
	}
	return nil
}

// inPlay needs a game that has started and not ended.
func inPlay(c engine.Caller, g *Game) error { return cmp.Or(isLive(c, g), started(c, g)) }

// atTable needs a game whose players keep its record.
func atTable(_ engine.Caller, g *Game) error {
	if g.IsDealt() {
		return i18n.ToNotebook.Refuse(
			"The bot dealt this game and keeps its record, so hands, entries and seats cannot be changed.")
	}
	return nil
}

// refereed needs a game that the bot has dealt.
func refereed(_ engine.Caller, g *Game) error {
	if !g.IsDealt() {
		return ui.ErrStale
	}
	return nil
}

// inMansion needs a game on the bot's own board.
func inMansion(_ engine.Caller, g *Game) error {
	if !g.Plan().Mansion {
		return ui.ErrStale
	}
	return nil
}

// repairable also admits a game that an accusation ended, since that entry may be the slip.
func repairable(c engine.Caller, g *Game) error {
	if g.IsOver() && g.Ending != engine.ByPlay {
		return errOver
	}
	return cmp.Or(started(c, g), atTable(c, g))
}

// seated needs a caller who has a seat.
func seated(c engine.Caller, g *Game) error {
	if g.SeatOf(c.User.ID) == clue.Nobody {
		return g.mode().unseated(false)
	}
	return nil
}

// helped needs a game that allows at least this much help.
func helped(least stored.Assistance) engine.Need[*Game] {
	return func(_ engine.Caller, g *Game) error {
		if g.Help() != least && g.Help() != stored.Odds {
			return i18n.ToSettings.Refuse(
				"This table plays without that help. The host can allow more in /clue settings.")
		}
		return nil
	}
}
