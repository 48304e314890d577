package solver

import "cluebot/clue"

// dealingOrder lists the open cards so that few clauses and few hands are half
// dealt at any time, because those are what a state has to remember.
func dealingOrder(order []clue.Card, r *rules, p *position) []clue.Card {
	var appeal appeals
	for h := range r.holders.All() {
		appeal.add(p.may[h], handStart*-1)
		for _, clause := range r.clauses[h] {
			appeal.add(clause, worth(clause, clause))
		}
	}
	for left := p.open; left != 0; {
		next := appeal.best(left)
		after := left &^ next.Set()
		for h := range p.takers(next).All() {
			for _, clause := range r.clauses[h] {
				if clause.Has(next) {
					appeal.add(clause&after, worth(clause, after)-worth(clause, left))
				}
			}
			if p.may[h]&^left == 0 {
				appeal.add(p.may[h], handStart)
			}
			appeal.add(p.may[h]&after, handEnd/(1+(p.may[h]&after).Len())-handEnd/(2+(p.may[h]&after).Len()))
		}
		order, left = append(order, next), after
	}
	return order
}

// These weights come from trials on seeded games. They change speed, not answers.
var (
	clauseStart = 60
	clauseEnd   = 120
	handStart   = 60
	handEnd     = 240
)

// worth says how much it helps to deal one of a clause's cards that are left.
func worth(clause, left clue.CardSet) int {
	if clause&^left == 0 {
		return -clauseStart
	}
	return clauseEnd / max((clause&left).Len(), 1)
}

// appeals rates each card as the next one to deal.
type appeals [clue.MaxCards]int

func (a *appeals) add(cards clue.CardSet, amount int) {
	for c := range cards.All() {
		a[c] += amount
	}
}

func (a *appeals) best(cards clue.CardSet) clue.Card {
	best := cards.First()
	for c := range cards.All() {
		if a[c] > a[best] {
			best = c
		}
	}
	return best
}
