package solver

import "cluebot/clue"

// A Table says where each card may be, and how likely that is.
type Table struct {
	// Consistent is false when no deal fits. The other fields are then zero.
	Consistent bool
	// Sampled is true when the odds are estimates.
	Sampled bool
	// Deals counts the deals that fit or, if Sampled, that were drawn.
	Deals float64
	// Margin is the widest 95% half-width of any estimate, from 0 to 1.
	Margin float64
	// Possible is the holders that are not proved to lack each card.
	Possible [clue.MaxCards]clue.HolderSet
	// Unsettled is the possible cells that a search ran out of time to decide.
	Unsettled [clue.MaxCards]clue.HolderSet
	// Odds are exactly 1 where certain, 0 where impossible, and strictly between elsewhere.
	Odds [clue.MaxCards][clue.MaxHolders]float64
}

// Held returns the cards proved to be with a holder.
func (t *Table) Held(h clue.Holder) clue.CardSet {
	var cards clue.CardSet
	for c, holders := range t.Possible {
		if holders == h.Set() {
			cards |= clue.Card(c).Set()
		}
	}
	return cards
}

// May returns the cards that a holder is not proved to lack.
func (t *Table) May(h clue.Holder) clue.CardSet {
	var cards clue.CardSet
	for c, holders := range t.Possible {
		if holders.Has(h) {
			cards |= clue.Card(c).Set()
		}
	}
	return cards
}

// A Solution is one thing that the envelope may hold.
type Solution struct {
	Cards       clue.CardSet
	Probability float64
}
