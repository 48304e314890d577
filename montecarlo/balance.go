package montecarlo

import (
	"math"
	"slices"

	"cluebot/clue"
)

const (
	// Left to run, propagation can talk itself into one family of deals and
	// starve another, which no margin would show. So it stops early, and a
	// demand or a bid stays within a fixed factor of its rivals'.
	sweeps       = 4
	widestDemand = 10
	widestBid    = 30
	// roomCorrection is how much of the correction in setBids to apply. All of
	// it is best for an empty log, and about this much once there are clauses.
	roomCorrection = 0.6
	// forced is the bid of a holder who must have the card. It swamps any other.
	forced = 1e100
)

// A market is the state of belief propagation among the holders.
type market struct {
	*plan
	// demand is how much more a cell's holder can do with the card than without.
	demand []float64
	// supply is the inverse of the other holders' demand for a cell's card.
	supply []float64
	// before and after weigh the ways to reach a node and to go on from it.
	// A way weighs the product of the supplies of the cards that it takes.
	before, after []float64
}

// balance lets the holders answer each other's demands, and sets every bid from them.
func (p *plan) balance() {
	if p.hopeless {
		return
	}
	m := market{
		plan:   p,
		demand: slices.Repeat([]float64{1}, len(p.cells)),
		supply: make([]float64, len(p.cells)),
		before: make([]float64, len(p.nodes)),
		after:  make([]float64, len(p.nodes)),
	}
	m.after[fullHand] = 1
	for range sweeps {
		for h, cells := range p.byHolder {
			m.weighEndings(cells)
			m.updateDemand(p.roots[h], cells)
		}
	}
	for id := range p.cells {
		m.setBids(id)
	}
}

func (m *market) weighEndings(cells []int) {
	for _, id := range slices.Backward(cells) {
		c := m.cells[id]
		s, others := m.steps[c.step], 0.0
		for rival := s.first; rival < s.first+len(s.holders); rival++ {
			if rival != id {
				others += m.demand[rival]
			}
		}
		m.supply[id] = 1 / bounded(others, 1e5)
		for n := c.lo; n < c.hi; n++ {
			m.after[n] = m.after[m.nodes[n].skip] + m.supply[id]*m.after[m.nodes[n].take]
			m.before[n] = 0
		}
	}
}

func (m *market) updateDemand(root uint32, cells []int) {
	m.before[root] = 1
	for _, id := range cells {
		var with, without float64
		for n := m.cells[id].lo; n < m.cells[id].hi; n++ {
			skip, take, ways := m.nodes[n].skip, m.nodes[n].take, m.before[n]
			m.before[skip] += ways
			m.before[take] += ways * m.supply[id]
			with += ways * m.after[take]
			without += ways * m.after[skip]
		}
		demand := bounded(with/without*m.supply[id], widestDemand) / m.supply[id]
		// Going half way keeps rivals from swinging back and forth.
		m.demand[id] = math.Sqrt(m.demand[id] * demand)
	}
}

// setBids sets the bids of one cell's nodes.
//
// Propagation treats the holders as independent, which overstates the effect of
// room: one with much room left has rivals with little, and that is counted on
// both sides. Scaling by the chance of passing with that much room corrects it.
func (m *market) setBids(id int) {
	c := &m.cells[id]
	c.rivals = 1 / m.supply[id]
	var passes, visits [clue.MaxCards + 1]float64
	var allPasses, allVisits float64
	for n := c.lo; n < c.hi; n++ {
		pass, visit := m.before[n]*m.after[m.nodes[n].skip], m.before[n]*m.after[n]
		passes[m.rooms[n]] += pass
		visits[m.rooms[n]] += visit
		allPasses += pass
		allVisits += visit
	}
	for n := c.lo; n < c.hi; n++ {
		switch at, room := &m.nodes[n], m.rooms[n]; {
		case at.skip == deadEnd:
			at.bid = forced
		case at.take != deadEnd:
			correction := bounded(passes[room]/visits[room]*allVisits/allPasses, 10)
			at.bid = c.tame(m.after[at.take] / m.after[at.skip] * math.Pow(correction, roomCorrection))
		}
	}
}

// tame keeps a bid within reach of its rivals'.
func (c *cell) tame(bid float64) float64 { return c.rivals * bounded(bid/c.rivals, widestBid) }

// bounded keeps x between limit and its inverse. A ratio of nothing to nothing is 1.
func bounded(x, limit float64) float64 {
	if math.IsNaN(x) {
		return 1
	}
	return max(1/limit, min(x, limit))
}
