package solver

import (
	"slices"

	"cluebot/clue"
)

// A Grid is the cards that each holder may have.
type Grid [clue.MaxHolders]clue.CardSet

// Give places cards with a holder by denying them to everybody else.
func (g *Grid) Give(to clue.Holder, cards clue.CardSet) {
	kept := g[to]
	for h := range g {
		g[h] &^= cards
	}
	g[to] = kept
}

// open returns the cards that more than one holder may have.
func (g *Grid) open() clue.CardSet {
	_, open := Cover((*clue.Deal)(g))
	return open
}

// A Notebook is what one player knows.
type Notebook struct {
	May Grid
	// clauses are sets of which each holder has at least one card.
	clauses [clue.MaxHolders][]clue.CardSet
}

// NewNotebook reads a view into a notebook, and its setup into limits.
func NewNotebook(v clue.View) (Notebook, *Limits) {
	var k Knowledge
	k.Learn(v)
	n, l := Notebook{May: k.May}, &Limits{slices.Collect(k.Holders.All()), k.Cards, k.Groups, k.Least, k.Most}
	k.ClausesByHolder(&n.clauses)
	(&Reasoner{Limits: l}).Settle(&n)
	return n, l
}

// Take tells a seat its whole hand.
func (g *Grid) Take(seat clue.Holder, hand clue.CardSet) {
	g.Give(seat, hand)
	g[seat] = hand
}

// Copy makes the notebook like another, in its own memory.
func (n *Notebook) Copy(from *Notebook) {
	n.May = from.May
	for h, clauses := range &from.clauses {
		n.clauses[h] = append(n.clauses[h][:0], clauses...)
	}
}

// Hear notes how a seat answered a suggestion.
func (n *Notebook) Hear(seat clue.Holder, cards clue.CardSet, showed bool) {
	if showed {
		n.clauses[seat] = append(n.clauses[seat], cards)
	} else {
		n.May[seat] &^= cards
	}
}

// dropMet forgets the clauses that a placed card meets.
func (n *Notebook) dropMet() {
	open := n.May.open()
	for h, clauses := range &n.clauses {
		kept, held := 0, n.May[h]&^open
		for _, clause := range clauses {
			if clause&held == 0 {
				clauses[kept] = clause
				kept++
			}
		}
		n.clauses[h] = clauses[:kept]
	}
}
