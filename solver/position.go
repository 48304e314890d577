package solver

import "cluebot/clue"

// A position is what is settled so far about a deal.
type position struct {
	// open is the cards that have no holder yet.
	open clue.CardSet
	// held is the cards that each holder has, and may the open ones it could get.
	held, may clue.Deal
	// stale is the holders whose rules have not been applied since they changed.
	stale clue.HolderSet
}

// give settles open cards with a holder.
func (p *position) give(to clue.Holder, cards clue.CardSet) {
	p.open &^= cards
	p.held[to] |= cards
	for h := range p.may {
		p.deny(clue.Holder(h), cards)
	}
}

func (p *position) deny(h clue.Holder, cards clue.CardSet) {
	if p.may[h]&cards != 0 {
		p.may[h] &^= cards
		p.stale |= h.Set()
	}
}

// takers returns the holders that could get an open card.
func (p *position) takers(c clue.Card) clue.HolderSet {
	var holders clue.HolderSet
	for h := range p.may {
		holders |= clue.HolderSet(p.may[h]>>c&1) << h
	}
	return holders
}

// cells returns the holders that have or could get each card.
func (p *position) cells() (cells [clue.MaxCards]clue.HolderSet) {
	for h := range p.may {
		for c := range (p.held[h] | p.may[h]).All() {
			cells[c] |= clue.Holder(h).Set()
		}
	}
	return cells
}
