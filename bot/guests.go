package bot

import (
	"slices"
	"strings"

	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/render"
)

// pieceColours name guests without typing.
var pieceColours = []string{"Red", "Yellow", "White", "Green", "Blue", "Purple", "Orange", "Pink", "Grey", "Brown"}

// guests seats and unseats people who are at the table and not on Discord.
func (c *call) guests() (chat.Reply, error) {
	var err error
	switch {
	case c.isTrue("add"):
		err = c.change(func(g *game) error { return g.addGuests(c.Values) })
	case c.isTrue("remove"):
		err = c.change(func(g *game) error {
			seat := picked(c.Values, guestSeats(g.setup()))
			if seat == 0 {
				return errStale
			}
			g.removeSeat(seat.First())
			return nil
		})
	}
	return c.guestPanel(), err
}

func guestSeats(s *clue.Setup) (seats clue.HolderSet) {
	for seat := range s.Seats().All() {
		if s.Players[seat].User == "" {
			seats |= seat.Set()
		}
	}
	return seats
}

func (g *game) addGuests(names []string) error {
	if g.Dealt != nil {
		return refuse("A dealt game has no guests. Fill seats with Computers.")
	}
	players := g.Lobby.Players
	for _, name := range names {
		players = append(players, clue.Player{Name: name})
	}
	return g.addSeats(players)
}

func (c *call) guestPanel() chat.Reply {
	g, s := c.game, c.game.setup()
	var colours []chat.Choice
	for _, colour := range pieceColours {
		if !slices.ContainsFunc(s.Players, func(p clue.Player) bool { return strings.EqualFold(p.Name, colour) }) {
			colours = append(colours, chat.Choice{Label: colour, Value: colour})
		}
	}
	var rows []chat.Row
	if room := clue.MaxSeats - len(s.Players); room > 0 {
		rows = append(rows, pickSome(g.control(doGuests, "add", "true"), "Add guests by the colour of their piece", colours, 1, room))
	}
	if guests := guestSeats(s); guests != 0 {
		rows = append(rows, pickOne(g.seatedControl(doGuests, "remove", "true"), "Remove a guest", seatChoices(s, guests, 0)))
	}
	rows = append(rows, buttonRows(button("Type names", g.control(doGuestNames)))...)
	doc := g.doc("Guests", render.Say("A guest plays at the table without the bot, and can claim the seat later with /clue join."))
	return reply(doc, append(rows, g.lobbyButtons()...)...)
}

func (c *call) guestNames() (chat.Reply, error) {
	if c.Kind != chat.Submit {
		field := chat.Field{Name: "names", Label: "Their names, with commas between", Required: true}
		return chat.Reply{Form: &chat.Form{ID: c.game.control(doGuestNames), Title: "Add guests", Fields: []chat.Field{field}}}, nil
	}
	err := c.change(func(g *game) error { return g.addGuests(splitNames(c.Options["names"])) })
	return c.guestPanel(), err
}
