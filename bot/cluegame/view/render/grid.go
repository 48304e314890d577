package render

import (
	"fmt"
	"slices"
	"strings"

	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/solver"
)

// A phone 360 px wide shows 26 columns of a code block in an embed before it wraps.
const (
	gridWidth    = 26
	cellWidth    = 3
	minNameWidth = 5
	maxNameWidth = 13
	maxColumns   = (gridWidth - minNameWidth) / cellWidth
)

// Marks is the table of cards by holders, with what is proved and no odds.
func (w Words) Marks(v clue.View, t *solver.Table) []ui.Section { return w.marks(v, t, v.Deck.Cards()) }

// Known is Marks for only the cards of which something is known, and nil if there are none.
func (w Words) Known(v clue.View, t *solver.Table) []ui.Section {
	var rows clue.CardSet
	for h := range withCards(v).All() {
		rows |= v.Deck.Cards() &^ t.May(h)
	}
	if rows&^t.Held(clue.FaceUp) == 0 {
		return nil
	}
	return w.marks(v, t, rows)
}

// withCards returns the holders that the setup allows a hidden card.
func withCards(v clue.View) (holders clue.HolderSet) {
	for h := range (v.Holders() &^ clue.FaceUp.Set()).All() {
		if _, most := v.Size(h); most > 0 {
			holders |= h.Set()
		}
	}
	return holders
}

func (w Words) marks(v clue.View, t *solver.Table, rows clue.CardSet) []ui.Section {
	return w.grid(v, t, rows, "`{yes}` has it, `·` does not.", func(clue.Card, clue.Holder) string { return "?" })
}

// Odds is the table of cards by holders, in percent.
func (w Words) Odds(v clue.View, t *solver.Table) []ui.Section {
	return w.grid(v, t, v.Deck.Cards(), "Chances in percent. `{yes}` has it, `·` does not.",
		func(c clue.Card, h clue.Holder) string {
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

// grid draws one table, or two where the holders are too many for a phone, and then
// the key. Face-up cards have no column, so the key names them in place of a row.
func (w Words) grid(
	v clue.View, t *solver.Table, rows clue.CardSet, legend i18n.Sentence, open func(clue.Card, clue.Holder) string,
) []ui.Section {
	holders := slices.Collect((v.Holders() &^ clue.FaceUp.Set()).All())
	tables := (len(holders) + maxColumns - 1) / maxColumns
	perTable := (len(holders) + tables - 1) / tables
	nameWidth := min(maxNameWidth, gridWidth-perTable*cellWidth)
	heads, yes := w.ColumnHeads(v.Players), w.Say("Y")
	rows &^= t.Held(clue.FaceUp)
	labels, cardKey := rowLabels(v.Deck, rows, nameWidth)

	var sections []ui.Section
	for part := range slices.Chunk(holders, perTable) {
		row := func(label string, cell func(clue.Holder) string) string {
			line := columns.FillRight(label, nameWidth)
			for _, h := range part {
				line += columns.FillLeft(cell(h), cellWidth)
			}
			return line
		}
		lines := []string{row("", func(h clue.Holder) string { return heads[h] })}
		for _, group := range v.Deck.Groups() {
			if group&rows != 0 && len(lines) > 1 {
				lines = append(lines, "")
			}
			for c := range (group & rows).All() {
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
		sections = append(sections, ui.Section{Lines: lines, Code: true})
	}
	names := strings.Join(append(w.headKey(v, holders, heads), cardKey...), ", ") + "."
	sections[len(sections)-1].Key = sentences(w.Say(legend, yes), names, w.faceUp(v, t), w.unsettled(t))
	return sections
}

// headKey names the holders whose heads do not speak for themselves.
func (w Words) headKey(v clue.View, holders []clue.Holder, heads [clue.MaxHolders]string) (key []string) {
	for _, h := range holders {
		if !h.IsSeat() || heads[h] != plainHead(v.Players[h].Name) {
			key = append(key, fmt.Sprintf("`%s` %s", heads[h], w.Holder(&v.Setup, h)))
		}
	}
	return key
}

func (w Words) faceUp(v clue.View, t *solver.Table) string {
	if cards := t.Held(clue.FaceUp); cards != 0 {
		return w.Say("Face up: {cards}.", Cards(&v.Setup, cards))
	}
	return ""
}

func (w Words) unsettled(t *solver.Table) string {
	if t.Unsettled == [clue.MaxCards]clue.HolderSet{} {
		return ""
	}
	return w.Say("The search ran out of time, so more may follow than is shown.")
}
