package solver

import "cluebot/clue"

// searchSteps bounds the search behind one card. A card that it cannot rule out stays a suspect.
const searchSteps = 24

// Limits are the facts of the setup.
type Limits struct {
	holders     []clue.Holder
	cards       clue.CardSet
	groups      []clue.CardSet
	least, most [clue.MaxHolders]int
}

// A Reasoner draws a player's conclusions. It rules a card out only by a proof from that player's notebook.
type Reasoner struct {
	*Limits
	// Deal is the truth. It only spares searches that are bound to find no proof.
	Deal *clue.Deal
	// Work counts the holders and clauses examined.
	Work  int
	steps int
}

// Settle draws the simple conclusions.
func (r *Reasoner) Settle(n *Notebook) {
	r.Propagate(n, &n.May)
	n.dropMet()
}

// Certain reports whether the player can prove what the envelope holds.
func (r *Reasoner) Certain(n *Notebook) bool {
	r.Settle(n)
	rivals := n.May[clue.Envelope] &^ r.Deal[clue.Envelope]
	for card := range rivals.All() {
		if r.swaps(n, card.Set()) {
			return false
		}
	}
	for card := range rivals.All() {
		if r.Consider(n, card.Set()) {
			return false
		}
	}
	return true
}

// Consider reports whether a card may be in the envelope, and crosses it off if not.
func (r *Reasoner) Consider(n *Notebook, card clue.CardSet) bool {
	if card&r.Deal[clue.Envelope] != 0 || r.swaps(n, card) {
		return true
	}
	supposed := n.May
	supposed.Give(clue.Envelope, card)
	r.steps = searchSteps
	if !r.refutes(n, &supposed) {
		return true
	}
	n.May[clue.Envelope] &^= card
	return false
}

// swaps reports whether the deal would still fit a notebook if a suspect changed
// places with the envelope's card of its category.
func (r *Reasoner) swaps(n *Notebook, card clue.CardSet) bool {
	both := card
	for _, group := range r.groups {
		if group&card != 0 {
			both |= group & r.Deal[clue.Envelope]
		}
	}
	for _, h := range r.holders {
		if r.Deal[h]&both == 0 {
			continue
		}
		r.Work += 1 + len(n.clauses[h])
		if hand := r.Deal[h] ^ both; hand&^n.May[h] != 0 || !Meets(hand, n.clauses[h]) {
			return false
		}
	}
	return true
}

// refutes reports whether every way to meet the clauses from g ends in a contradiction. It spoils g.
func (r *Reasoner) refutes(n *Notebook, g *Grid) bool {
	for r.Propagate(n, g) {
		h, cards := r.tightest(n, g)
		r.steps--
		if cards == 0 || r.steps < 0 {
			return false
		}
		card, supposed := cards&-cards, *g
		supposed.Give(h, card)
		if !r.refutes(n, &supposed) {
			return false
		}
		g[h] &^= card
	}
	return true
}

// tightest returns the unmet clause with the fewest cards left, or no cards if all are met.
func (r *Reasoner) tightest(n *Notebook, g *Grid) (holder clue.Holder, cards clue.CardSet) {
	open, fewest := g.open(), clue.MaxCards+1
	for _, h := range r.holders {
		r.Work += 1 + len(n.clauses[h])
		for _, clause := range n.clauses[h] {
			if left := clause & g[h]; left&^open == 0 && left.Len() < fewest {
				holder, cards, fewest = h, left, left.Len()
			}
		}
	}
	return holder, cards
}

// Propagate applies the simple inferences until none is left, and reports false on a contradiction.
func (r *Reasoner) Propagate(n *Notebook, g *Grid) bool {
	for changed := true; changed; {
		changed = false
		placeable, open := Cover((*clue.Deal)(g))
		if placeable != r.cards {
			return false
		}
		for _, h := range r.holders {
			held := g[h] &^ open
			r.Work += 1 + len(n.clauses[h])
			size := held.Len()
			may, must, ok := Narrow(n.clauses[h], held, g[h]&open, r.least[h]-size, r.most[h]-size, Eager)
			if !ok {
				return false
			}
			may |= held
			if may != g[h] || must != 0 {
				g[h], changed = may, true
				g.Give(h, held|must)
			}
		}
	}
	return true
}
