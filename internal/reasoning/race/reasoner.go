package race

import "cluebot/clue"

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
// from that player's mind, so it may miss a conclusion but draws no false one.
type reasoner struct {
	*limits
	// deal is the truth. It only spares searches that are bound to find no proof.
	deal        *clue.Deal
	steps, work int
}

func (r *reasoner) settle(m *mind) {
	r.propagate(m, &m.may)
	m.dropMet()
}

// certain reports whether the player can prove what the envelope holds.
func (r *reasoner) certain(m *mind) bool {
	r.settle(m)
	rivals := m.may[clue.Envelope] &^ r.deal[clue.Envelope]
	for card := range rivals.All() {
		if r.swaps(m, card.Set()) {
			return false
		}
	}
	for card := range rivals.All() {
		if r.consider(m, card.Set()) {
			return false
		}
	}
	return true
}

// consider reports whether a card may be in the envelope, and crosses it off if not.
func (r *reasoner) consider(m *mind, card clue.CardSet) bool {
	if card&r.deal[clue.Envelope] != 0 || r.swaps(m, card) {
		return true
	}
	supposed := m.may
	supposed.give(clue.Envelope, card)
	if r.steps = searchSteps; !r.refutes(m, &supposed) {
		return true
	}
	m.may[clue.Envelope] &^= card
	return false
}

// swaps reports whether the deal would still fit a mind if a suspect changed
// places with the envelope's card of its category.
func (r *reasoner) swaps(m *mind, card clue.CardSet) bool {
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
		r.work += 1 + len(m.clauses[h])
		hand := r.deal[h] ^ both
		if hand&^m.may[h] != 0 {
			return false
		}
		for _, clause := range m.clauses[h] {
			if clause&hand == 0 {
				return false
			}
		}
	}
	return true
}

// refutes reports whether every way to meet the clauses from g ends in a contradiction. It spoils g.
func (r *reasoner) refutes(m *mind, g *grid) bool {
	for r.propagate(m, g) {
		h, cards := r.tightest(m, g)
		if r.steps--; cards == 0 || r.steps < 0 {
			return false
		}
		card, supposed := cards&-cards, *g
		supposed.give(h, card)
		if !r.refutes(m, &supposed) {
			return false
		}
		g[h] &^= card
	}
	return true
}

// tightest returns the unmet clause with the fewest cards left, or no cards if all are met.
func (r *reasoner) tightest(m *mind, g *grid) (holder clue.Holder, cards clue.CardSet) {
	open, fewest := g.open(), clue.MaxCards+1
	for _, h := range r.holders {
		r.work += 1 + len(m.clauses[h])
		for _, clause := range m.clauses[h] {
			if left := clause & g[h]; left&^open == 0 && left.Len() < fewest {
				holder, cards, fewest = h, left, left.Len()
			}
		}
	}
	return holder, cards
}

// propagate applies the simple inferences until none is left, and reports false on a contradiction.
func (r *reasoner) propagate(m *mind, g *grid) bool {
	for changed := true; changed; {
		changed = false
		placeable, open := g.cover()
		if placeable != r.cards {
			return false
		}
		for _, h := range r.holders {
			held := g[h] &^ open
			may, must, ok := r.narrow(h, g[h], held, m.clauses[h])
			if !ok {
				return false
			}
			if may != g[h] || must != held {
				g[h], changed = may, true
				g.give(h, must)
			}
		}
	}
	return true
}

// narrow works out what a holder may and must have, from its size and its clauses.
func (r *reasoner) narrow(h clue.Holder, may, held clue.CardSet, clauses []clue.CardSet) (_, must clue.CardSet, ok bool) {
	r.work += 1 + len(clauses)
	must = held
	room := r.most[h] - held.Len()
	// Clauses that share no card need a place in the hand each.
	needed, apart, common := 0, clue.CardSet(0), may
	for _, clause := range clauses {
		if clause&held != 0 {
			continue
		}
		left := clause & may
		if left == 0 {
			return 0, 0, false
		}
		if left&(left-1) == 0 {
			must |= left
		}
		if left&apart == 0 {
			needed, apart = needed+1, apart|left
		}
		common &= left
	}
	switch {
	case needed > room, needed > 0 && room == 1 && common == 0:
		return 0, 0, false
	case room == 1:
		may = held | common
	case needed == room:
		may = held | apart
	}
	if may.Len() == r.least[h] {
		must |= may
	}
	return may, must, may.Len() >= r.least[h] && must&^may == 0
}
