package render

import (
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/solver"
)

// A Sign is what a player pencils into a cell. Nothing reasons from it.
type Sign string

// The signs, as a grid shows them.
const (
	Tick  Sign = "+"
	Cross Sign = "x"
	Hunch Sign = "!"
)

// A Pencilled row is the cards that have one sign in one holder's column.
type Pencilled struct {
	Holder clue.Holder  `json:"holder"`
	Sign   Sign         `json:"sign"`
	Cards  clue.CardSet `json:"cards"`
}

// PencilGrid is [Words.Marks] with a player's own signs in the cells that are still open.
func (w Words) PencilGrid(v clue.View, t *solver.Table, marks []Pencilled) []ui.Section {
	sections := w.grid(v, t, v.Deck.Cards(), "`{yes}` has it, `·` does not.", func(c clue.Card, h clue.Holder) string {
		for _, m := range marks {
			if m.Holder == h && m.Cards.Has(c) {
				return string(m.Sign)
			}
		}
		return "?"
	})
	if len(marks) > 0 {
		key := &sections[len(sections)-1]
		key.Lines = append(key.Lines, w.Say("Your own marks: `+` has it, `x` does not, `!` perhaps."))
	}
	return sections
}

var signSentences = map[Sign]i18n.Sentence{
	Tick:  "You marked that {who} has {cards}.",
	Cross: "You marked that {who} does not have {cards}.",
	Hunch: "You marked that {who} may have {cards}.",
}

// PencilList tells the same signs in sentences.
func (w Words) PencilList(v clue.View, t *solver.Table, marks []Pencilled) (list ui.Section) {
	for _, m := range marks {
		if open := m.Cards & t.May(m.Holder) &^ t.Held(m.Holder); open != 0 {
			list.Lines = append(list.Lines,
				w.Say(signSentences[m.Sign], w.Holder(&v.Setup, m.Holder), Cards(&v.Setup, open)))
		}
	}
	return list
}
