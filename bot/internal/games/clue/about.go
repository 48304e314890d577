package clue

import (
	"cluebot/bot/internal/games/clue/action"
	"cluebot/bot/internal/games/clue/guide"
	"cluebot/bot/internal/games/clue/state"
	"cluebot/bot/internal/host"
	"cluebot/bot/internal/route"
	"cluebot/bot/internal/screen"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/render"
)

func (k Kind) guide() guide.Guide { return guide.Guide{Odds: k.Odds, PrivacyURL: k.PrivacyURL} }

func (k Kind) forget(c *state.Call, a route.Confirmed) (chat.Reply, error) {
	if c.Detach(); a.Sure {
		return c.Notice(c.Say("Your data is deleted. What is left of it in the bot's backups goes as they expire.")), c.ForgetCaller()
	}
	doc := c.Doc(c.Say("Delete your data?"), render.Say(
		c.Say("This deletes your notebooks, solo games, results and own decks, and takes your id and name out of every game, in every server. It cannot be undone."),
		c.Say("The others' games go on: your seat becomes a guest's, or a computer's. Messages already sent stay in Discord.")), k.guide().Policy(c))
	return c.Reply(doc, screen.Rows(screen.Danger(c.Button(action.Forget.With(route.NoGame, route.Agreed), "Delete my data")))...), nil
}

func (k Kind) helpActions() []host.Action[*state.Game] {
	g := k.guide()
	return []host.Action[*state.Game]{
		host.Row(action.Help, g.Help).Command("How the bot works, the rules, and a guided game"),
		host.Row(action.Read, g.Read),
		host.Row(action.Practise, g.Practise),
	}
}
