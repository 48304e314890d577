package solver

import "cluebot/clue"

// A matching deals the cards by hand size and by who may have them, with no
// regard for clauses.
type matching struct {
	rules *rules
	at    *position
	deal  *clue.Deal
	// loose is the cards that are in no hand.
	loose clue.CardSet
	// visited is the holders that the current augmenting path has been through.
	visited clue.HolderSet
}

// rematch changes a deal as little as it can so that it agrees with a position and
// the hand sizes. It reports false if no deal does.
func (r *rules) rematch(p *position, deal *clue.Deal) bool {
	m := matching{rules: r, at: p, deal: deal, loose: p.open}
	for h := range r.holders.All() {
		deal[h] = p.held[h] | deal[h]&p.may[h]
		for deal[h].Len() > r.most[h] {
			deal[h] &^= (deal[h] & p.open).First().Set()
		}
		m.loose &^= deal[h]
	}
	for h := range r.holders.All() {
		for deal[h].Len() < r.least[h] {
			m.visited = 0
			if !m.pull(h, true) {
				return false
			}
		}
	}
	for h := range r.holders.All() {
		m.visited = 0
		if m.loose != 0 && deal[h].Len() < r.most[h] {
			m.pull(h, false) // Sizes differ by one at most, so once is enough.
		}
	}
	return m.loose == 0
}

// pull gets a holder one more card: a loose one, or one from a holder who can
// replace it in turn or, if spare is set, can do without it.
func (m *matching) pull(h clue.Holder, spare bool) bool {
	m.rules.effort += 8
	m.visited |= h.Set()
	if cards := m.loose & m.at.may[h]; cards != 0 {
		m.deal[h] |= cards.First().Set()
		m.loose &^= cards.First().Set()
		return true
	}
	for from := range m.rules.holders.All() {
		cards := m.deal[from] & m.at.may[h]
		if cards == 0 || m.visited.Has(from) {
			continue
		}
		if spare && m.deal[from].Len() > m.rules.least[from] || m.pull(from, spare) {
			m.deal[from] &^= cards.First().Set()
			m.deal[h] |= cards.First().Set()
			return true
		}
	}
	return false
}
