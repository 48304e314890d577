package render

import (
	"cmp"
	"slices"

	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/clue/mansion"
	"cluebot/internal/i18n"
)

var entrances = []i18n.Sentence{
	"{who} rolled {n} and crept into the {room}.",
	"{who} rolled {n} and slipped into the {room}.",
	"{who} rolled {n} and strode into the {room}.",
}

// Outing narrates a pawn's latest move.
func (w Words) Outing(s *clue.Setup, b *mansion.Board, p mansion.Pawn) string {
	who, move := w.subject(s, p.Seat), p.Last
	name := func(r mansion.Room) string { return Cards(s, b.Rooms[r].Set()) }
	switch room, inside := move.To.Room(); {
	case move.Way == mansion.Waited:
		return w.Say("{who} did not move.", who)
	case move.Way == mansion.InPlace:
		return w.Say("Summoned to the {room}, {who} stayed to ask.", name(room), who)
	case move.Way == mansion.ByPassage:
		return w.Say("{who} took the secret passage to the {room}.", who, name(room))
	case inside:
		return w.Say(entrances[move.Step%len(entrances)], who, move.Dice.Sum(), name(room))
	}
	return w.Say("{who} rolled {n} and made for the {room}.", who, move.Dice.Sum(), name(move.Toward))
}

// Story tells some entries with tell, and among them the moves made from a step of the game on.
// A move shares a line with the suggestion that it led to.
func (w Words) Story(
	s *clue.Setup, b *mansion.Board, since int, entries []clue.Entry, tell func(clue.Entry) string,
) (lines []string) {
	moved := slices.DeleteFunc(slices.Clone(b.Pawns[:]), func(p mansion.Pawn) bool {
		return p.Last.Way == "" || p.Last.Step < since
	})
	slices.SortFunc(moved, func(a, b mansion.Pawn) int { return cmp.Compare(a.Last.Step, b.Last.Step) })
	for _, e := range entries {
		line := tell(e)
		for ; len(moved) > 0 && moved[0].Last.After < e.ID; moved = moved[1:] {
			if story := w.Outing(s, b, moved[0]); e.Kind == clue.Suggestion && moved[0].Seat == e.Holder {
				line = numbered(e.ID, sentences(story, line[len(numbered(e.ID, "")):]))
			} else {
				lines = append(lines, story)
			}
		}
		lines = append(lines, line)
	}
	for _, p := range moved {
		lines = append(lines, w.Outing(s, b, p))
	}
	return lines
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
