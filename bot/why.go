package bot

import (
	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/render"
	"cluebot/internal/reasoning/explain"
)

func (c *call) why() (chat.Reply, error) {
	cards, err := c.oneCard("card", c.game.Clue.Deck.Cards())
	if err != nil {
		return chat.Reply{}, err
	}
	v, card, holder := c.game.Clue.View(c.User.ID), cards.First(), clue.Envelope
	if c.given("holder") {
		if holder, err = c.holder(&v.Setup, c.Options["holder"]); err != nil {
			return chat.Reply{}, err
		}
	}
	report, err := c.reports.Analyze(c.ctx, v, 0)
	if err != nil {
		return chat.Reply{}, err
	}
	doc := c.game.doc("Why")
	if !report.Consistent {
		err := c.game.addConflict(c.ctx, doc, v)
		return reply(doc), err
	}
	if places := report.Possible[card]; !c.given("holder") && places.Len() == 1 {
		holder = places.First()
	}
	if places := report.Possible[card]; c.game.assistance() != showOdds && places.Has(holder) && places.Len() > 1 {
		return chat.Reply{}, refuse("That is not certain yet, and this table plays without odds. Ask about a cell marked Y or ·.")
	}
	explanation, err := explain.Cell(c.ctx, v, report.Table, card, holder)
	if err != nil {
		return chat.Reply{}, err
	}
	doc.Add(render.Why(v, explanation)...)
	return reply(doc), nil
}
