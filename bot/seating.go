package bot

import (
	"slices"

	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/render"
)

// seating asks for the players one at a time. The order so far travels in the menu's id, a digit a seat.
func (c *call) seating() (chat.Reply, error) {
	s := c.game.setup()
	var order []clue.Holder
	left := s.Seats()
	digits := c.Options["order"]
	if len(c.Values) == 1 {
		digits += c.Values[0]
	}
	for _, digit := range digits {
		seat := clue.Holder(digit - '0')
		if !left.Has(seat) {
			return chat.Reply{}, errStale
		}
		order, left = append(order, seat), left&^seat.Set()
	}
	if left.Len() <= 1 {
		order = slices.AppendSeq(order, left.All())
		return c.reconfigure(func(g *game) error { return g.reseat(order) })
	}
	question := "Who plays first?"
	if len(order) > 0 {
		question = "Who plays after " + render.Holder(s, order[len(order)-1]) + "?"
	}
	menu := pickOne(c.game.seatedControl(doSeating, "order", digits), "Next seat", seatChoices(s, left, 0))
	return reply(c.game.doc("Seat order", render.Say(question)), menu), nil
}

func (g *game) reseat(order []clue.Holder) error {
	if len(order) != len(g.setup().Players) {
		return errStale
	}
	g.Seating++
	if g.Clue != nil {
		return g.Clue.Reseat(order)
	}
	players := slices.Clone(g.Lobby.Players)
	for to, from := range order {
		g.Lobby.Players[to] = players[from]
	}
	return nil
}
