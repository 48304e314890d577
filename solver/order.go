package solver

import "cluebot/clue"

// dealingOrder lists the open cards so that few clauses and few hands are half
// dealt at any time, because those are what a state has to remember.
func dealingOrder(order []clue.Card, r *rules, p *position) []clue.Card {
	var appeal appeals
	for h := range r.holders.All() {
		appeal.add(p.may[h], -handStart)
		for _, clause := range r.clauses[h] {
			appeal.add(clause, -clauseStart)
		}
	}
	for left := p.open; left != 0; {
		next := appeal.best(left)
		after := left &^ next.Set()
		for h := range p.takers(next).All() {
			appeal.add(p.may[h]&after, handWorth(p.may[h], after)-handWorth(p.may[h], left))
			for _, clause := range r.clauses[h] {
				if clause.Has(next) {
					appeal.add(clause&after, clauseWorth(clause, after)-clauseWorth(clause, left))
				}
			}
		}
		order, left = append(order, next), after
	}
	return order
}

// It costs to start on a clause or on a holder's possible cards, and pays to near
// their end. The weights come from trials on seeded games, and affect only speed.
const (
	clauseStart, clauseEnd = 60, 300
	handStart, handEnd     = 150, 240
)

func clauseWorth(clause, left clue.CardSet) int {
	if clause&^left == 0 {
		return -clauseStart
	}
	return clauseEnd / max((clause&left).Len(), 1)
}

func handWorth(may, left clue.CardSet) int {
	if may&^left == 0 {
		return -handStart
	}
	return handEnd / (1 + (may & left).Len())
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
