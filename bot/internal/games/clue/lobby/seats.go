package lobby

import (
	"cmp"
	"slices"
	"strings"

	"cluebot/bot/internal/games/clue/action"
	"cluebot/bot/internal/games/clue/menu"
	"cluebot/bot/internal/games/clue/scene"
	"cluebot/bot/internal/games/clue/state"
	"cluebot/bot/internal/games/clue/typed"
	"cluebot/bot/internal/games/roster"
	"cluebot/bot/internal/host"
	"cluebot/bot/internal/route"
	"cluebot/bot/internal/screen"
	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/render"
	"cluebot/internal/presentation/text"
)

var errNotASeat = text.Refuse("That is not a seat. Name a player.")

// Join gives the caller a guest's seat, or a new one.
func Join(c *state.Call, a action.SeatArgs) (chat.Reply, error) {
	seats := len(c.Game.Setup().Players)
	err := c.Change(func(g *state.Game) error {
		g.Host = cmp.Or(g.Host, c.User.ID)
		switch seat, err := seatWanted(c, g, a); {
		case err != nil:
			return err
		case seat == clue.Nobody:
			return addSeats(g, roster.Seat(g.Printer(), g.Setup().Players, c.User))
		default:
			return claim(g, seat, c.User)
		}
	})
	switch {
	case err != nil:
		return chat.Reply{}, err
	case c.Game.Lobby != nil:
		return inLobby(c, c.Say("You are seated as {name}.", render.Escape(c.Game.NameOf(c.User)))), nil
	case len(c.Game.Setup().Players) > seats && hasBegun(c.Game):
		announceNewSeat(c)
	}
	return state.Welcome(c, "You are seated")
}

// inLobby answers a press on the lobby. Where that is a reply, the answer replaces it, and so must show it again.
func inLobby(c *state.Call, line string) chat.Reply {
	if c.Muted {
		return panel(c, line)
	}
	return c.Notice(line)
}

// seatWanted gives Nobody for a new seat, and asks when it could be any of several.
func seatWanted(c *state.Call, g *state.Game, a action.SeatArgs) (clue.Holder, error) {
	s := g.Setup()
	if a.Seat != "" {
		return typed.Holder(c.Caller, s, a.Seat)
	}
	if seat := s.SeatOf(c.User.ID); seat != clue.Nobody {
		return seat, nil
	}
	if seat := typed.Guest(s, c.User.Name); seat != clue.Nobody || scene.Unclaimed(s) == 0 && !hasBegun(g) || a.Sure {
		return seat, nil
	}
	q := host.Ask(c.Say("Which seat is yours?"))
	for seat := range scene.Unclaimed(s).All() {
		q.Offer(s.HolderName(seat), route.Encode(action.SeatArgs{Seat: s.HolderName(seat)}))
	}
	if hasBegun(g) {
		q.Offer(c.Say("A new seat, with no cards"), route.Encode(route.Agreed))
	} else {
		q.Offer(c.Say("A new seat"), route.Encode(route.Agreed))
	}
	return 0, q
}

func hasBegun(g *state.Game) bool { return g.Clue != nil && len(g.Clue.PublicView().History) > 0 }

// claim moves a user to a guest's seat. Private logs belong to users, so none comes with it.
func claim(g *state.Game, seat clue.Holder, user chat.User) error {
	s := g.Setup()
	if !seat.IsSeat() {
		return errNotASeat
	}
	if owner := s.Players[seat].User; owner != "" && owner != user.ID {
		return text.Refuse("{name}'s seat is taken. Its owner, or the host, can free it with /clue leave.", s.HolderName(seat))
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
		g.Person(user.ID).Name = roster.Name(g.Printer(), user)
	}
	s.Players[seat].User = user.ID
	return nil
}

// addSeats deals the cards again until the first public entry. After that a newcomer holds none.
func addSeats(g *state.Game, players []clue.Player) error {
	if len(players) > clue.MaxSeats {
		return text.Refuse("The table is full at {n} seats.", clue.MaxSeats)
	}
	s := g.Setup()
	if s.Players = players; hasBegun(g) {
		s.Players[len(players)-1].HandSize = 0
		return s.Check()
	}
	state.ForgetSizes(s)
	if g.Lobby != nil {
		g.Lobby.Computers = min(g.Lobby.Computers, max(0, g.Plan().MaxSeats()-len(players))) // a person comes before a computer
		return s.CheckNames()
	}
	if edition, err := clue.FindEdition(s.Edition); err == nil && s.FaceDown == edition.Setup(players[:len(players)-1]).FaceDown && s.FaceUp == 0 {
		s.FaceDown = edition.Setup(players).FaceDown
	}
	return s.Check()
}

