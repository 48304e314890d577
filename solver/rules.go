package solver

import (
	"slices"

	"cluebot/clue"
)

// rules are the sizes and clauses that each holder's hand must obey.
type rules struct {
	holders     clue.HolderSet
	least, most [clue.MaxHolders]int
	clauses     [clue.MaxHolders][]clue.CardSet
	// effort counts the steps of inference, for the budget of a search.
	effort int
}

// load restates knowledge as rules, and settles what plainly follows from them.
// It reports false if that is a contradiction.
func (r *rules) load(k *Knowledge, p *position) bool {
	r.holders, r.least, r.most, r.effort = k.Holders, k.Least, k.Most, 0
	for h := range r.clauses {
		r.clauses[h] = r.clauses[h][:0]
	}
	r.require(clue.Envelope, k.Groups...)
	for _, named := range k.Wrong {
		r.require(clue.Envelope, k.Cards&^named)
	}
	for _, clause := range k.Clauses {
		r.require(clause.Holder, clause.Cards)
	}
	*p = position{open: k.Cards, may: k.May, stale: k.Holders}
	if !r.propagate(p) {
		return false
	}
	r.simplify(p)
	return true
}

func (r *rules) require(h clue.Holder, clauses ...clue.CardSet) {
	r.clauses[h] = append(r.clauses[h], clauses...)
}

// room returns the fewest and the most open cards that a holder can still get.
func (r *rules) room(p *position, h clue.Holder) (fewest, most int) {
	held := p.held[h].Len()
	return max(r.least[h]-held, 0), r.most[h] - held
}

// propagate draws simple inferences until none is left, or reports a contradiction.
func (r *rules) propagate(p *position) bool {
	for p.stale != 0 {
		for p.stale != 0 {
			h := p.stale.First()
			p.stale &^= h.Set()
			if !r.applyTo(p, h) {
				return false
			}
		}
		if !giveUncontested(p) {
			return false
		}
	}
	return true
}

// giveUncontested settles the cards that only one holder could get, and reports
// false if some card has no place at all.
func giveUncontested(p *position) bool {
	var once, twice clue.CardSet
	for _, may := range &p.may {
		twice |= once & may
		once |= may
	}
	if once != p.open {
		return false
	}
	for h := range p.may {
		if alone := p.may[h] &^ twice; alone != 0 {
			p.give(clue.Holder(h), alone)
		}
	}
	return true
}

// applyTo draws what follows from one holder's size and clauses.
func (r *rules) applyTo(p *position, h clue.Holder) bool {
	r.effort += 8 + len(r.clauses[h])
	held, may := p.held[h], p.may[h]
	fewest, most := r.room(p, h)
	// Unmet clauses that share no card need a card each.
	needed, disjoint, common, forced := 0, clue.CardSet(0), may, clue.CardSet(0)
	for _, clause := range r.clauses[h] {
		if clause&held != 0 {
			continue
		}
		if clause &= may; clause == 0 {
			return false
		}
		if clause&(clause-1) == 0 {
			forced |= clause
		}
		if clause&disjoint == 0 {
			needed++
			disjoint |= clause
		}
		common &= clause
	}
	switch {
	case needed > most || may.Len() < fewest:
		return false
	case may.Len() == fewest:
		forced = may
	case needed == most && most == 1:
		p.deny(h, ^common)
	case needed == most:
		p.deny(h, ^disjoint)
	}
	if forced&^p.may[h] != 0 {
		return false
	}
	if forced != 0 {
		p.give(h, forced)
	}
	return true
}

// simplify cuts the clauses down to open cards, shortest first, and drops those
// that are met or that a shorter one implies.
func (r *rules) simplify(p *position) {
	for h := range r.holders.All() {
		unmet := r.clauses[h][:0]
		for _, clause := range r.clauses[h] {
			if clause&p.held[h] == 0 {
				unmet = append(unmet, clause&p.may[h])
			}
		}
		slices.SortFunc(unmet, func(a, b clue.CardSet) int { return a.Len() - b.Len() })
		kept := unmet[:0]
		for _, clause := range unmet {
			if !slices.ContainsFunc(kept, func(shorter clue.CardSet) bool { return shorter&^clause == 0 }) {
				kept = append(kept, clause)
			}
		}
		r.clauses[h] = kept
	}
}

// meets reports whether a hand has a card of each of its holder's clauses.
func (r *rules) meets(h clue.Holder, hand clue.CardSet) bool {
	r.effort += 1 + len(r.clauses[h])
	for _, clause := range r.clauses[h] {
		if clause&hand == 0 {
			return false
		}
	}
	return true
}

// twins returns the open cards that no rule tells apart from a card, itself included.
func (r *rules) twins(p *position, c clue.Card) clue.CardSet {
	alike := p.open
	narrow := func(cards clue.CardSet) {
		if !cards.Has(c) {
			cards = ^cards
		}
		alike &= cards
	}
	for h := range r.holders.All() {
		narrow(p.may[h])
		for _, clause := range r.clauses[h] {
			narrow(clause)
		}
	}
	return alike
}
