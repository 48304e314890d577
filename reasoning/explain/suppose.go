package explain

import (
	"cluebot/clue"
	"cluebot/solver"
)

const (
	// plainCost is a proof so short that looking further is pointless.
	plainCost = 4
	// longestChain is the most inferences that a reader is asked to follow under one supposition.
	longestChain = 8
	// mostSuppositions is the most that one explanation may hold.
	mostSuppositions = 3
)

// prove returns the plainest proof that it finds, or nil. Where the rules
// stall, it refutes the opposite of the goal, or of a fact that may lead to it.
func (p *prover) prove(t *solver.Table, goal Fact) *proof {
	for {
		p.settle(func() bool { return p.proofOf(goal) != nil && p.proofOf(goal).cost <= plainCost })
		found := p.proofOf(goal)
		if found == nil {
			found = p.refute(goal)
		}
		if found != nil {
			if suppositions(found) > mostSuppositions {
				return nil
			}
			return found
		}
		lemma := p.plainestLemma(t)
		if lemma == nil {
			return nil
		}
		p.learn(*lemma, lemma.Fact)
	}
}

func suppositions(p *proof) int {
	n := 0
	for _, step := range p.steps() {
		if step.Rule == Suppose {
			n++
		}
	}
	return n
}

// plainestLemma tries each certain cell that is not yet proved.
func (p *prover) plainestLemma(t *solver.Table) *proof {
	var best *proof
	for h := range p.setup.Holders().All() {
		for card := range (p.may(h) &^ p.has[h].cards).All() {
			f := Fact{h, card, t.Possible[card].Has(h)}
			if !certain(t, f) || p.spent() {
				continue
			}
			if lemma := p.refute(f); lemma != nil && (best == nil || lemma.cost < best.cost) {
				best = lemma
			}
		}
	}
	return best
}

// refute proves a fact by a short chain from its opposite to a contradiction, or returns nil.
func (p *prover) refute(f Fact) *proof {
	trial := *p
	trial.learn(argue(Step{Rule: Suppose, Supposed: true}), f.opposite())
	trial.settle(func() bool { return trial.contradiction(f) != nil })
	found := trial.contradiction(f)
	if found == nil || inferences(found.chain()) > longestChain {
		return nil
	}
	return found
}

// contradiction returns the plainest refutation in sight of the opposite of f, or nil.
func (p *prover) contradiction(f Fact) *proof {
	var best *proof
	consider := func(from ...*proof) {
		if argument := argue(Step{Rule: Refuted, Fact: f}, from); best == nil || argument.cost < best.cost {
			argument.Supposed, best = false, &argument
		}
	}
	for h := range p.setup.Holders().All() {
		for card := range (p.has[h].cards & p.lacks[h].cards).All() {
			// The unconditional one comes first, so that the supposed steps stay in one run.
			a, b := p.has[h].proofs[card], p.lacks[h].proofs[card]
			if a.Supposed {
				a, b = b, a
			}
			consider(a, b)
		}
	}
	if p.shortage != nil {
		p.shortage.Fact = f.opposite()
		consider(p.shortage)
	}
	return best
}

// inferences counts the arguments in a chain, where one argument may give several facts.
func inferences(chain []*proof) int {
	type argument struct {
		rule   Rule
		holder clue.Holder
		cards  clue.CardSet
	}
	seen := map[argument]bool{}
	for _, p := range chain {
		switch p.Rule {
		case Suppose, Refuted, HeldElsewhere:
		case OnlyPlace:
			seen[argument{p.Rule, p.Fact.Holder, p.Fact.Card.Set()}] = true
		default:
			seen[argument{p.Rule, p.Fact.Holder, p.Cards}] = true
		}
	}
	return len(seen)
}
