package montecarlo

import (
	"context"

	"cluebot/internal/pool"
	"cluebot/internal/seeded"
	"cluebot/solver"
)

const (
	pilotRounds = 4
	// drawsPerStep sizes a round, since a longer deal has more bids to learn.
	drawsPerStep = 128
	// goodShare is the share of effective draws at which tuning stops.
	goodShare = 0.85
	// caution is about how many visits a node needs before its own record outweighs its cell's.
	caution = 100
	// A cell that is hit in less than this share of the draws that fit is rare.
	// Its bids rise until it is tried three times as often as that, since a
	// choice that is seldom tried can hide heavy deals.
	rareShare = 0.01
)

// A pilot is a round of draws that serves only to improve the bids.
type pilot struct {
	*plan
	draws []draw
	// surplus is how much more weight took a node's card than its bid foresaw,
	// and foreseen how much that was.
	surplus, foreseen []float64
	// tries counts the draws that picked each cell, and hits those of them that fit.
	tries, hits []int
	fitted      int
}

func newPilot(p *plan) *pilot {
	return &pilot{
		plan: p, draws: make([]draw, drawsPerStep*len(p.steps)),
		surplus: make([]float64, len(p.nodes)), foreseen: make([]float64, len(p.nodes)),
		tries: make([]int, len(p.cells)), hits: make([]int, len(p.cells)),
	}
}

// rounds is how many the context's budget allows. A round deals each card twice, once to learn from it.
func (p *pilot) rounds(ctx context.Context) uint64 {
	each := max(1, 2*len(p.draws)*len(p.steps))
	return uint64(solver.Budget(ctx, pilotRounds*each) / each)
}

// tune runs one round, and reports whether another could help.
func (p *pilot) tune(ctx context.Context, seed seeded.Seed) (more bool, err error) {
	err = pool.Each(ctx, len(p.steps), func(chunk int) error {
		rng := seed.Split(uint64(chunk)).Fast()
		for i := range drawsPerStep {
			p.draw(&rng, &p.draws[chunk*drawsPerStep+i])
		}
		return nil
	})
	if err != nil {
		return false, err
	}
	err = pool.Do(ctx, func() error {
		more = p.review()
		return nil
	})
	return more, err
}

func (p *pilot) review() (more bool) {
	all := p.count()
	if all.sum == 0 {
		return false
	}
	uneven := all.effective() < goodShare*float64(len(p.draws))
	if uneven {
		p.learn(all)
	}
	return p.encourageRare() || uneven
}

func (p *pilot) count() (all moments) {
	clear(p.tries)
	clear(p.hits)
	p.fitted = 0
	for i := range p.draws {
		d := &p.draws[i]
		all.add(d.weight)
		if d.weight > 0 {
			p.fitted++
		}
		for _, id := range d.picks[:d.length] {
			p.tries[id]++
			if d.weight > 0 {
				p.hits[id]++
			}
		}
	}
	return all
}

// encourageRare doubles the bids of the rare cells, and reports whether there were any.
func (p *pilot) encourageRare() (found bool) {
	few := int(rareShare * float64(p.fitted))
	for id, c := range p.cells {
		if p.hits[id] < few && p.tries[id] < 3*few {
			found = true
			for n := c.lo; n < c.hi; n++ {
				p.scale(c, n, 2)
			}
		}
	}
	return found
}

func (p *pilot) scale(c cell, n uint32, factor float64) {
	if bid := &p.nodes[n].bid; *bid != forced && *bid != 0 {
		*bid = c.tame(*bid * factor)
	}
}

func (p *pilot) learn(all moments) {
	size := float64(len(p.draws))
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
		p.scale(c, n, bounded(1+(p.surplus[n]+doubt*trend)/(p.foreseen[n]+doubt), 2))
	}
}