// Leave frees a seat.
func Leave(c *state.Call, a action.SeatArgs) (chat.Reply, error) {
	var name string
	var seat clue.Holder
	if picked := menu.Picked(c.Picked, c.Game.Setup().Seats()); picked != 0 {
		a.Seat = c.Game.Setup().HolderName(picked.First())
	}
	err := c.Change(func(g *state.Game) (err error) {
		if seat, err = seatToFree(c.Caller, g, a.Seat); err != nil {
			return err
		}
		if g.IsDealt() && !g.PeopleSeated().Has(seat) {
			return text.Refuse("A computer already plays that seat.")
		}
		name = c.Holder(g.Setup(), seat)
		hostLeaves := g.Setup().Players[seat].User == g.Host && !g.IsSolo()
		if g.Vacate(seat); hostLeaves {
			g.PassHost()
		}
		return nil
	})
	switch {
	case err != nil:
		return chat.Reply{}, err
	case c.Game.Lobby != nil:
		return inLobby(c, c.Say("{name} has left the table.", name)), nil
	case c.Game.IsDealt():
		takeover := func(s screen.Screen) chat.Reply {
			return s.Notice(s.Say("A computer takes over from {name}, with the same cards.", name))
		}
		c.Announce(takeover)
		c.Advance()
		return takeover(c.Screen), nil
	}
	ask := func(s screen.Screen) chat.Reply { return askFate(s, c.Game.Setup(), seat) }
	if len(c.Picked) == 0 { // whoever picked the seat is there to answer, but a leaver may have gone
		c.Announce(ask)
	}
	return ask(c.Screen), nil
}

func seatToFree(c host.Caller, g *state.Game, name string) (clue.Holder, error) {
	own := g.SeatOf(c.User.ID)
	if name == "" && own == clue.Nobody {
		return 0, text.Refuse("You have no seat in this game, so there is none to give up.")
	}
	switch seat, err := typed.Holder(c, g.Setup(), cmp.Or(name, typed.Me)); {
	case err != nil:
		return 0, err
	case !seat.IsSeat():
		return 0, errNotASeat
	case g.Clue != nil && !g.IsDealt() && scene.Unclaimed(g.Setup()).Has(seat):
		return seat, g.Admits(c.User.ID)
	case seat != own:
		return seat, host.Manager(c, g)
	}
	return own, nil
}

// Seating asks for the players one at a time.
func (h Handlers) Seating(c *state.Call, a action.SeatingArgs) (chat.Reply, error) {
	s := c.Game.Setup()
	var order []clue.Holder
	left, digits := s.Seats(), a.Order+strings.Join(c.Picked, "")
	for _, digit := range digits {
		seat := clue.Holder(digit - '0')
		if !left.Has(seat) {
			return chat.Reply{}, route.ErrStale
		}
		order, left = append(order, seat), left&^seat.Set()
	}
	if left.Len() <= 1 {
		return h.reconfigure(c, func(g *state.Game) error { return reseat(g, slices.AppendSeq(order, left.All())) })
	}
	question := c.Line("Who plays first?")
	if len(order) > 0 {
		question = c.Line("Who plays after {who}?", c.Holder(s, order[len(order)-1]))
	}
	next := screen.PickOne(action.Seating.WithSeats(c, action.SeatingArgs{Order: digits}), c.Say("Next seat"), menu.Seats(s, left, 0))
	return c.Reply(c.Doc(c.Say("Seat order"), question), next), nil
}

func reseat(g *state.Game, order []clue.Holder) error {
	if len(order) != len(g.Setup().Players) {
		return route.ErrStale
	}
	if g.Seating++; g.Clue != nil {
		return g.Reseat(order)
	}
	players := slices.Clone(g.Lobby.Players)
	for to, from := range order {
		g.Lobby.Players[to] = players[from]
	}
	return nil
}
