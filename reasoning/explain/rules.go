package explain

import "cluebot/clue"

// plainRules applies, once, the rules that look at one card, hand or entry.
func (p *prover) plainRules() {
	for h := range p.setup.Holders().All() {
		p.heldElsewhere(h)
		if h == clue.Envelope {
			p.categoryFilled()
		} else if h != clue.FaceUp && p.hardest >= HandSizes {
			p.handSize(h)
		}
	}
	p.onlyPlace()
	for _, clause := range p.clauses {
		if clause.Entry == 0 || p.hardest >= Clauses {
			p.lastOf(clause)
		}
	}
	for _, accusation := range p.wrong {
		p.wrongAccusation(accusation)
	}
}

func (p *prover) heldElsewhere(h clue.Holder) {
	for card := range p.has[h].cards.All() {
		argument := argue(Step{Rule: HeldElsewhere, Holders: h.Set()}, p.has[h].of(card.Set()))
		p.deny(argument, p.setup.Holders()&^h.Set(), card.Set())
	}
}

func (p *prover) onlyPlace() {
	places := p.setup.Holders() &^ clue.FaceUp.Set()
	for card := range (p.setup.Deck.Cards() &^ p.setup.FaceUp).All() {
		var left clue.HolderSet
		for h := range places.All() {
			if !p.lacks[h].cards.Has(card) {
				left |= h.Set()
			}
		}
		if left.Len() > 1 {
			continue
		}
		// With no place left, any one of them shows the contradiction.
		place := clue.Envelope
		if left != 0 {
			place = left.First()
		}
		var from []*proof
		for h := range (places &^ place.Set()).All() {
			from = append(from, p.lacks[h].proofs[card])
		}
		p.give(argue(Step{Rule: OnlyPlace}, from), place, card.Set())
	}
}

func (p *prover) handSize(h clue.Holder) {
	least, most := p.setup.Size(h)
	deck, has, lacks := p.setup.Deck.Cards(), &p.has[h], &p.lacks[h]
	if has.cards.Len() >= most {
		hand := has.plainest(has.cards, most)
		p.deny(argue(Step{Rule: HandFull, Cards: hand}, has.of(hand)), h.Set(), deck&^hand)
	}
	if p.may(h).Len() <= least {
		out := lacks.plainest(lacks.cards, deck.Len()-least)
		p.give(argue(Step{Rule: HandNeeds, Cards: deck &^ out}, lacks.of(out)), h, deck&^out)
	}
}

func (p *prover) categoryFilled() {
	envelope := &p.has[clue.Envelope]
	for card := range envelope.cards.All() {
		argument := argue(Step{Rule: CategoryFilled, Cards: card.Set()}, envelope.of(card.Set()))
		p.deny(argument, clue.Envelope.Set(), p.groups[p.setup.Deck.CategoryOf(card)]&^card.Set())
	}
}

func (p *prover) lastOf(c Clause) {
	*p.work++
	lacks := &p.lacks[c.Holder]
	if (c.Cards &^ lacks.cards).Len() > 1 {
		return
	}
	out := lacks.plainest(c.Cards&lacks.cards, c.Cards.Len()-1)
	step := Step{Rule: LastOfCategory, Cards: c.Cards}
	if c.Entry != 0 {
		step.Rule, step.Entries = LastOfClause, []clue.EntryID{c.Entry}
	}
	p.give(argue(step, lacks.of(out)), c.Holder, c.Cards&^out)
}

func (p *prover) wrongAccusation(e clue.Entry) {
	envelope := &p.has[clue.Envelope]
	if (e.Cards &^ envelope.cards).Len() > 1 {
		return
	}
	right := envelope.plainest(e.Cards&envelope.cards, e.Cards.Len()-1)
	step := Step{Rule: WrongAccusation, Cards: right, Entries: []clue.EntryID{e.ID}}
	p.deny(argue(step, envelope.of(right)), clue.Envelope.Set(), e.Cards&^right)
}
