package conflict

import (
	"slices"

	"cluebot/clue"
)

// eyesOverPass is how much likelier it is, at the least, that a player overlooked
// a card than that the viewer is wrong about seeing them show it.
const eyesOverPass = 1.5

// trustEyes lifts the retraction of a pass that a seen card belies above every correction that doubts that card.
func trustEyes(v clue.View, list []Correction) {
	for i, c := range list {
		passer := c.retracted(v)
		for _, card := range v.Entries {
			if card.Kind != clue.Shown || !passer.Has(card.Holder) || card.Cards&c.Event.Cards == 0 {
				continue
			}
			for _, other := range list {
				if other.doubts(card) {
					list[i].Likelihood = max(list[i].Likelihood, eyesOverPass*other.Likelihood)
				}
			}
		}
	}
}

// retracted returns the passes that a correction takes back, if it changes nothing else.
func (c Correction) retracted(v clue.View) clue.HolderSet {
	old, _ := v.Entry(c.Entry)
	if c.Void || c.Event.Cards != old.Cards || c.Event.Shows != old.Shows {
		return 0
	}
	return old.Passes &^ c.Event.Passes
}

// doubts reports whether a correction changes or sets aside a shown card.
func (c Correction) doubts(card clue.Entry) bool {
	if c.Entry != card.After {
		return c.Entry == card.ID
	}
	return !slices.ContainsFunc(c.Shown, func(kept clue.Entry) bool { return kept.Event == card.Event })
}
