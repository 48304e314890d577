package race

import (
	"cluebot/clue"
	"cluebot/internal/reasoning/constraint"
)

// searchSteps bounds the search behind one card. A card that it cannot rule out stays a suspect.
const searchSteps = 24

// limits are the facts of the setup.
type limits struct {
	holders     []clue.Holder
	cards       clue.CardSet
	groups      []clue.CardSet
	least, most [clue.MaxHolders]int
}

// A reasoner draws a player's conclusions. It rules a card out only by a proof
// from that player's notebook, so it may miss a conclusion but draws no false one.
type reasoner struct {
	*limits
	// deal is the truth. It only spares searches that are bound to find no proof.
	deal        *clue.Deal
	steps, work int
}

func (r *reasoner) settle(n *notebook) {
	r.propagate(n, &n.may)
	n.dropMet()
}

// certain reports whether the player can prove what the envelope holds.
func (r *reasoner) certain(n *notebook) bool {
	r.settle(n)
	rivals := n.may[clue.Envelope] &^ r.deal[clue.Envelope]
	for card := range rivals.All() {
		if r.swaps(n, card.Set()) {
			return false
		}
	}
	for card := range rivals.All() {
		if r.consider(n, card.Set()) {
			return false
		}
	}
	return true
}

// consider reports whether a card may be in the envelope, and crosses it off if not.
func (r *reasoner) consider(n *notebook, card clue.CardSet) bool {
	if card&r.deal[clue.Envelope] != 0 || r.swaps(n, card) {
		return true
	}
	supposed := n.may
	supposed.give(clue.Envelope, card)
	if r.steps = searchSteps; !r.refutes(n, &supposed) {
		return true
	}
	n.may[clue.Envelope] &^= card
	return false
}

// swaps reports whether the deal would still fit a notebook if a suspect changed
// places with the envelope's card of its category.
func (r *reasoner) swaps(n *notebook, card clue.CardSet) bool {
	both := card
	for _, group := range r.groups {
		if group&card != 0 {
			both |= group & r.deal[clue.Envelope]
		}
	}
	for _, h := range r.holders {
		if r.deal[h]&both == 0 {
			continue
		}
		r.work += 1 + len(n.clauses[h])
		if hand := r.deal[h] ^ both; hand&^n.may[h] != 0 || !constraint.Meets(hand, n.clauses[h]) {
			return false
		}
	}
	return true
}

// refutes reports whether every way to meet the clauses from g ends in a contradiction. It spoils g.
func (r *reasoner) refutes(n *notebook, g *grid) bool {
	for r.propagate(n, g) {
		h, cards := r.tightest(n, g)
		if r.steps--; cards == 0 || r.steps < 0 {
			return false
		}
		card, supposed := cards&-cards, *g
		supposed.give(h, card)
		if !r.refutes(n, &supposed) {
			return false
		}
		g[h] &^= card
	}
	return true
}

// tightest returns the unmet clause with the fewest cards left, or no cards if all are met.
func (r *reasoner) tightest(n *notebook, g *grid) (holder clue.Holder, cards clue.CardSet) {
	open, fewest := g.open(), clue.MaxCards+1
	for _, h := range r.holders {
		r.work += 1 + len(n.clauses[h])
		for _, clause := range n.clauses[h] {
			if left := clause & g[h]; left&^open == 0 && left.Len() < fewest {
				holder, cards, fewest = h, left, left.Len()
			}
		}
	}
	return holder, cards
}

// propagate applies the simple inferences until none is left, and reports false on a contradiction.
func (r *reasoner) propagate(n *notebook, g *grid) bool {
	for changed := true; changed; {
		changed = false
		placeable, open := constraint.Cover((*clue.Deal)(g))
		if placeable != r.cards {
			return false
		}
		for _, h := range r.holders {
			held := g[h] &^ open
			r.work += 1 + len(n.clauses[h])
			size := held.Len()
			may, must, ok := constraint.Narrow(n.clauses[h], held, g[h]&open, r.least[h]-size, r.most[h]-size, constraint.Eager)
			if !ok {
				return false
			}
			if may |= held; may != g[h] || must != 0 {
				g[h], changed = may, true
				g.give(h, held|must)
			}
		}
	}
	return true
}
