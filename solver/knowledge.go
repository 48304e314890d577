package solver

import "cluebot/clue"

// A Clause says that a holder has at least one of some cards.
type Clause struct {
	Holder clue.Holder
	Cards  clue.CardSet
}

// Knowledge is a view reduced to constraints on the deal.
type Knowledge struct {
	// Groups are the categories. The envelope holds one card of each.
	Groups  []clue.CardSet
	Cards   clue.CardSet
	Holders clue.HolderSet
	// Least and Most bound the number of cards with each holder.
	Least, Most [clue.MaxHolders]int
	// May is the cards that each holder is not known to lack.
	May     [clue.MaxHolders]clue.CardSet
	Clauses []Clause
	// Wrong lists the combinations that the envelope does not hold.
	Wrong []clue.CardSet
}

// Learn replaces the knowledge with what a view states, reusing its memory.
func (k *Knowledge) Learn(v clue.View) {
	*k = Knowledge{
		Groups: v.Deck.Groups(), Cards: v.Deck.Cards(),
		Holders: v.Holders(), Clauses: k.Clauses[:0], Wrong: k.Wrong[:0],
	}
	for h := range k.Holders.All() {
		k.Least[h], k.Most[h] = v.Size(h)
		k.May[h] = k.Cards &^ v.FaceUp
	}
	k.May[clue.FaceUp] = v.FaceUp
	for i := range v.Entries {
		k.add(v.Entries[i].Event)
	}
}

// ClausesByHolder sets each holder's clauses, reusing their memory. The envelope's
// begin with a card of each category, and a card outside each wrong accusation.
func (k *Knowledge) ClausesByHolder(clauses *[clue.MaxHolders][]clue.CardSet) {
	for h := range clauses {
		clauses[h] = clauses[h][:0]
	}
	clauses[clue.Envelope] = append(clauses[clue.Envelope], k.Groups...)
	for _, named := range k.Wrong {
		clauses[clue.Envelope] = append(clauses[clue.Envelope], k.Cards&^named)
	}
	for _, c := range k.Clauses {
		clauses[c.Holder] = append(clauses[c.Holder], c.Cards)
	}
}

func (k *Knowledge) add(e clue.Event) {
	for seat := range e.Also.All() {
		k.add(clue.Event{Kind: e.Kind, Holder: seat, Cards: e.Cards})
	}
	switch e.Kind {
	case clue.Suggestion:
		for seat := range e.Passes.All() {
			k.May[seat] &^= e.Cards
		}
		for seat := range e.Shows.All() {
			k.Clauses = append(k.Clauses, Clause{seat, e.Cards})
		}
	case clue.Accusation:
		if e.Correct {
			k.give(clue.Envelope, e.Cards)
		} else {
			k.Wrong = append(k.Wrong, e.Cards)
		}
	case clue.Hand:
		k.give(e.Holder, e.Cards)
		k.May[e.Holder] &= e.Cards
	case clue.Has, clue.Shown:
		k.give(e.Holder, e.Cards)
	case clue.Lacks:
		k.May[e.Holder] &^= e.Cards
	case clue.OneOf:
		if !k.Holders.Has(e.Holder) {
			// The pile has been emptied since, so no deal fits, as none does an empty clause.
			e.Holder, e.Cards = clue.Envelope, 0
		}
		k.Clauses = append(k.Clauses, Clause{e.Holder, e.Cards})
	}
}

// give places cards with a holder by denying them to everybody else.
func (k *Knowledge) give(to clue.Holder, cards clue.CardSet) {
	for h := range (k.Holders &^ to.Set()).All() {
		k.May[h] &^= cards
	}
}
