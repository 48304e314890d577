package explain

import (
	"cmp"
	"slices"

	"cluebot/clue"
)

const (
	// mostClauses is how many of the shortest open clauses are combined.
	mostClauses = 48
	// mostShared is the most holders that are seen to share as many cards.
	mostShared = 4
	// mostPackings bounds the search for disjoint clauses in one hand.
	mostPackings = 500
)

// An openClause is one that is not yet met, cut down to the cards still possible.
type openClause struct {
	Clause
	ruledOut clue.CardSet
}

func (p *prover) openClauses() []openClause {
	var open []openClause
	for _, c := range p.clauses {
		left := c.Cards & p.may(c.Holder)
		if left != 0 && left&p.has[c.Holder].cards == 0 {
			open = append(open, openClause{Clause{c.Holder, left, c.Entry}, c.Cards &^ left})
		}
	}
	slices.SortStableFunc(open, func(a, b openClause) int { return cmp.Compare(a.Cards.Len(), b.Cards.Len()) })
	return open[:min(len(open), mostClauses)]
}

// combine makes an argument from clauses, and from what cut them down.
func (p *prover) combine(step Step, clauses []openClause, from []*proof) proof {
	for _, c := range clauses {
		step.Clauses = append(step.Clauses, c.Clause)
		if c.Entry != 0 {
			step.Entries = append(step.Entries, c.Entry)
		}
		from = append(from, p.lacks[c.Holder].of(c.ruledOut)...)
	}
	return argue(step, from)
}

// clauseRules applies, once, the rules that combine clauses.
func (p *prover) clauseRules() {
	if p.hardest < Sharing {
		return
	}
	open := p.openClauses()
	p.share(open, nil, 0, 0)
	if p.hardest < Packing {
		return
	}
	for h := range (p.setup.Seats() | p.setup.Holders()&clue.FaceDown.Set()).All() {
		p.fill(h, slices.DeleteFunc(slices.Clone(open), func(c openClause) bool { return c.Holder != h }))
	}
}

// share extends chosen with clauses of other holders, until they have only a card each between them.
func (p *prover) share(open, chosen []openClause, holders clue.HolderSet, cards clue.CardSet) {
	if len(chosen) > 1 && len(chosen) == cards.Len() {
		p.deny(p.combine(Step{Rule: SharedCards, Cards: cards, Holders: holders}, chosen, nil),
			p.setup.Holders()&^holders, cards)
		return
	}
	for i, c := range open {
		if !holders.Has(c.Holder) && (cards|c.Cards).Len() <= mostShared && !p.spent() {
			*p.work++
			p.share(open[i+1:], append(chosen, c), holders|c.Holder.Set(), cards|c.Cards)
		}
	}
}

// fill looks for as many disjoint clauses as a hand has room left.
func (p *prover) fill(h clue.Holder, open []openClause) {
	_, most := p.setup.Size(h)
	held, tries := p.has[h].cards, 0
	var pack func(open, chosen []openClause, cards clue.CardSet)
	pack = func(open, chosen []openClause, cards clue.CardSet) {
		if len(chosen) > 0 && held.Len()+len(chosen) == most {
			argument := p.combine(Step{Rule: ClausesFill, Cards: held}, chosen, p.has[h].of(held))
			p.deny(argument, h.Set(), p.setup.Deck.Cards()&^held&^cards)
			return
		}
		for i, c := range open {
			if c.Cards&cards == 0 && tries < mostPackings {
				tries++
				pack(open[i+1:], append(chosen, c), cards|c.Cards)
			}
		}
	}
	pack(open, nil, 0)
	*p.work += tries
}

// A party is some hands and some categories of the envelope, counted together.
type party struct {
	hands      clue.HolderSet
	categories clue.CardSet
	// cards are all that the party may hold.
	cards clue.CardSet
	// least sums what each member needs, and room what the seats among them can take.
	least, room int
}

// countHands finds parties that need every card they may hold, or more.
func (p *prover) countHands() {
	if p.hardest < Packing {
		return
	}
	var members []party
	allRoom := 0
	for h := range (p.setup.Holders() &^ clue.Envelope.Set() &^ clue.FaceUp.Set()).All() {
		least, most := p.setup.Size(h)
		allRoom += most
		if p.may(h) != p.has[h].cards || most > least {
			members = append(members,
				party{hands: h.Set(), cards: p.may(h), least: max(least, p.has[h].cards.Len()), room: most})
		}
	}
	for _, group := range p.groups {
		if group&p.has[clue.Envelope].cards == 0 {
			members = append(members, party{categories: group, cards: group & p.may(clue.Envelope), least: 1})
		}
	}
	spare := allRoom - p.setup.InHands() - p.setup.FaceDown
	var grow func(members []party, a party, categories int)
	grow = func(members []party, a party, categories int) {
		*p.work++
		// Hands of unknown size must also take whatever the other hands have no room for.
		if need := max(a.least, a.room-spare+categories); a.hands != 0 && need >= a.cards.Len() {
			p.count(a, need)
		}
		for i, b := range members {
			joined := party{
				a.hands | b.hands, a.categories | b.categories, a.cards | b.cards, a.least + b.least, a.room + b.room,
			}
			grow(members[i+1:], joined, categories+min(b.categories.Len(), 1))
		}
	}
	grow(members, party{}, 0)
}

// count keeps a party's cards from everybody else, or notes that there are too few.
func (p *prover) count(a party, need int) {
	others, short := p.setup.Holders()&^a.hands&^clue.Envelope.Set(), need > a.cards.Len()
	news := p.may(clue.Envelope) & a.cards &^ a.categories
	for h := range others.All() {
		news |= p.may(h) & a.cards
	}
	if news == 0 && !short {
		return
	}
	argument := p.countingArgument(a, need)
	*p.work += len(argument.from)
	if !short {
		p.deny(argument, others, a.cards)
		p.deny(argument, clue.Envelope.Set(), a.cards&^a.categories)
	} else if p.shortage == nil || argument.cost < p.shortage.cost {
		argument.Rule, p.shortage = Shortage, &argument
	}
}

func (p *prover) countingArgument(a party, need int) proof {
	step := Step{Rule: Counting, Cards: a.cards, Holders: a.hands, Count: need}
	from := p.lacks[clue.Envelope].of(a.categories &^ a.cards)
	for h := range a.hands.All() {
		from = append(from, p.lacks[h].of(p.setup.Deck.Cards()&^a.cards)...)
		if least, _ := p.setup.Size(h); p.has[h].cards.Len() > least {
			from = append(from, p.has[h].of(p.has[h].cards)...)
		}
	}
	for _, group := range p.groups {
		if group&a.categories != 0 {
			step.Clauses = append(step.Clauses, Clause{Holder: clue.Envelope, Cards: group & a.cards})
		}
	}
	return argue(step, from)
}
