package explain

import "cluebot/clue"

// mostWork bounds one proof, in rules tried. It is a count, so that the answer is the same anywhere.
const mostWork = 1_500_000

// A prover keeps the cheapest known proof of each fact. Copying it starts a supposition.
type prover struct {
	setup      *clue.Setup
	groups     []clue.CardSet
	clauses    []Clause
	wrong      []clue.Entry
	has, lacks [clue.MaxHolders]facts
	// shortage is set when a supposition leaves too few cards to go round.
	shortage *proof
	changed  bool
	work     *int
	// hardest is the last level whose rules are tried.
	hardest Level
}

// facts are the cards that one holder is proved to have, or to lack.
type facts struct {
	cards  clue.CardSet
	proofs [clue.MaxCards]*proof
}

func (f *facts) of(cards clue.CardSet) []*proof {
	proofs := make([]*proof, 0, cards.Len())
	for card := range cards.All() {
		proofs = append(proofs, f.proofs[card])
	}
	return proofs
}

// plainest returns the n cards among these whose proofs cost least.
func (f *facts) plainest(among clue.CardSet, n int) clue.CardSet {
	for among.Len() > n {
		hardest := among.First()
		for card := range among.All() {
			if f.proofs[card].cost >= f.proofs[hardest].cost {
				hardest = card
			}
		}
		among &^= hardest.Set()
	}
	return among
}

func newProver(v clue.View) *prover {
	p := &prover{setup: &v.Setup, groups: v.Deck.Groups(), work: new(int), hardest: Suppositions}
	faceUp := argue(Step{Rule: FaceUp})
	p.give(faceUp, clue.FaceUp, v.FaceUp)
	p.deny(faceUp, clue.FaceUp.Set(), v.Deck.Cards()&^v.FaceUp)
	p.deny(faceUp, v.Holders()&^clue.FaceUp.Set(), v.FaceUp)
	for _, entry := range v.Entries {
		p.read(entry)
	}
	for _, group := range p.groups {
		p.clauses = append(p.clauses, Clause{Holder: clue.Envelope, Cards: group})
	}
	return p
}

func (p *prover) read(e clue.Entry) {
	by := func(rule Rule) proof { return argue(Step{Rule: rule, Entries: []clue.EntryID{e.ID}}) }
	switch e.Kind {
	case clue.Suggestion:
		p.deny(by(Passed), e.Passes, e.Cards)
		for seat := range e.Shows.All() {
			p.clauses = append(p.clauses, Clause{seat, e.Cards, e.ID})
		}
	case clue.Accusation:
		if e.Correct {
			p.give(by(Stated), clue.Envelope, e.Cards)
		} else {
			p.wrong = append(p.wrong, e)
		}
	case clue.Hand:
		p.give(by(Stated), e.Holder, e.Cards)
		p.deny(by(WholeHand), e.Holder.Set(), p.setup.Deck.Cards()&^e.Cards)
	case clue.Has:
		p.give(by(Stated), e.Holder, e.Cards)
	case clue.Shown:
		p.give(by(Seen), e.Holder, e.Cards)
	case clue.Lacks:
		p.deny(by(Stated), e.Subjects(), e.Cards)
	case clue.OneOf:
		for h := range e.Subjects().All() {
			p.clauses = append(p.clauses, Clause{h, e.Cards, e.ID})
		}
	}
}

func (p *prover) side(f Fact) *facts {
	if f.Has {
		return &p.has[f.Holder]
	}
	return &p.lacks[f.Holder]
}

func (p *prover) proofOf(f Fact) *proof { return p.side(f).proofs[f.Card] }

// may returns the cards that a holder is not proved to lack.
func (p *prover) may(h clue.Holder) clue.CardSet { return p.setup.Deck.Cards() &^ p.lacks[h].cards }

// learn keeps an argument for a fact if it is the best so far. A supposition never replaces what is known.
func (p *prover) learn(argument proof, f Fact) {
	*p.work++
	if old := p.proofOf(f); old != nil && (old.cost <= argument.cost || argument.Supposed && !old.Supposed) {
		return
	}
	kept := argument
	kept.Fact = f
	side := p.side(f)
	side.cards |= f.Card.Set()
	side.proofs[f.Card], p.changed = &kept, true
}

func (p *prover) give(argument proof, h clue.Holder, cards clue.CardSet) {
	for card := range cards.All() {
		p.learn(argument, Fact{h, card, true})
	}
}

func (p *prover) deny(argument proof, holders clue.HolderSet, cards clue.CardSet) {
	for h := range holders.All() {
		for card := range cards.All() {
			p.learn(argument, Fact{h, card, false})
		}
	}
}

func (p *prover) spent() bool { return *p.work > mostWork }

// settle applies the rules until done, or until nothing improves. Any progress restarts from the plainest.
func (p *prover) settle(done func() bool) {
	tiers := []func(){p.plainRules, p.clauseRules, p.countHands}
	for tier := 0; tier < len(tiers) && !p.spent() && !done(); tier++ {
		p.changed = false
		tiers[tier]()
		if p.changed {
			tier = -1
		}
	}
}
