package render

import (
	"cmp"
	"slices"

	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/solver"
)

// Lists tells what Marks shows in plain sentences, for a screen reader: what each holder has,
// and lacks of the cards not yet placed. If withOdds is set, the chances of each
// such card take the place of what is lacked. It is nil if there is nothing to tell.
func (w Words) Lists(v clue.View, t *solver.Table, withOdds bool) []ui.Section {
	s, unplaced := &v.Setup, v.Deck.Cards()&^placed(v, t)
	var lines []string
	for _, h := range envelopeFirst(withCards(v)) {
		var has, lacks string
		who, held, lacked := w.Subject(s, h), t.Held(h), unplaced&^t.May(h)
		if held != 0 {
			has = w.has(who, h, allCards(s, held)) + "."
		}
		switch {
		case withOdds || lacked == 0:
		case held != 0 && lacked == unplaced:
			has = w.Say("{fact}, and nothing else.", w.has(who, h, allCards(s, held)))
		default:
			lacks = w.lacks(who, h, Cards(s, lacked)) + "."
		}
		lines = append(lines, sentences(has, lacks))
	}
	lines = append(lines, w.faceUp(v, t))
	if withOdds {
		for c := range unplaced.All() {
			lines = append(lines, w.Say("{card}: {chances}.", Cards(s, c.Set()), w.And(w.chances(s, t, c))))
		}
	}
	lines = slices.DeleteFunc(append(lines, w.unsettled(t)), func(line string) bool { return line == "" })
	if len(lines) == 0 {
		return nil
	}
	return []ui.Section{ui.Say(lines...)}
}

// chances lists where a card may be, likeliest first.
func (w Words) chances(s *clue.Setup, t *solver.Table, c clue.Card) (chances []string) {
	likeliest := func(a, b clue.Holder) int { return cmp.Compare(float32(t.Odds[c][b]), float32(t.Odds[c][a])) }
	for _, h := range slices.SortedStableFunc(t.Possible[c].All(), likeliest) {
		if t.Unsettled[c].Has(h) {
			chances = append(chances, w.Say("perhaps {who}", w.Holder(s, h)))
		} else {
			chances = append(chances, w.Say("{chance} with {who}", w.Percent(t.Odds[c][h]), w.Holder(s, h)))
		}
	}
	return chances
}

// placed returns the cards whose holder is proved.
func placed(v clue.View, t *solver.Table) (cards clue.CardSet) {
	for h := range v.Holders().All() {
		cards |= t.Held(h)
	}
	return cards
}

func envelopeFirst(holders clue.HolderSet) []clue.Holder {
	return slices.AppendSeq([]clue.Holder{clue.Envelope}, (holders &^ clue.Envelope.Set()).All())
}
