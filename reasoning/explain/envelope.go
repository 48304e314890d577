package explain

import (
	"slices"

	"cluebot/clue"
)

// A Level is a set of rules. Each includes those before it.
type Level int

// The levels, easiest first.
const (
	// Elimination crosses off what is recorded, until a card has one place or a category one card.
	Elimination Level = iota
	// Clauses adds [LastOfClause].
	Clauses
	// HandSizes adds [HandFull] and [HandNeeds].
	HandSizes
	// Sharing adds [SharedCards].
	Sharing
	// Packing adds [ClausesFill] and [Counting].
	Packing
	// Suppositions adds [Suppose].
	Suppositions
)

// Envelope proves every card of the envelope without search, from a view that
// some deal fits. It tries the levels in order up to the hardest, and returns the
// first that suffices. There are no steps if none does. A card of the envelope
// comes among the last steps, unless another rests on it.
func Envelope(v clue.View, hardest Level) ([]Step, Level) {
	p := newProver(v)
	for p.hardest = Elimination; p.hardest <= hardest; p.hardest++ {
		p.settle(func() bool { return false })
		if p.hardest == Suppositions {
			p.refuteEnvelopes()
		}
		if p.solved() {
			return p.envelopeSteps(), p.hardest
		}
	}
	return nil, hardest
}

func (p *prover) solved() bool { return p.has[clue.Envelope].cards.Len() == len(p.groups) }

// refuteEnvelopes tries each card that is left in the envelope, as a player would, and crosses off the
// plainest failure.
func (p *prover) refuteEnvelopes() {
	for n := 0; n < mostSuppositions && !p.solved(); n++ {
		var best *proof
		for card := range (p.may(clue.Envelope) &^ p.has[clue.Envelope].cards).All() {
			if lemma := p.refute(Fact{clue.Envelope, card, false}); lemma != nil &&
				(best == nil || lemma.cost < best.cost) {
				best = lemma
			}
		}
		if best == nil {
			return
		}
		p.learn(*best, best.Fact)
		p.settle(func() bool { return false })
	}
}

func (p *prover) envelopeSteps() []Step {
	envelope := &p.has[clue.Envelope]
	goals := envelope.of(envelope.cards)
	slices.SortStableFunc(goals, func(a, b *proof) int { return a.cost - b.cost })
	// The root only orders the proofs, so its own step is cut off.
	var root proof
	for _, goal := range goals {
		root.from = append(root.from, goal.from...)
	}
	root.from = append(root.from, goals...)
	steps := root.steps()
	return steps[:len(steps)-1]
}
