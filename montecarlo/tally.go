package montecarlo

import (
	"math"

	"cluebot/clue"
	"cluebot/internal/seeded"
	"cluebot/solver"
)

// z95 is the half-width of a 95% interval, in standard deviations.
const z95 = 1.959964

// moments sums some weights and their squares.
type moments struct{ sum, squares float64 }

func (m *moments) add(weight float64) { m.merge(moments{weight, weight * weight}) }

func (m *moments) merge(other moments) {
	m.sum += other.sum
	m.squares += other.squares
}

// effective is the number of equally weighted draws that would be worth as much.
func (m moments) effective() float64 {
	if m.sum == 0 {
		return 0
	}
	return m.sum / m.squares * m.sum
}

// usual is the mean weight, itself weighted.
func (m moments) usual() float64 {
	if m.sum <= 0 {
		return 0
	}
	// The bound holds of true sums, and guards against rounding in differences.
	return min(m.squares/m.sum, math.Sqrt(m.squares))
}

// A tally sums the weights of some draws, in all and for each cell.
type tally struct {
	all   moments
	cells []moments
	// envelopes lists the draws that fit, if solutions are wanted.
	envelopes []solver.Solution
}

// fill replaces the tally with that of n new draws.
func (t *tally) fill(p *plan, seed seeded.Seed, n int, wantEnvelopes bool) {
	// Working on copies keeps cores from writing next to each other.
	var (
		all moments
		sum [mostSteps * clue.MaxHolders]moments
		d   draw
	)
	rng, envelopes := seed.Fast(), t.envelopes[:0]
	for range n {
		p.draw(&rng, &d)
		if d.weight == 0 {
			continue
		}
		one := moments{d.weight, d.weight * d.weight}
		all.merge(one)
		for _, id := range d.picks[:d.length] {
			sum[id].merge(one)
		}
		if wantEnvelopes {
			envelopes = append(envelopes, solver.Solution{Cards: d.deal[clue.Envelope], Probability: d.weight})
		}
	}
	*t = tally{all, append(t.cells[:0], sum[:len(p.cells)]...), envelopes}
}

func (t *tally) merge(other *tally) {
	t.all.merge(other.all)
	for id, m := range other.cells {
		t.cells[id].merge(m)
	}
}

// estimate returns a cell's share of the weight, and the margin of that share.
func (t *tally) estimate(id int) (share, margin float64) {
	if t.all.sum == 0 {
		return 0, 1
	}
	in := t.cells[id]
	share = in.sum / t.all.sum
	out := moments{t.all.sum - in.sum, max(t.all.squares-in.squares, 0)}
	spread := in.squares*(1-share)*(1-share) + out.squares*share*share
	// The variance of a sample says nothing of what it missed, so allow for z²
	// more draws, each as heavy as is usual on the heavier side of the question.
	missed := z95 * z95 * max(t.all.usual(), in.usual(), out.usual()) / t.all.sum
	return share, min(math.Hypot(z95*math.Sqrt(spread)/t.all.sum, missed), 1)
}

// margin is the widest margin of any real card.
func (t *tally) margin(p *plan) float64 {
	worst := 0.0
	for id, c := range p.cells {
		if p.steps[c.step].card != blank {
			_, margin := t.estimate(id)
			worst = max(worst, margin)
		}
	}
	return worst
}

// write sets the odds and margins of the open cards.
func (t *tally) write(p *plan, r *Result) {
	// A cell that was never hit gets a tenth of a draw, since only proof makes odds 0 or 1.
	least := 0.1 / (t.all.effective() + 1)
	for _, s := range p.steps {
		if s.card == blank {
			continue
		}
		c, total := s.card.First(), 0.0
		for j, h := range s.holders {
			share, margin := t.estimate(s.first + j)
			if share > 0 {
				r.Unsettled[c] &^= h.Set()
			}
			r.Odds[c][h], r.Margins[c][h] = max(share, least), margin
			total += r.Odds[c][h]
		}
		for _, h := range s.holders {
			r.Odds[c][h] /= total
		}
	}
	for h, cards := range p.settled {
		for c := range cards.All() {
			r.Odds[c][h], r.Unsettled[c] = 1, 0
		}
	}
}
