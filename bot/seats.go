package bot

import (
	"slices"
	"strings"

	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/render"
)

// guestNamed finds an unclaimed seat by its exact name, or gives Nobody.
func guestNamed(s *clue.Setup, name string) clue.Holder {
	for seat, player := range s.Players {
		if player.User == "" && strings.EqualFold(player.Name, clue.TidyName(name)) {
			return clue.Holder(seat)
		}
	}
	return clue.Nobody
}

func (c *call) join() (chat.Reply, error) {
	err := c.change(func(g *game) error {
		seat, err := c.seatWanted(g)
		if err != nil {
			return err
		}
		if seat == clue.Nobody {
			return g.addSeats(seated(g.setup().Players, c.User))
		}
		return c.claim(g, seat)
	})
	if err != nil {
		return chat.Reply{}, err
	}
	name := c.game.setup().HolderName(c.seat(c.game))
	if c.game.Lobby != nil {
		return c.say("You are seated as " + render.Escape(name) + "."), nil
	}
	return c.welcome("You are seated"), nil
}

// seatWanted gives Nobody for a new seat, and asks when it could be any of several.
func (c *call) seatWanted(g *game) (clue.Holder, error) {
	s := g.setup()
	if c.given("seat") {
		return c.holder(s, c.Options["seat"])
	}
	if seat := c.seat(g); seat != clue.Nobody {
		return seat, nil
	}
	if seat := guestNamed(s, c.User.Name); seat != clue.Nobody {
		return seat, nil
	}
	open := &openQuestion{text: "Which seat is yours?"}
	for _, player := range s.Players {
		if player.User == "" {
			open.offer(player.Name, chat.Options{"seat": player.Name})
		}
	}
	if len(open.answers) == 0 || c.isTrue("sure") {
		return clue.Nobody, nil
	}
	if g.Lobby != nil || len(g.Clue.PublicView().History) == 0 {
		open.offer("A new seat", c.with("sure", "true"))
	}
	return 0, open
}

// claim moves the caller to a guest's seat. Private logs belong to users, so none comes with it.
func (c *call) claim(g *game, seat clue.Holder) error {
	s := g.setup()
	if !seat.IsSeat() {
		return refuse("That is not a seat. Name a player.")
	}
	if owner := s.Players[seat].User; owner != "" && owner != c.User.ID {
		return refuse("%s's seat is taken. Its owner, or the host, can free it with /clue leave.", s.HolderName(seat))
	}
	if old := s.SeatOf(c.User.ID); old != clue.Nobody {
		s.Players[old].User = ""
		if name := s.Players[old].Name; !strings.EqualFold(name, c.User.Name) {
			g.disown(name) // the seat was taken by mistake
		}
	}
	if name := s.Players[seat].Name; strings.EqualFold(name, c.User.Name) {
		g.disown(name)
	}
	s.Players[seat].User = c.User.ID
	return nil
}

// addSeats extends the table, which is possible until the first public entry.
func (g *game) addSeats(players []clue.Player) error {
	if len(players) > clue.MaxSeats {
		return refuse("The table is full at %d seats.", clue.MaxSeats)
	}
	s := g.setup()
	s.Players = players
	forgetSizes(s)
	if g.Lobby != nil {
		g.Lobby.Computers = min(g.Lobby.Computers, clue.MaxSeats-len(players)) // a person comes before a computer
		return s.CheckNames()
	}
	if len(g.Clue.PublicView().History) > 0 {
		return refuse("Every seat is taken, and play has begun. The host can free a seat with /clue leave.")
	}
	if edition, err := clue.FindEdition(s.Edition); err == nil && s.FaceDown == edition.Setup(players[:len(players)-1]).FaceDown && s.FaceUp == 0 {
		s.FaceDown = edition.Setup(players).FaceDown
	}
	return s.Check()
}

func (c *call) leave() (chat.Reply, error) {
	var name string
	err := c.change(func(g *game) error {
		seat, err := c.seatToFree(g)
		if err != nil {
			return err
		}
		name = render.Holder(g.setup(), seat)
		switch {
		case g.Lobby != nil:
			g.removeSeat(seat)
		case g.isDealt() && !g.people().Has(seat):
			return refuse("A computer already plays that seat.")
		default:
			c.vacate(g, seat)
		}
		return nil
	})
	switch {
	case err != nil:
		return chat.Reply{}, err
	case c.game.Lobby != nil:
		return c.say(name + " has left the table."), nil
	case c.game.isDealt():
		text := "A computer takes over from " + name + ", with the same cards."
		c.announce(c.game, text)
		c.letComputersMove()
		return c.say(text), nil
	}
	return c.say(name + "'s seat is now a guest's, with the same cards. Private entries stay with whoever made them."), nil
}

// vacate leaves a seat to a guest or, in a dealt game, to a computer.
func (b *Bot) vacate(g *game, seat clue.Holder) {
	g.Clue.Players[seat].User = ""
	if g.isDealt() && !g.isOver() && (g.computerAwaited() != 0 || g.people().Len() == 1) {
		b.setTimer(g)
	}
}

func (c *call) seatToFree(g *game) (clue.Holder, error) {
	if !c.given("seat") {
		if c.seat(g) == clue.Nobody {
			return 0, refuse("You have no seat in this game, so there is none to give up.")
		}
		return c.seat(g), nil
	}
	seat, err := c.holder(g.setup(), c.Options["seat"])
	switch {
	case err != nil:
		return 0, err
	case !seat.IsSeat():
		return 0, refuse("That is not a seat. Name a player.")
	case seat != c.seat(g):
		return seat, c.allowed(g, needsHost)
	}
	return seat, nil
}

// forgetSizes follows a change to the table, after which counted hands no longer add up.
func forgetSizes(s *clue.Setup) {
	for seat := range s.Players {
		s.Players[seat].HandSize = clue.UnknownSize
	}
}

func (g *game) removeSeat(seat clue.Holder) {
	g.Lobby.Players = slices.Delete(g.Lobby.Players, int(seat), int(seat)+1)
	forgetSizes(g.setup())
	g.Seating++
}
