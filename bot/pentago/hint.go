package pentago

import (
	"cluebot/bot/chat"
	"cluebot/bot/ui"
)

func hint(c *call, _ ui.None) (chat.Reply, error) {
	b := c.Game.board()
	limits, _ := hard.Limits()
	found, err := Search(c.Ctx, b.Position(), limits, 0)
	if err != nil {
		return chat.Reply{}, err
	}
	advice := c.Say("Play {move}.",
		tellMove(c.Printer, found.Move, turns(b.Position(), found.Move))) + " " + tellProspects(c.Printer, found)
	doc := c.Doc(c.Say("Hint"), ui.Say(advice)).As(ui.Advice, "")
	if !b.hasEngine() {
		if err := announceHint(c, b.due()); err != nil {
			return chat.Reply{}, err
		}
		doc.Add(c.Line("The channel is told that you asked, but not the move."))
	}
	return c.Reply(doc, ui.Rows(ui.Primary(c.Button(b.control(found.Move), "Play it")))...), nil
}

// announceHint tells the channel once for each move. The transaction decides, so two quick presses make one message.
func announceHint(c *call, move int) error {
	if c.Game.Hinted >= move {
		return nil
	}
	first := false
	err := c.Change(func(g *Game) error {
		first, g.Hinted = g.Hinted < move, max(g.Hinted, move)
		return nil
	})
	if b := c.Game.board(); err == nil && first {
		c.Announce(func(s ui.Screen) chat.Reply {
			return s.Notice(s.Say("{who} asked for a hint on move {n}.", b.name(b.mover()), move))
		})
	}
	return err
}
