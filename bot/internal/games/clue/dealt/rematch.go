package dealt

import (
	"cmp"

	"cluebot/bot/internal/games/clue/scene"
	"cluebot/bot/internal/games/clue/state"
	"cluebot/bot/internal/route"
	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/text"
)

// Rematch deals again to the same people, with the next one in the first seat.
func Rematch(c *state.Call, _ route.None) (chat.Reply, error) {
	old := c.Game
	if !old.IsOver() || old.Superseded {
		return chat.Reply{}, text.Refuse("A game has been started here since, so that button is out of date. See it with /clue board.")
	}
	var people []clue.Player
	for seat := range old.PeopleSeated().All() {
		people = append(people, old.Clue.Players[seat])
	}
	if len(people) == 0 {
		return chat.Reply{}, text.Refuse("Everyone has left that table. Start another with /clue new.")
	}
	setup := old.Clue.Setup
	setup.Players = scene.WithComputers(old.Printer(), append(people[1:], people[0]), len(setup.Players)-len(people))
	for seat, player := range old.Clue.Players {
		setup.Players[seat].HandSize = player.HandSize
	}
	g := c.NewSequel()
	g.Host, g.Level = cmp.Or(old.Host, c.User.ID), old.Level
	g.Dealt = &state.Dealt{Dealing: old.Dealt.Dealing}
	if err := g.Deal(setup); err != nil {
		return chat.Reply{}, err
	}
	if err := c.Start(g); err != nil {
		return chat.Reply{}, err
	}
	return state.Welcome(c, "Rematch")
}
