package state

import (
	"cmp"

	"cluebot/bot/internal/games/clue/scene"
	"cluebot/bot/internal/host"
	"cluebot/bot/internal/route"
	"cluebot/clue"
	"cluebot/internal/presentation/text"
)

// ErrOver refuses to change a game that has ended.
var ErrOver = text.Refuse("That game has ended. Start another with /clue new.")

func unless(met bool, refusal text.Sentence) error {
	if met {
		return nil
	}
	return text.Refuse(refusal)
}

// Live needs a game that has not ended.
func Live(_ host.Caller, g *Game) error {
	if g.IsOver() {
		return ErrOver
	}
	return nil
}

// InLobby needs a game that has neither ended nor started.
func InLobby(c host.Caller, g *Game) error {
	return cmp.Or(Live(c, g), unless(g.Lobby != nil, "The game has already started, so that lobby button is out of date."))
}

// Started needs a game that has left the lobby.
func Started(_ host.Caller, g *Game) error {
	return unless(g.Clue != nil, "The game has not started. Its host presses Start in the lobby.")
}

// InPlay needs a game that has started and not ended.
func InPlay(c host.Caller, g *Game) error { return cmp.Or(Live(c, g), Started(c, g)) }

// Tracked needs a game whose players keep its record.
func Tracked(_ host.Caller, g *Game) error {
	return unless(!g.IsDealt(), "The bot dealt this game and keeps its record, so hands, entries and seats cannot be changed. /clue notebook shows what you know.")
}

// Refereed needs a game that the bot has dealt.
func Refereed(_ host.Caller, g *Game) error {
	if !g.IsDealt() {
		return route.ErrStale
	}
	return nil
}

// InMansion needs a game on the bot's own board.
func InMansion(_ host.Caller, g *Game) error {
	if !g.Plan().Mansion {
		return route.ErrStale
	}
	return nil
}

// Repairable also admits a game that an accusation ended, since that entry may be the slip.
func Repairable(c host.Caller, g *Game) error {
	if g.IsOver() && g.Ending != host.ByPlay {
		return ErrOver
	}
	return cmp.Or(Started(c, g), Tracked(c, g))
}

// Seated needs a caller who has a seat.
func Seated(c host.Caller, g *Game) error {
	if g.SeatOf(c.User.ID) == clue.Nobody {
		return g.mode().unseated(false)
	}
	return nil
}

// Helped needs a game that allows at least this much help.
func Helped(least scene.Level) host.Need[*Game] {
	return func(_ host.Caller, g *Game) error {
		return unless(g.Help() == least || g.Help() == scene.Odds, "This table plays without that help. The host can allow more in /clue settings.")
	}
}
