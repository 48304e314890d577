package montecarlo

import (
	"cmp"
	"math/bits"

	"cluebot/clue"
)

const (
	// mostStates bounds the work of drawing one holder's diagram.
	mostStates = 40_000
	// mostTracked is the number of clauses that a state has bits for.
	mostTracked = 64
	// blank is the card that pads a hand of unknown size.
	blank clue.CardSet = 0
)

// A hand is what one holder still needs, once the settled cards are set aside.
type hand struct {
	room    int
	may     clue.CardSet
	clauses []clue.CardSet
	// offers are the cards that the holder may take, in dealing order, blanks first.
	offers []clue.CardSet
}

// tightestFirst orders clauses, so that a diagram tracks those that matter most.
func tightestFirst(a, b clue.CardSet) int { return cmp.Or(a.Len()-b.Len(), cmp.Compare(a, b)) }

// A state is a part-dealt hand: the room left, and a bit for each clause not yet met.
type state struct {
	room  int
	unmet uint64
}

// A fork is a state and the places in the next layer that it leads to, or -1.
type fork struct {
	state
	skip, take int
}

// diagram returns a layer of states for each offer and one for the end. It
// tracks as many of the first clauses as the budget allows, and says how many.
func (h *hand) diagram() (layers [][]fork, tracked int) {
	for tracked = min(len(h.clauses), mostTracked); ; tracked = tracked * 3 / 4 {
		if layers, ok := h.explore(h.clauses[:tracked]); ok {
			return layers, tracked
		}
	}
}

func (h *hand) explore(clauses []clue.CardSet) (layers [][]fork, ok bool) {
	layers = make([][]fork, len(h.offers)+1)
	places := map[state]int{}
	rest := h.may
	reach := func(layer int, s state) int {
		if s.room > len(h.offers)-layer || !canMeet(s, clauses, rest) {
			return -1
		}
		place, seen := places[s]
		if !seen {
			place = len(layers[layer])
			places[s] = place
			layers[layer] = append(layers[layer], fork{state: s})
		}
		return place
	}
	reach(0, state{h.room, 1<<len(clauses) - 1})
	states := 0
	for i, card := range h.offers {
		states += len(layers[i])
		if states > mostStates {
			return nil, false
		}
		clear(places)
		rest &^= card
		met := meets(card, clauses)
		for j := range layers[i] {
			f := &layers[i][j]
			f.skip, f.take = reach(i+1, f.state), -1
			if card != blank || f.room == h.room {
				f.take = reach(i+1, state{f.room - 1, f.unmet &^ met})
			}
		}
	}
	return layers, true
}

func meets(card clue.CardSet, clauses []clue.CardSet) (met uint64) {
	for i, clause := range clauses {
		if clause&card != 0 {
			met |= 1 << i
		}
	}
	return met
}

// canMeet is false only if the rest of the cards cannot complete the hand.
// Clauses with no card in common need a place each.
func canMeet(s state, clauses []clue.CardSet, rest clue.CardSet) bool {
	var used clue.CardSet
	for unmet := s.unmet; unmet != 0 && s.room >= 0; unmet &= unmet - 1 {
		cards := clauses[bits.TrailingZeros64(unmet)] & rest
		if cards == 0 {
			return false
		}
		if cards&used == 0 {
			used |= cards
			s.room--
		}
	}
	return s.room >= 0
}
