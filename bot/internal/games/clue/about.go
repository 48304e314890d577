package clue

import (
	"fmt"
	"strings"

	"cluebot/bot/internal/games/clue/action"
	"cluebot/bot/internal/games/clue/lobby"
	"cluebot/bot/internal/games/clue/state"
	"cluebot/bot/internal/host"
	"cluebot/bot/internal/route"
	"cluebot/bot/internal/screen"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/render"
)

func (k Kind) help(c *state.Call, _ route.None) (chat.Reply, error) {
	commands := render.Section{Heading: c.Say("Commands")}
	for _, command := range c.Commands() {
		usage := []string{"/" + command.Name}
		for _, o := range command.Options {
			usage = append(usage, o.Name+":")
		}
		commands.Lines = append(commands.Lines, fmt.Sprintf("`%s` %s.", strings.Join(usage, " "), command.Description))
	}
	return c.Reply(&render.Doc{Title: c.Say("Cluebot"), Sections: []render.Section{
		{Heading: c.Say("A game night"), Lines: []string{
			c.Say("Start with `/clue new players: me, @Bo, Cy` in seat order, or with `/clue new` alone for a lobby."),
			c.Say("Each player enters their hand. Then anyone records each turn, with Record turn on the board or like `/clue suggest cards: plum rope hall by: Bo shown_by: Cy`."),
			c.Say("Alone, do the same in a DM with the bot, and name your opponents."),
			c.Say("No board? `/clue new mode: dealt` has the bot deal and referee, and `computers` fills the empty seats."),
			c.Say("For a change, `/pentago play` starts a game of five in a row on a board that turns."),
		}},
		{Heading: c.Say("Who sees what"), Lines: []string{
			c.Say("Every reply is for you alone. The channel sees only what follows from the public log, and your hand and the cards you saw stay in your notebook. Whoever runs the bot can read what it stores, and `/clue forget` deletes yours."),
			c.Say("Plain odds weigh all fitting deals alike. Tells, hints and race odds also read how each rival has played, bluffs included. What if, on your notebook, tries out a guess and records nothing."),
		}},
		k.policy(c),
		commands,
	}}), nil
}

// policy links the operator's privacy policy, if there is one.
func (k Kind) policy(c *state.Call) render.Section {
	if k.PrivacyURL == "" {
		return render.Section{}
	}
	return c.Line("The privacy policy, and where to report a problem: <{link}>", k.PrivacyURL)
}

func (k Kind) forget(c *state.Call, a route.Confirmed) (chat.Reply, error) {
	if c.Detach(); a.Sure {
		return c.Notice(c.Say("Your data is deleted. What is left of it in the bot's backups goes as they expire.")), c.ForgetCaller()
	}
	doc := c.Doc(c.Say("Delete your data?"), render.Say(
		c.Say("This deletes your notebooks, solo games and own decks, and takes your id and name out of every game, in every server. It cannot be undone."),
		c.Say("The others' games go on: your seat becomes a guest's, or a computer's. Messages already sent stay in Discord.")), k.policy(c))
	return c.Reply(doc, screen.Rows(screen.Danger(c.Button(action.Forget.With(route.NoGame, route.Agreed), "Delete my data")))...), nil
}

func (k Kind) helpActions() []host.Action[*state.Game] {
	return []host.Action[*state.Game]{host.Row(action.Help, k.help).Command("How the bot works")}
}

func setupActions(lobby.Handlers) []host.Action[*state.Game] { return nil }
