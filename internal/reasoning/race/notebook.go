package race

import (
	"cluebot/clue"
	"cluebot/internal/reasoning/constraint"
)

// A grid is the cards that each holder may have.
type grid [clue.MaxHolders]clue.CardSet

// give places cards with a holder by denying them to everybody else.
func (g *grid) give(to clue.Holder, cards clue.CardSet) {
	kept := g[to]
	for h := range g {
		g[h] &^= cards
	}
	g[to] = kept
}

// open returns the cards that more than one holder may have.
func (g *grid) open() clue.CardSet {
	_, open := constraint.Cover((*clue.Deal)(g))
	return open
}

// A notebook is what one player knows.
type notebook struct {
	may grid
	// clauses are sets of which each holder has at least one card.
	clauses [clue.MaxHolders][]clue.CardSet
}

func (n *notebook) copy(from *notebook) {
	n.may = from.may
	for h, clauses := range &from.clauses {
		n.clauses[h] = append(n.clauses[h][:0], clauses...)
	}
}

// hear notes how a seat answered a suggestion.
func (n *notebook) hear(seat clue.Holder, cards clue.CardSet, showed bool) {
	if showed {
		n.clauses[seat] = append(n.clauses[seat], cards)
	} else {
		n.may[seat] &^= cards
	}
}

// dropMet forgets the clauses that a placed card meets.
func (n *notebook) dropMet() {
	open := n.may.open()
	for h, clauses := range &n.clauses {
		kept, held := 0, n.may[h]&^open
		for _, clause := range clauses {
			if clause&held == 0 {
				clauses[kept] = clause
				kept++
			}
		}
		n.clauses[h] = clauses[:kept]
	}
}
