package montecarlo

import "cluebot/internal/streams"

const (
	pilotRounds = 4
	pilotDraws  = 2048
	// goodShare is the share of effective draws at which tuning stops.
	goodShare = 0.85
	// caution is about how many visits a node needs before its own record outweighs its cell's.
	caution = 20
)

// A pilot is a round of draws that serves only to improve the bids.
type pilot struct {
	*plan
	draws []draw
	// surplus is how much more weight took a node's card than its bid foresaw,
	// and foreseen how much that was.
	surplus, foreseen []float64
}

func newPilot(p *plan) *pilot {
	return &pilot{p, make([]draw, pilotDraws), make([]float64, len(p.nodes)), make([]float64, len(p.nodes))}
}

// tune runs one round, and reports whether another could help.
func (p *pilot) tune(seed streams.Seed) bool {
	rng := seed.Fast()
	var all moments
	for i := range p.draws {
		p.draw(&rng, &p.draws[i])
		all.add(p.draws[i].weight)
	}
	size := float64(len(p.draws))
	if all.sum == 0 || all.effective() > goodShare*size {
		return false
	}
	clear(p.surplus)
	clear(p.foreseen)
	for i := range p.draws {
		p.replay(&p.draws[i], p.draws[i].weight*size/all.sum)
	}
	// The more the weights vary, the more evidence it takes to move a bid.
	doubt := caution * (size/all.effective() - 1)
	for _, c := range p.cells {
		p.adjust(c, doubt)
	}
	return true
}

// replay credits a draw's choices with its weight, given relative to the mean.
// Only the part above or below the mean counts, since the rest is pure noise.
func (p *pilot) replay(d *draw, weight float64) {
	at := p.roots
	for i, s := range p.steps[:d.length] {
		total := 0.0
		for _, h := range s.holders {
			total += p.nodes[at[h]].bid
		}
		scale, winner := 1/total, s.holders[int(d.picks[i])-s.first]
		won := at[winner]
		for _, h := range s.holders {
			n := at[h]
			chance := p.nodes[n].bid * scale
			p.surplus[n] -= (weight - 1) * chance
			p.foreseen[n] += (weight + 1) / 2 * chance
			at[h] = p.nodes[n].skip
		}
		p.surplus[won] += weight - 1
		at[winner] = p.nodes[won].take
	}
}

// adjust scales the bids of a cell. A node that was seldom seen follows the cell as a whole.
func (p *pilot) adjust(c cell, doubt float64) {
	var surplus, foreseen float64
	for n := c.lo; n < c.hi; n++ {
		if p.nodes[n].bid != forced {
			surplus += p.surplus[n]
			foreseen += p.foreseen[n]
		}
	}
	trend := surplus / (foreseen + doubt)
	for n := c.lo; n < c.hi; n++ {
		if bid := &p.nodes[n].bid; *bid != forced && *bid != 0 {
			*bid = c.tame(*bid * bounded(1+(p.surplus[n]+doubt*trend)/(p.foreseen[n]+doubt), 2))
		}
	}
}
