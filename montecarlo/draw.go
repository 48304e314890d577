package montecarlo

import (
	"math"

	"cluebot/clue"
	"cluebot/internal/seeded"
)

// A draw is one walk through a plan.
type draw struct {
	deal clue.Deal
	// weight is the inverse of the walk's chance, or 0 if the deal does not fit.
	weight float64
	// picks are the cells chosen in the steps up to length.
	picks  [mostSteps]uint16
	length int
}

// draw deals once into d. Nearly all of a simulation is spent here.
func (p *plan) draw(rng *seeded.Fast, d *draw) {
	d.deal, d.weight, d.length = p.settled, 0, 0
	if p.hopeless {
		return
	}
	var (
		sums [len(walkers{})]float64
		from walkers
	)
	at, nodes, weight := p.roots, p.nodes, 1.0
	for i := range p.steps {
		s := &p.steps[i]
		total := 0.0
		for j, h := range s.holders {
			id := at[h&15]
			n := &nodes[id]
			total += n.bid
			sums[j&15], from[j&15], at[h&15] = total, id, n.skip
		}
		if total == 0 || total > 1.5*forced { // nobody can take the card, or two must
			d.length = i
			return
		}
		// Counting sign bits finds the winner with no branch to mispredict.
		mark, winner := rng.Unit()*total, 0
		for _, sum := range sums[:len(s.holders)-1] {
			winner += int(math.Float64bits(sum-mark) >> 63)
		}
		h, n := s.holders[winner], &nodes[from[winner&15]]
		at[h&15] = n.take
		weight *= total / n.bid
		d.deal[h] |= s.card
		d.picks[i] = uint16(s.first + winner)
	}
	d.length = len(p.steps)
	for _, clause := range p.unchecked {
		if d.deal[clause.Holder]&clause.Cards == 0 {
			return
		}
	}
	d.weight = weight
}
