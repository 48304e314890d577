package cluegame

import (
	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/ui"
	"cluebot/reasoning/odds"
	"cluebot/reasoning/rivals"
)

// showTells gives the caller's odds weighted by how each rival seems to play.
func showTells(c *Call, _ ui.None) (chat.Reply, error) {
	p, chances, doc := ownPainter(
		c,
	), c.Game.Studio.Odds, c.Doc(c.Say("Tells: a guess from how they play")).
		As(ui.Odds, "")
	plain, err := chances.Odds(c.Ctx, odds.Query{View: p.View})
	if err != nil {
		return chat.Reply{}, err
	}
	if !plain.Consistent {
		return findSlip(c, action.SlipArgs{})
	}
	report, err := rivals.Tells(c.Ctx, chances, p.View, plain.Table, p.IsMansion())
	if err != nil {
		return chat.Reply{}, err
	}
	doc.Aside(p.Habits(p.View, report).Lines...)
	err = p.AddEnvelopeOdds(doc, report.Likely, p.Weighted(p.View, report)...)
	return c.Reply(doc,
		ui.Rows(c.Button(action.Odds.On(c), "Plain odds"), c.Button(action.Notebook.On(c), "Notebook"))...), err
}
