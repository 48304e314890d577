package render

import (
	"fmt"
	"slices"
	"strings"

	"cluebot/clue"
	"cluebot/internal/presentation/text"
	"cluebot/solver"
)

// A phone shows about 30 columns of a code block before it wraps.
const (
	gridWidth    = 30
	cellWidth    = 3
	minNameWidth = 9
	maxNameWidth = 13
	maxColumns   = (gridWidth - minNameWidth) / cellWidth
)

// Marks is the table of cards by holders, with what is proved and no odds.
func (w Words) Marks(v clue.View, t *solver.Table) []Section {
	return w.grid(v, t, "`{yes}` has it, `·` does not, `?` open.", func(clue.Card, clue.Holder) string { return "?" })
}

// Odds is the table of cards by holders, in percent.
func (w Words) Odds(v clue.View, t *solver.Table) []Section {
	return w.grid(v, t, "Chances in percent. `{yes}` certain, `·` impossible.", func(c clue.Card, h clue.Holder) string {
		if t.Unsettled[c].Has(h) {
			return "?"
		}
		return Cell(t.Odds[c][h])
	})
}

// Cell writes an uncertain probability in two characters.
func Cell(p float64) string {
	if p < 0.01 {
		return "<1"
	}
	return fmt.Sprintf("%.0f", 100*min(p, 0.99))
}

// grid draws one table, or two where the holders are too many for a phone.
func (w Words) grid(v clue.View, t *solver.Table, legend text.Sentence, open func(clue.Card, clue.Holder) string) []Section {
	holders := slices.Collect((v.Holders() &^ clue.FaceUp.Set()).All())
	tables := (len(holders) + maxColumns - 1) / maxColumns
	perTable := (len(holders) + tables - 1) / tables
	nameWidth := min(maxNameWidth, gridWidth-perTable*cellWidth)
	heads, yes := w.columnHeads(&v.Setup), w.Say("Y")
	labels, cardKey := rowLabels(v.Deck, nameWidth)

	var sections []Section
	for part := range slices.Chunk(holders, perTable) {
		row := func(label string, cell func(clue.Holder) string) string {
			line := columns.FillRight(label, nameWidth)
			for _, h := range part {
				line += columns.FillLeft(cell(h), cellWidth)
			}
			return line
		}
		var lines []string
		for _, group := range v.Deck.Groups() {
			lines = append(lines, "", row("", func(h clue.Holder) string { return heads[h] }))
			for c := range group.All() {
				lines = append(lines, row(labels[c], func(h clue.Holder) string {
					switch {
					case t.Possible[c] == h.Set():
						return yes
					case t.Possible[c].Has(h):
						return open(c, h)
					}
					return "·"
				}))
			}
		}
		sections = append(sections, Section{Lines: lines[1:], Code: true})
	}
	return append(sections, w.gridKey(v, t, w.Say(legend, yes), holders, heads, cardKey))
}

func (w Words) gridKey(v clue.View, t *solver.Table, legend string, holders []clue.Holder, heads [clue.MaxHolders]string, cardKey []string) Section {
	var who []string
	for _, h := range holders {
		if heads[h] != v.HolderName(h) {
			who = append(who, fmt.Sprintf("`%s` %s", heads[h], w.Holder(&v.Setup, h)))
		}
	}
	key := Say(legend + " " + strings.Join(who, ", ") + ".")
	if v.FaceUp != 0 {
		key.Lines = append(key.Lines, w.Say("Face up: {cards}.", Cards(&v.Setup, v.FaceUp)))
	}
	if len(cardKey) > 0 {
		key.Lines = append(key.Lines, strings.Join(cardKey, ", "))
	}
	if t.Unsettled != [clue.MaxCards]clue.HolderSet{} {
		key.Lines = append(key.Lines, w.Say("The search ran out of time on some cells, which stay `?`."))
	}
	return key
}
