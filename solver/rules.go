package solver

import "cluebot/clue"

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
	k.ClausesByHolder(&r.clauses)
	*p = position{open: k.Cards, may: k.May, stale: k.Holders}
	if !r.propagate(p) {
		return false
	}
	for h := range r.holders.All() {
		r.clauses[h] = Simplify(r.clauses[h], p.held[h], p.may[h], shortestFirst)
	}
	return true
}

func shortestFirst(a, b clue.CardSet) int { return a.Len() - b.Len() }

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
			r.effort += 8 + len(r.clauses[h])
			fewest, most := r.room(p, h)
			may, must, ok := Narrow(r.clauses[h], p.held[h], p.may[h], fewest, most, Stepwise)
			if !ok {
				return false
			}
			p.deny(h, ^may)
			if must != 0 {
				p.give(h, must)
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
	once, twice := Cover(&p.may)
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

// meets reports whether a hand has a card of each of its holder's clauses.
func (r *rules) meets(h clue.Holder, hand clue.CardSet) bool {
	r.effort += 1 + len(r.clauses[h])
	return Meets(hand, r.clauses[h])
}

// interchangeable returns the open cards that no rule tells apart from a card, itself included.
func (r *rules) interchangeable(p *position, c clue.Card) clue.CardSet {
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
