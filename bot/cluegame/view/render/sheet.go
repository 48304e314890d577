package render

import (
	"cluebot/clue"
	"cluebot/solver"
)

// SheetTable is the table as paper would have it: hands, shown cards, passes and notes, and
// nothing concluded from them. Where notes contradict, a tick beats a cross, and a later tick an earlier.
func SheetTable(v clue.View) *solver.Table {
	t := &solver.Table{Consistent: true}
	for card := range v.Deck.Cards().All() {
		// Nobody stays possible until a card is ticked, so that a row of crosses does not tick it.
		t.Possible[card] = v.Holders()&^clue.FaceUp.Set() | clue.Nobody.Set()
	}
	cross := func(holder clue.Holder, cards clue.CardSet) {
		for card := range cards.All() {
			t.Possible[card] &^= holder.Set()
		}
	}
	tick := func(holder clue.Holder, cards clue.CardSet) {
		for card := range cards.All() {
			t.Possible[card] = holder.Set()
		}
	}
	for _, e := range v.Entries {
		lacking := e.Passes
		switch e.Kind {
		case clue.Hand:
			cross(e.Holder, v.Deck.Cards()&^e.Cards)
		case clue.Lacks:
			lacking = e.Subjects()
		}
		for seat := range lacking.All() {
			cross(seat, e.Cards)
		}
	}
	for _, e := range v.Entries {
		if e.Kind == clue.Hand || e.Kind == clue.Has || e.Kind == clue.Shown {
			tick(e.Holder, e.Cards)
		}
	}
	tick(clue.FaceUp, v.FaceUp)
	return t
}
