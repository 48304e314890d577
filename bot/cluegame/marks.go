package cluegame

import (
	"slices"

	"cluebot/bot/cluegame/stored"
	"cluebot/clue"
	"cluebot/internal/ident"
)

// Mark pencils a sign into some cells of a user's sheet. With no sign, it rubs them out.
func (g *Game) Mark(user ident.User, mark stored.Pencilled) {
	g.Person(user)
	marks := g.Marks[user]
	for i, old := range marks {
		switch {
		case old.Holder != mark.Holder:
		case old.Sign == mark.Sign:
			mark.Cards, marks[i].Cards = mark.Cards|old.Cards, 0
		default:
			marks[i].Cards &^= mark.Cards
		}
	}
	if g.Marks == nil {
		g.Marks = map[ident.User][]stored.Pencilled{}
	}
	g.Marks[user] = slices.DeleteFunc(append(marks, mark), func(m stored.Pencilled) bool {
		return m.Cards == 0 || m.Sign == ""
	})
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
