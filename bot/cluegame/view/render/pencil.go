package render

import (
	"cmp"

	"cluebot/bot/cluegame/stored"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/solver"
)

// PencilGrid is [Words.Marks] with a player's own signs in the cells that are still open.
func (w Words) PencilGrid(v clue.View, t *solver.Table, marks []stored.Pencilled) []ui.Section {
	sections := w.grid(v, t, v.Deck.Cards(), "`{yes}` has it, `·` does not.", func(c clue.Card, h clue.Holder) string {
		return string(cmp.Or(stored.SignAt(marks, h, c), "?"))
	})
	if len(marks) > 0 {
		sections[len(sections)-1].Key += " " + w.Say("Your own marks: `+` has it, `x` does not, `!` perhaps.")
	}
	return sections
}

var signSentences = map[stored.Sign]i18n.Sentence{
	stored.Tick:  "You marked that {who} has {cards}.",
	stored.Cross: "You marked that {who} does not have {cards}.",
	stored.Hunch: "You marked that {who} may have {cards}.",
}

// PencilList tells the same signs in sentences.
func (w Words) PencilList(v clue.View, t *solver.Table, marks []stored.Pencilled) (list ui.Section) {
	for _, m := range marks {
		if open := m.Cards & t.May(m.Holder) &^ t.Held(m.Holder); open != 0 {
			list.Lines = append(list.Lines,
				w.Say(signSentences[m.Sign], w.Holder(&v.Setup, m.Holder), Cards(&v.Setup, open)))
		}
	}
	return list
}
