package clue

import (
	"cluebot/bot/internal/games/clue/action"
	"cluebot/bot/internal/games/clue/dealt"
	"cluebot/bot/internal/games/clue/state"
	"cluebot/bot/internal/games/clue/tracked"
	"cluebot/bot/internal/games/clue/typed"
	"cluebot/bot/internal/host"
	"cluebot/internal/plumbing/chat"
)

func lineActions() []host.Action[*state.Game] {
	return []host.Action[*state.Game]{
		host.Row(action.Line, byMode(tracked.Line, dealt.Line), state.InPlay, host.Admitted).Command("Record the next player's turn in one line",
			required(option{Name: "line", Description: "The cards, who showed (- nobody, ? not known), any card you saw: mu ca li b", Complete: completeLine})),
	}
}

func completeLine(c *state.Call, line string, _ chat.Options) []string {
	switch {
	case c.Game == nil || c.Game.Clue == nil:
		return nil
	case c.Game.IsDealt():
		return c.Game.Clue.Deck.Complete(line, true)
	}
	return typed.EchoLine(c.Caller, c.Game.Clue.PublicView(), line)
}
