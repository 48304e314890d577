package solver

import (
	"math/bits"
	"slices"

	"cluebot/clue"
)

// A state is one word with a field for the rank of each holder's node. Its top
// bits are the slack: how many cards are left beyond the fewest that the hands
// need. Slack is zero unless hand sizes are unknown, and a state whose slack is
// negative is negative itself, and leads nowhere.
const slackShift = 56

// A step is what offering a card to a holder does to a state.
type step struct {
	// skip is added to the state, and then take too if this holder gets the card.
	skip, take uint64
	// can and must hold the holder if it is able, or bound, to take the card.
	can, must clue.HolderSet
}

// An offer has a holder's steps for one card, by the rank of its node.
type offer struct {
	steps  []step
	mask   uint64
	shift  uint8
	holder clue.Holder
}

// A plan is the order of the cards and, for each one, how it changes a state.
type plan struct {
	order  []clue.Card
	offers [clue.MaxCards][]offer
	// start is the state before any card is dealt. It is negative if no deal fits.
	start uint64
	// stateBits counts the bits that the holders' fields take up.
	stateBits int

	steps    [clue.MaxHolders][]step
	hand     automaton
	compiler compiler
}

// make draws up the plan, and reports false if it would be too large.
func (pl *plan) make(r *rules, p *position, mostNodes int) bool {
	pl.order = dealingOrder(pl.order[:0], r, p)
	for _, c := range pl.order {
		pl.offers[c] = pl.offers[c][:0]
	}
	pl.stateBits, pl.compiler.budget = 0, mostNodes
	slack := len(pl.order)
	for h := range r.holders.All() {
		if p.may[h] == 0 {
			continue
		}
		cards := make([]clue.Card, 0, clue.MaxCards)
		for _, c := range pl.order {
			if p.may[h].Has(c) {
				cards = append(cards, c)
			}
		}
		fewest, most := r.room(p, h)
		if !pl.compiler.compile(&pl.hand, cards, fewest, most, r.clauses[h]) {
			return false
		}
		slack -= int(pl.hand.nodes[pl.hand.root].fewest)
		if slack < 0 || pl.hand.root == dead {
			slack = -1
			break
		}
		pl.addOffers(h, cards)
		if pl.stateBits > slackShift {
			return false
		}
	}
	pl.start = uint64(slack) << slackShift
	return true
}

// addOffers gives a holder a field of the state, and turns its nodes into steps.
func (pl *plan) addOffers(h clue.Holder, cards []clue.Card) {
	nodes, widths := pl.hand.nodes, pl.hand.width[:len(cards)]
	shift, size := uint8(pl.stateBits), bits.Len32(uint32(slices.Max(widths)-1))
	pl.stateBits += size
	steps := sized(pl.steps[h], len(nodes))
	pl.steps[h] = steps
	var first [clue.MaxCards + 1]int32
	for level, c := range cards {
		first[level+1] = first[level] + widths[level]
		pl.offers[c] = append(pl.offers[c], offer{steps[first[level]:first[level+1]], 1<<size - 1, shift, h})
	}
	share := func(n node) uint64 { return uint64(n.rank)<<shift - uint64(n.fewest)<<slackShift }
	for _, n := range nodes[finished+1:] {
		s := step{
			skip: share(nodes[n.skip]) - share(n), take: share(nodes[n.take]) - share(nodes[n.skip]) - 1<<slackShift,
		}
		if n.take != dead {
			s.can = h.Set()
		}
		if n.skip == dead {
			s.must = h.Set()
		}
		steps[first[n.level]+n.rank] = s
	}
}
