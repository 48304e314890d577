package montecarlo

import (
	"cmp"
	"slices"

	"cluebot/clue"
	"cluebot/solver"
)

// mostSteps counts the cards of the largest deck and the blanks of the most seats.
const mostSteps = clue.MaxCards + clue.MaxSeats

// A plan is a view compiled for drawing. Once tuned it is only read.
type plan struct {
	settled clue.Deal
	steps   []step
	cells   []cell
	// byHolder lists each holder's cells in dealing order.
	byHolder [clue.MaxHolders][]int
	nodes    []node
	rooms    []uint8 // of each node
	roots    walkers
	// unchecked are the clauses that no diagram tracks.
	unchecked []solver.Clause
	// hopeless is true when some holder has no legal hand.
	hopeless bool
}

// A step deals one card to one of its holders, whose cells are consecutive from first.
type step struct {
	card    clue.CardSet
	holders []clue.Holder
	first   int
}

// A cell is the offer of one card to one holder. Its nodes are lo up to hi.
type cell struct {
	step   int
	lo, hi uint32
	// rivals is what the other holders usually bid between them.
	rivals float64
}

// A node is a point in a holder's diagram.
type node struct {
	bid        float64
	skip, take uint32
}

// The nodes that end every diagram.
const (
	deadEnd = iota
	fullHand
)

// walkers holds each holder's node. The length spares the hot loop a bounds check.
type walkers [16]uint32

func newPlan(k *solver.Knowledge, known *solver.Table) *plan {
	p := &plan{nodes: make([]node, fullHand+1), rooms: make([]uint8, fullHand+1)}
	var hands [clue.MaxHolders]hand
	open, blanks := k.Cards, -k.Cards.Len()
	var padded clue.HolderSet
	var clauses [clue.MaxHolders][]clue.CardSet
	k.ClausesByHolder(&clauses)
	for h := range k.Holders.All() {
		held := known.Held(h)
		may := known.May(h) &^ held
		p.settled[h] = held
		hands[h] = hand{
			room: k.Most[h] - held.Len(), may: may, clauses: solver.Simplify(clauses[h], held, may, tightestFirst),
		}
		open &^= held
		blanks += k.Most[h]
		if k.Most[h] > k.Least[h] {
			padded |= h.Set()
		}
	}
	for range blanks {
		p.addStep(blank, padded, &hands)
	}
	for _, c := range dealingOrder(open, known, &hands) {
		p.addStep(c.Set(), known.Possible[c], &hands)
	}
	for h := range k.Holders.All() {
		p.addDiagram(h, &hands[h])
	}
	p.balance()
	return p
}

// dealingOrder puts first the cards with few holders or in tight clauses. The
// others come last, where they can fill whatever room is left.
func dealingOrder(open clue.CardSet, known *solver.Table, hands *[clue.MaxHolders]hand) []clue.Card {
	var ease [clue.MaxCards]float64
	for c := range open.All() {
		ease[c] = float64(known.Possible[c].Len())
	}
	for h, hand := range hands {
		if clue.Holder(h) == clue.Envelope {
			continue
		}
		for _, clause := range hand.clauses {
			for c := range clause.All() {
				ease[c] -= 2 / float64(clause.Len())
			}
		}
	}
	return slices.SortedStableFunc(open.All(), func(a, b clue.Card) int { return cmp.Compare(ease[a], ease[b]) })
}

func (p *plan) addStep(card clue.CardSet, holders clue.HolderSet, hands *[clue.MaxHolders]hand) {
	s := step{card, slices.Collect(holders.All()), len(p.cells)}
	for _, h := range s.holders {
		hands[h].offers = append(hands[h].offers, card)
		p.byHolder[h] = append(p.byHolder[h], len(p.cells))
		p.cells = append(p.cells, cell{step: len(p.steps)})
	}
	p.steps = append(p.steps, s)
}

// addDiagram stores a holder's diagram from the end backwards, dropping the
// states that lead nowhere and merging those with the same future.
func (p *plan) addDiagram(holder clue.Holder, h *hand) {
	layers, tracked := h.diagram()
	for _, clause := range h.clauses[tracked:] {
		p.unchecked = append(p.unchecked, solver.Clause{Holder: holder, Cards: clause})
	}
	// The node of the state in place i of the layer below is below[i+1].
	below := []uint32{deadEnd, fullHand}
	stored := map[[2]uint32]uint32{}
	for i, id := range slices.Backward(p.byHolder[holder]) {
		clear(stored)
		stored[[2]uint32{deadEnd, deadEnd}] = deadEnd
		here := make([]uint32, len(layers[i])+1)
		p.cells[id].lo = uint32(len(p.nodes))
		for j, f := range layers[i] {
			edges := [2]uint32{below[f.skip+1], below[f.take+1]}
			n, seen := stored[edges]
			if !seen {
				n = uint32(len(p.nodes))
				stored[edges] = n
				p.nodes = append(p.nodes, node{skip: edges[0], take: edges[1]})
				p.rooms = append(p.rooms, uint8(f.room))
			}
			here[j+1] = n
		}
		p.cells[id].hi = uint32(len(p.nodes))
		below = here
	}
	if len(layers[0]) == 0 || below[1] == deadEnd {
		p.hopeless = true
		return
	}
	p.roots[holder] = below[1]
}
