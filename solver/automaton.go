package solver

import (
	"slices"

	"cluebot/clue"
)

// A node stands for the ways in which a hand can be finished.
type node struct {
	// skip and take are the nodes that follow when the holder is offered a card.
	skip, take int32
	// rank numbers the nodes of one level.
	rank int32
	// level counts the cards offered so far.
	level uint8
	// fewest is the size of the smallest ending.
	fewest uint8
}

// The two nodes that every automaton has.
const (
	dead     = 0
	finished = 1
)

// An automaton accepts the hands that obey one holder's rules. It is offered only
// the cards that the holder may get, in dealing order.
type automaton struct {
	nodes []node
	root  int32
	// width counts the nodes of each level.
	width [clue.MaxCards + 1]int32
}

func (a *automaton) reset(levels int) {
	a.nodes = append(a.nodes[:0], node{fewest: clue.MaxCards}, node{level: uint8(levels)})
	clear(a.width[:])
}

func (a *automaton) add(level int, skip, take int32) int32 {
	fewest := min(a.nodes[skip].fewest, a.nodes[take].fewest+1)
	a.nodes = append(a.nodes, node{skip, take, a.width[level], uint8(level), fewest})
	a.width[level]++
	return int32(len(a.nodes) - 1)
}

// acceptSizes makes the automaton accept every hand of fewest to most cards.
func (a *automaton) acceptSizes(levels, fewest, most int) {
	a.reset(levels)
	var byTaken [clue.MaxCards + 2]int32
	for taken := fewest; taken <= most; taken++ {
		byTaken[taken] = finished
	}
	for level := levels - 1; level >= 0; level-- {
		for taken := range min(level, most) + 1 {
			if skip, take := byTaken[taken], byTaken[taken+1]; skip != dead || take != dead {
				byTaken[taken] = a.add(level, skip, take)
			}
		}
	}
	a.root = byTaken[0]
}

const (
	// A node and the unmet clauses of one batch share a word.
	nodeBits  = 22
	batchSize = 64 - nodeBits
	// nodeBudget bounds the nodes visited for all the automata of a view.
	nodeBudget = 300_000
)

// A compiler turns a holder's rules into a minimal automaton. It starts from the
// hand size and adds the clauses a batch at a time, so any number of them fits.
type compiler struct {
	budget int
	from   []node
	to     *automaton
	// meets is the clauses that have each level's card, and ends those with no later card.
	meets, ends [clue.MaxCards]uint64
	// visited numbers the pairs of old node and unmet clauses, and results has their new nodes.
	visited index
	results []int32
	// distinct numbers the pairs of successors, so that equal nodes are shared.
	distinct index
}

// compile fills an automaton, and reports false if the budget ran out.
func (c *compiler) compile(a *automaton, cards []clue.Card, fewest, most int, clauses []clue.CardSet) bool {
	a.acceptSizes(len(cards), fewest, most)
	for batch := range slices.Chunk(clauses, batchSize) {
		var later uint64
		for level, card := range slices.Backward(cards) {
			var meets uint64
			for i, clause := range batch {
				meets |= uint64(clause>>card&1) << i
			}
			c.meets[level], c.ends[level] = meets, meets&^later
			later |= meets
		}
		c.visited.reset(4*len(a.nodes), 64)
		c.distinct.reset(4*len(a.nodes), 64)
		c.results = c.results[:0]
		c.from = append(c.from[:0], a.nodes...)
		c.to = a
		a.reset(len(cards))
		a.root = c.restrict(a.root, 1<<len(batch)-1)
	}
	return c.budget >= 0
}

// restrict returns the node for those endings of an old node that meet the unmet clauses.
func (c *compiler) restrict(old int32, unmet uint64) int32 {
	if old <= finished || c.budget < 0 {
		return min(old, finished)
	}
	c.visited.reserve(1)
	visit := c.visited.number(unmet<<nodeBits | uint64(old))
	if int(visit) < len(c.results) {
		return c.results[visit]
	}
	c.budget--
	c.results = append(c.results, dead)
	n := c.from[old]
	skip, take := int32(dead), c.restrict(n.take, unmet&^c.meets[n.level])
	if unmet&c.ends[n.level] == 0 {
		skip = c.restrict(n.skip, unmet)
	}
	if skip == dead && take == dead {
		return dead
	}
	c.distinct.reserve(1)
	result := finished + 1 + int32(c.distinct.number(uint64(skip)<<nodeBits|uint64(take)))
	if int(result) == len(c.to.nodes) {
		c.to.add(int(n.level), skip, take)
	}
	c.results[visit] = result
	return result
}
