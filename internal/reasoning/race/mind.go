package race

import "cluebot/clue"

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
	_, open := g.cover()
	return open
}

// cover returns the cards that may be in at least one place, and in at least two.
func (g *grid) cover() (once, twice clue.CardSet) {
	for _, may := range g {
		twice |= once & may
		once |= may
	}
	return once, twice
}

// A mind is what one player knows.
type mind struct {
	may grid
	// clauses are sets of which each holder has at least one card.
	clauses [clue.MaxHolders][]clue.CardSet
}

func (m *mind) copy(from *mind) {
	m.may = from.may
	for h, clauses := range &from.clauses {
		m.clauses[h] = append(m.clauses[h][:0], clauses...)
	}
}

// hear notes how a seat answered a suggestion.
func (m *mind) hear(seat clue.Holder, cards clue.CardSet, showed bool) {
	if showed {
		m.clauses[seat] = append(m.clauses[seat], cards)
	} else {
		m.may[seat] &^= cards
	}
}

// dropMet forgets the clauses that a placed card meets.
func (m *mind) dropMet() {
	open := m.may.open()
	for h, clauses := range &m.clauses {
		kept, held := 0, m.may[h]&^open
		for _, clause := range clauses {
			if clause&held == 0 {
				clauses[kept] = clause
				kept++
			}
		}
		m.clauses[h] = clauses[:kept]
	}
}
