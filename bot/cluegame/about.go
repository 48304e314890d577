package cluegame

import (
	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/engine"
	"cluebot/bot/ui"
)

func (k Kind) guide() Guide { return Guide{Odds: k.Odds, PrivacyURL: k.PrivacyURL} }

func (k Kind) forget(c *Call, a ui.Confirmed) (chat.Reply, error) {
	c.Detach()
	if a.Sure {
		return c.Notice(c.Say("Your data is deleted. What is left of it in the bot's backups goes as they expire.")),
			c.ForgetCaller()
	}
	doc := c.Doc(c.Say("Delete your data?"), ui.Say(
		c.Say("This deletes your notebooks, solo games, results and own decks, "+
			"and takes your id and name out of every game, in every server. It cannot be undone."),
		c.Say("The others' games go on: your seat becomes a guest's, or a computer's. "+
			"Messages already sent stay in Discord.")), k.guide().Policy(c))
	return c.Reply(doc,
		ui.Rows(ui.Danger(c.Button(action.Forget.With(ui.NoGame, ui.Agreed), "Delete my data")))...), nil
}

func (k Kind) helpActions() []engine.Action[*Game] {
	g := k.guide()
	return []engine.Action[*Game]{
		engine.Row(action.Help, g.Help).Command("How the bot works, the rules, and a guided game"),
		engine.Row(action.Read, g.Read),
		engine.Row(action.Practise, g.Practise),
	}
}
