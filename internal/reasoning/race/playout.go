package race

import (
	"math/bits"

	"cluebot/clue"
	"cluebot/internal/plumbing/streams"
)

// An outcome is how one playout ended. If it did not, the winner is [clue.Nobody].
type outcome struct {
	winner      clue.Holder
	turns, work int
}

// A playout plays a deal to the end. Seating it again reuses its memory.
type playout struct {
	start *start
	reasoner
	rng       streams.Fast
	notebooks [clue.MaxSeats]notebook
	// seen is the cards of other holders that each seat has laid eyes on.
	seen [clue.MaxSeats]clue.CardSet
}

// seat gives each player what they would know by now if the cards lay as in deal.
func (p *playout) seat(deal *clue.Deal, seed streams.Seed) {
	s := p.start
	p.reasoner, p.rng = reasoner{limits: &s.limits, deal: deal}, seed.Fast()
	for seat := range s.Seats().All() {
		n, known := &p.notebooks[seat], &s.public
		p.seen[seat] = 0
		if seat == s.Viewer {
			known, p.seen[seat] = &s.own, s.peeked
		}
		n.copy(known)
		n.may.give(seat, deal[seat])
		n.may[seat] = deal[seat]
	}
	for _, show := range s.shows {
		p.reveal(show.by, show.to, p.pick(deal[show.by]&show.among))
	}
	for _, seat := range s.peekers {
		p.peek(seat)
	}
}

func (p *playout) play(turnCap int) outcome {
	seat := p.start.first
	for turn := 1; turn <= turnCap; turn++ {
		if p.takeTurn(seat) {
			return outcome{seat, turn, p.work}
		}
		seat = p.start.NextInPlay(seat, p.start.out)
	}
	return outcome{clue.Nobody, turnCap, p.work}
}

// takeTurn reports whether the seat ends its turn with an accusation.
func (p *playout) takeTurn(seat clue.Holder) bool {
	n := &p.notebooks[seat]
	if p.certain(n) {
		return true
	}
	var cards clue.CardSet
	for _, group := range p.groups {
		cards |= p.suspect(n, group)
	}
	p.suggest(seat, cards)
	return p.certain(n)
}

// suspect draws a card that may be in the envelope. Only the cards drawn need a search.
func (p *playout) suspect(n *notebook, group clue.CardSet) clue.CardSet {
	for {
		if card := p.pick(n.may[clue.Envelope] & group); p.consider(n, card) {
			return card
		}
	}
}

func (p *playout) suggest(by clue.Holder, cards clue.CardSet) {
	notebooks, answered := p.notebooks[:len(p.start.Players)], false
	for seat := range p.start.After(by) {
		matches := p.deal[seat] & cards
		for i := range notebooks {
			notebooks[i].hear(seat, cards, matches != 0)
		}
		if matches == 0 {
			continue
		}
		if again := matches & p.seen[by]; again != 0 {
			matches = again
		}
		p.reveal(seat, by, p.pick(matches))
		if answered = true; p.start.Rule == clue.FirstAnswers {
			break
		}
	}
	if !answered {
		p.peek(by)
	}
}

func (p *playout) peek(seat clue.Holder) {
	if unseen := p.deal[clue.FaceDown] &^ p.seen[seat]; unseen != 0 {
		p.reveal(clue.FaceDown, seat, p.pick(unseen))
	}
}

func (p *playout) reveal(from, to clue.Holder, card clue.CardSet) {
	p.seen[to] |= card
	p.notebooks[to].may.give(from, card)
}

// pick returns one of the cards at random.
func (p *playout) pick(cards clue.CardSet) clue.CardSet {
	skip, _ := bits.Mul64(p.rng.Uint64(), uint64(cards.Len()))
	for range skip {
		cards &= cards - 1
	}
	return cards & -cards
}
