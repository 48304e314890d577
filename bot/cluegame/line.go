package cluegame

import (
	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/turnline"
	"cluebot/bot/engine"
)

func lineActions() []engine.Action[*Game] {
	return []engine.Action[*Game]{
		engine.Row(action.Line, byMode(lineAtTable, lineDealt), inPlay, engine.Admitted).
			Command("Record the next player's turn in one line",
				required(option{
					Name: "line", Description: "The cards, who showed (- nobody, ? " +
						"not known), any card you saw: mu ca li b", Complete: completeLine,
				})),
	}
}

func completeLine(c *Call, line string, _ chat.Options) []string {
	switch {
	case c.Game == nil || c.Game.Clue == nil:
		return nil
	case c.Game.IsDealt():
		return c.Game.Clue.Deck.Complete(line, true)
	}
	return turnline.EchoLine(c.Caller, c.Printer, c.Game.Clue.PublicView(), line)
}
