package cluegame

import (
	"slices"
	"strings"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/view"
	"cluebot/bot/engine"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/internal/ident"
)

var errNotASeat = i18n.Refuse("That is not a seat. Name a player.")

func hasBegun(g *Game) bool { return g.Clue != nil && len(g.Clue.PublicView().History) > 0 }

func checkFree(s *clue.Setup, seat clue.Holder, user ident.User) error {
	if !s.Seats().Has(seat) {
		return errNotASeat
	}
	owner := s.Players[seat].User
	if owner != "" && owner != user {
		return i18n.Refuse("{name}'s seat is taken. Its owner, or the host, can free it with /clue leave.",
			s.HolderName(seat))
	}
	return nil
}

// claim moves a user to a guest's seat. Private logs belong to users, so none comes with it.
func claim(g *Game, seat clue.Holder, user chat.User) error {
	s := g.Setup()
	if err := checkFree(s, seat, user.ID); err != nil {
		return err
	}
	if old := s.SeatOf(user.ID); old != clue.Nobody {
		s.Players[old].User = ""
		if name := s.Players[old].Name; !strings.EqualFold(name, user.Name) {
			g.Disown(name) // the seat was taken by mistake
		}
	}
	if name := s.Players[seat].Name; strings.EqualFold(name, user.Name) {
		g.Disown(name)
	} else if s.Players[seat].User == "" {
		g.Person(user.ID).Name = engine.NameOf(g.Printer(), user)
	}
	s.Players[seat].User = user.ID
	return nil
}

// addSeats deals the cards again until the first public entry. After that a newcomer holds none.
func addSeats(g *Game, players []clue.Player) error {
	if len(players) > clue.MaxSeats {
		return i18n.Wait.Refuse("The table is full at {n} seats.", clue.MaxSeats)
	}
	s := g.Setup()
	s.Players = players
	if hasBegun(g) {
		s.Players[len(players)-1].HandSize = 0
		return s.Check()
	}
	forgetSizes(s)
	if g.Lobby != nil {
		// a person comes before a computer
		g.Lobby.Computers = min(g.Lobby.Computers, max(0, g.Plan().MaxSeats()-len(players)))
		return s.CheckNames()
	}
	if edition, err := clue.FindEdition(s.Edition); err == nil &&
		s.FaceDown == edition.Setup(players[:len(players)-1]).FaceDown && s.FaceUp == 0 {
		s.FaceDown = edition.Setup(players).FaceDown
	}
	return s.Check()
}

// Seating asks for the players one at a time.
func (h lobbies) Seating(c *Call, a action.SeatingArgs) (chat.Reply, error) {
	s := c.Game.Setup()
	var order []clue.Holder
	left, digits := s.Seats(), a.Order+strings.Join(c.Picked, "")
	for _, digit := range digits {
		seat := clue.Holder(digit - '0')
		if !left.Has(seat) {
			return chat.Reply{}, ui.ErrStale
		}
		order, left = append(order, seat), left&^seat.Set()
	}
	if left.Len() <= 1 {
		return h.reconfigure(c, func(g *Game) error { return reseat(g, slices.AppendSeq(order, left.All())) })
	}
	question := c.Line("Who plays first?")
	if len(order) > 0 {
		question = c.Line("Who plays after {who}?", wordsFor(c).Holder(s, order[len(order)-1]))
	}
	next := ui.PickOne(action.Seating.WithSeats(c, action.SeatingArgs{Order: digits}),
		c.Label("Next seat"), view.SeatChoices(s, left, 0))
	return c.Reply(c.Doc(c.Say("Seat order"), question), next), nil
}

func reseat(g *Game, order []clue.Holder) error {
	if len(order) != len(g.Setup().Players) {
		return ui.ErrStale
	}
	g.Seating++
	if g.Clue != nil {
		return g.Reseat(order)
	}
	players := slices.Clone(g.Lobby.Players)
	for to, from := range order {
		g.Lobby.Players[to] = players[from]
	}
	return nil
}

// Reseat puts the seats of a game in play in a new order. Marks follow their players.
func (g *Game) Reseat(order []clue.Holder) error {
	for _, marks := range g.Marks {
		for i, m := range marks {
			if m.Holder.IsSeat() {
				marks[i].Holder = clue.Holder(slices.Index(order, m.Holder))
			}
		}
	}
	return g.Clue.Reseat(order)
}
