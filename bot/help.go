package bot

import (
	"fmt"
	"strings"

	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/render"
)

func (c *call) help() (chat.Reply, error) {
	commands := render.Section{Heading: "Commands"}
	for _, command := range c.Commands() {
		usage := []string{"/" + command.Name}
		for _, o := range command.Options {
			usage = append(usage, o.Name+":")
		}
		commands.Lines = append(commands.Lines, fmt.Sprintf("`%s` %s.", strings.Join(usage, " "), command.Description))
	}
	return reply(&render.Doc{Title: "Cluebot", Sections: []render.Section{
		{Heading: "A game night", Lines: []string{
			"Start with `/clue new players: me, @Bo, Cy` in seat order, or with `/clue new` alone for a lobby.",
			"Each player enters their hand. Then anyone records each turn, with Record turn on the board or like `/clue suggest cards: plum rope hall by: Bo shown_by: Cy`.",
			"Alone, do the same in a DM with the bot, and name your opponents.",
			"No board? `/clue new mode: dealt` has the bot deal and referee, and `computers` fills the empty seats.",
			"For a change, `/pentago play` starts a game of five in a row on a board that turns.",
		}},
		{Heading: "Who sees what", Lines: []string{
			"Every reply is for you alone. The channel sees only what follows from the public log, and your hand and the cards you saw stay in your notebook. Whoever runs the bot can read what it stores, and `/clue forget` deletes yours.",
			"Odds weigh all fitting deals alike: bluffing and the choice of which card to show are not modelled.",
		}},
		c.policy(),
		commands,
	}}), nil
}
