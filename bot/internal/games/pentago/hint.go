package pentago

import (
	"cluebot/bot/internal/route"
	"cluebot/bot/internal/screen"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/render"
	"cluebot/internal/rules/pentago"
)

func hint(c *call, _ route.None) (chat.Reply, error) {
	b := c.Game.board()
	limits, _ := pentago.Hard.Limits()
	found, err := pentago.Search(c.Ctx, b.Position(), limits, 0)
	if err != nil {
		return chat.Reply{}, err
	}
	advice := c.Say("Play {move}.", c.PentagoMove(found.Move, turns(b.Position(), found.Move))) + " " + c.Prospects(found)
	doc := c.Doc(c.Say("Hint"), render.Say(advice))
	if !b.hasEngine() {
		if err := announceHint(c, b.due()); err != nil {
			return chat.Reply{}, err
		}
		doc.Add(c.Line("The channel is told that you asked, but not the move."))
	}
	return c.Reply(doc, screen.Rows(screen.Primary(c.Button(b.control(found.Move), "Play it")))...), nil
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
		c.Announce(func(s screen.Screen) chat.Reply {
			return s.Notice(s.Say("{who} asked for a hint on move {n}.", b.name(b.mover()), move))
		})
	}
	return err
}
