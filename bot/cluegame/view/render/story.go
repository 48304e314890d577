package render

import (
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/clue/mansion"
	"cluebot/internal/i18n"
)

// Outing narrates a pawn's latest move.
func (w Words) Outing(s *clue.Setup, b *mansion.Board, p mansion.Pawn) string {
	who, move := w.Subject(s, p.Seat), p.Last
	name := func(r mansion.Room) i18n.Nouns { return Cards(s, b.Rooms[r].Set()) }
	switch room, inside := move.To.Room(); {
	case move.Way == mansion.Waited:
		return w.Say("{who} did not move.", who)
	case move.Way == mansion.InPlace:
		return w.Say("Summoned to the {room}, {who} stayed to ask.", name(room), who)
	case move.Way == mansion.ByPassage:
		return w.Say("{who} took the secret passage to the {room}.", who, name(room))
	case inside:
		return w.Say("{who} rolled {n} and entered the {room}.", who, move.Dice.Sum(), name(room))
	}
	return w.Say("{who} rolled {n} and made for the {room}.", who, move.Dice.Sum(), name(move.Toward))
}

// Verdict says who did it, where and with what.
func (w Words) Verdict(s *clue.Setup, envelope clue.CardSet) string {
	who, where, what := envelope&s.Deck.Suspects(), envelope&s.Deck.Rooms(), envelope&s.Deck.Weapons()
	if what == 0 || who|where|what != envelope {
		return w.Say("The envelope is opened: **{cards}**.", Cards(s, envelope))
	}
	return w.Say("It was **{who}**, in the **{room}**, with the **{weapon}**.",
		Cards(s, who), Cards(s, where), Cards(s, what))
}

// Rolls lists the dice of a game, and says how they follow from its salt.
func (w Words) Rolls(rolls []mansion.Dice) ui.Section {
	faces := make([]byte, 0, 3*len(rolls))
	for _, dice := range rolls {
		faces = append(faces, ' ', '0'+dice[0], '0'+dice[1])
	}
	if len(rolls) == 0 {
		return ui.Section{}
	}
	return ui.Section{Heading: w.Say("Check the dice"), Lines: []string{
		w.Say("For roll N, take the SHA-256 of `SALT roll N`, and its first 8 hex digits modulo 36. " +
			"Written in base 6, that is each die less one."),
		string(faces[1:]),
	}}
}
