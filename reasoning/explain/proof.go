package explain

import "slices"

// effort is how hard each rule is to follow. A proof costs its own and its premises'.
func (r Rule) effort() int {
	switch r {
	case FaceUp, HeldElsewhere, Suppose:
		return 1
	case Stated, Seen, WholeHand:
		return 2
	case Passed, CategoryFilled:
		return 3
	case SharedCards, ClausesFill:
		return 20
	case Counting, Shortage, Refuted:
		return 50
	default:
		return 6
	}
}

// A proof is a step with the proofs of its premises. It never changes once it is known.
type proof struct {
	Step
	from []*proof
	cost int
}

// mostCost keeps the sums of deep proofs from overflowing.
const mostCost = 1 << 40

func argue(step Step, from ...[]*proof) proof {
	p := proof{Step: step, from: slices.Concat(from...), cost: step.Rule.effort()}
	for _, premise := range p.from {
		p.cost = min(p.cost+premise.cost, mostCost)
		p.Supposed = p.Supposed || premise.Supposed
	}
	return p
}

// steps lists what the proof needs, premises first, with each supposition in one run.
func (p *proof) steps() []Step {
	var steps []Step
	index := map[*proof]int{}
	var add func(*proof)
	add = func(p *proof) {
		if _, done := index[p]; done {
			return
		}
		if p.Rule == Refuted {
			for _, supposed := range p.chain() {
				for _, premise := range supposed.from {
					if !premise.Supposed {
						add(premise)
					}
				}
			}
		}
		step := p.Step
		for _, premise := range p.from {
			add(premise)
			step.Premises = append(step.Premises, index[premise])
		}
		index[p], steps = len(steps), append(steps, step)
	}
	add(p)
	return steps
}

// chain returns a refutation and the steps of it that rest on its supposition.
func (p *proof) chain() []*proof {
	chain := []*proof{p}
	for i := 0; i < len(chain); i++ {
		for _, premise := range chain[i].from {
			if premise.Supposed && !slices.Contains(chain, premise) {
				chain = append(chain, premise)
			}
		}
	}
	return chain
}
