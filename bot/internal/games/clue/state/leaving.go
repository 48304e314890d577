package state

import (
	"slices"

	"cluebot/bot/internal/games/roster"
	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
)

// Vacate removes a seat from the lobby. After that it leaves it to a guest or, in a dealt game, to a computer.
func (g *Game) Vacate(seat clue.Holder) {
	if g.Dealt != nil {
		g.Dealt.Unpick(g.Setup().Players[seat].User)
	}
	if g.Lobby == nil {
		g.Clue.Players[seat].User = ""
		g.mode().vacated()
		return
	}
	g.Lobby.Players = slices.Delete(g.Lobby.Players, int(seat), int(seat)+1)
	ForgetSizes(g.Setup())
	g.Seating++
}

// ForgetSizes follows a change of seats or box, after which counted hands no longer add up.
func ForgetSizes(s *clue.Setup) {
	for seat := range s.Players {
		s.Players[seat].HandSize = clue.UnknownSize
	}
}

// OtherUsers have written to the log.
func (g *Game) OtherUsers() []chat.UserID {
	users := []chat.UserID{g.Scribe}
	for _, r := range g.Repairs {
		users = append(users, r.User)
	}
	return users
}

// Forget always leaves the game fit to go on.
func (g *Game) Forget(user chat.UserID, names []string) bool {
	s := g.Setup()
	if delete(g.Marks, user); g.Clue != nil {
		g.Clue.Forget(user)
	}
	if seat := s.SeatOf(user); seat != clue.Nobody {
		g.Vacate(seat)
	}
	for seat, player := range s.Players {
		if slices.Contains(names, player.Name) && (g.Lobby == nil || player.User == "") {
			s.Players[seat].Name = roster.Seat(g.Printer(), slices.Clone(s.Players), chat.User{Name: g.FormerName()})[len(s.Players)].Name
		}
	}
	for i, r := range g.Repairs {
		if r.User == user {
			g.Repairs[i].User, g.Repairs[i].Name = "", g.FormerName()
		} else if slices.Contains(names, r.Name) {
			g.Repairs[i].Name = g.FormerName() // whoever took over the seat went by its name
		}
	}
	if g.Scribe == user {
		g.Scribe = ""
	}
	if g.Dealt != nil && g.Dealt.Mover == user {
		g.Dealt.Mover = ""
	}
	return true
}
