package cluegame

import (
	"cmp"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/stored"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
)

// rematch deals again to the same people, with the next one in the first seat.
func rematch(c *Call, _ ui.None) (chat.Reply, error) {
	old := c.Game
	if !old.IsOver() || old.Superseded {
		return chat.Reply{},
			i18n.ToBoard.Refuse("A game has been started here since, so that button is out of date.")
	}
	var people []clue.Player
	for seat := range old.PeopleSeated().All() {
		people = append(people, old.Clue.Players[seat])
	}
	if len(people) == 0 {
		return chat.Reply{}, i18n.ToNewGame.Refuse("Everyone has left that table.")
	}
	setup := old.Clue.Setup
	setup.Players = stored.WithComputers(old.Printer(), append(people[1:], people[0]), len(setup.Players)-len(people))
	for seat, player := range old.Clue.Players {
		setup.Players[seat].HandSize = player.HandSize
	}
	g := c.NewSequel()
	g.Host, g.ChannelSees = cmp.Or(old.Host, c.User.ID), old.ChannelSees
	g.Dealt = &Dealt{Dealing: old.Dealt.Dealing}
	if err := g.Deal(setup); err != nil {
		return chat.Reply{}, err
	}
	if err := c.Start(g); err != nil {
		return chat.Reply{}, err
	}
	return welcome(c, "Rematch")
}
