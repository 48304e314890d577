package cluegame

import (
	"slices"

	"cluebot/bot/chat"
	"cluebot/bot/engine"
	"cluebot/clue"
	"cluebot/internal/ident"
)

// Quit frees a seat at its player's wish. If they have played, they have lost.
func (g *Game) Quit(seat clue.Holder) {
	isTurnOfSeat := func(e clue.Entry) bool { return e.IsTurn() && e.Holder == seat }
	if g.Clue != nil && slices.ContainsFunc(g.Clue.PublicView().Entries, isTurnOfSeat) {
		g.keepLoss(seat)
	}
	g.Vacate(seat)
}

// Remove frees a seat at someone else's wish. Its player has lost only if they had accused wrongly.
func (g *Game) Remove(seat clue.Holder) {
	if g.Clue != nil && g.Clue.PublicView().Eliminated().Has(seat) {
		g.keepLoss(seat)
	}
	g.Removed = append(g.Removed, engine.FingerprintOf(g.Setup().Players[seat].User))
	g.Vacate(seat)
}

func (g *Game) keepLoss(seat clue.Holder) {
	player := g.Clue.Players[seat]
	quitter := engine.Seat{Name: player.Name, User: player.User}
	if g.TakesPart(player.User) && !slices.Contains(g.Quitters, quitter) {
		g.Quitters = append(g.Quitters, quitter)
	}
}

// WasRemoved reports whether someone took a user's seat away, and they have not been let in since.
func (g *Game) WasRemoved(user ident.User) bool {
	return slices.Contains(g.Removed, engine.FingerprintOf(user))
}

// AnswerKnock closes a user's request to join.
func (g *Game) AnswerKnock(user ident.User) {
	for i, k := range g.Knocks {
		if k.User == user {
			g.Knocks[i] = Knock{From: k.From, At: k.At}
		}
	}
}

// Vacate removes a seat from the lobby. After that it leaves it to a guest or, in a dealt game, to a computer.
func (g *Game) Vacate(seat clue.Holder) {
	user := g.Setup().Players[seat].User
	if g.Dealt != nil {
		g.Dealt.Unpick(user)
	}
	if g.Lobby == nil {
		g.Clue.Players[seat].User = ""
		g.mode().vacated(seat, user)
		return
	}
	g.Lobby.Players = slices.Delete(g.Lobby.Players, int(seat), int(seat)+1)
	forgetSizes(g.Setup())
	g.Seating++
}

// forgetSizes follows a change of seats or box, after which counted hands no longer add up.
func forgetSizes(s *clue.Setup) {
	for seat := range s.Players {
		s.Players[seat].HandSize = clue.UnknownSize
	}
}

// OtherUsers have written to the log, or asked to join.
func (g *Game) OtherUsers() []ident.User {
	users := []ident.User{g.Scribe}
	for _, r := range g.Repairs {
		users = append(users, r.User)
	}
	for _, k := range g.Knocks {
		users = append(users, k.User)
	}
	return users
}

// Forget always leaves the game fit to go on.
func (g *Game) Forget(user ident.User, names []string) bool {
	s := g.Setup()
	delete(g.Marks, user)
	if g.Clue != nil {
		g.Clue.Forget(user)
	}
	if seat := s.SeatOf(user); seat != clue.Nobody {
		g.Vacate(seat)
	}
	for seat, player := range s.Players {
		if slices.Contains(names, player.Name) && (g.Lobby == nil || player.User == "") {
			s.Players[seat].Name = engine.SeatUser(g.Printer(), slices.Clone(s.Players),
				chat.User{Name: g.FormerName()})[len(s.Players)].Name
		}
	}
	for i, r := range g.Repairs {
		if r.User == user {
			g.Repairs[i].User, g.Repairs[i].Name = "", g.FormerName()
		} else if slices.Contains(names, r.Name) {
			g.Repairs[i].Name = g.FormerName() // whoever took over the seat went by its name
		}
	}
	g.AnswerKnock(user)
	g.Quitters = slices.DeleteFunc(g.Quitters, func(q engine.Seat) bool { return q.User == user })
	if g.Scribe == user {
		g.Scribe = ""
	}
	if g.Dealt != nil && g.Dealt.Mover == user {
		g.Dealt.Mover = ""
	}
	return true
}
