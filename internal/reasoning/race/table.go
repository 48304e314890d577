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

// A table plays deals out one after another, and reuses its memory.
type table struct {
	start *start
	reasoner
	rng   streams.Fast
	minds [clue.MaxSeats]mind
	// seen is the cards of other holders that each seat has laid eyes on.
	seen [clue.MaxSeats]clue.CardSet
}

// seat gives each player what they would know by now if the cards lay as in deal.
func (t *table) seat(deal *clue.Deal, seed streams.Seed) {
	s := t.start
	t.reasoner, t.rng = reasoner{limits: &s.limits, deal: deal}, seed.Fast()
	for seat := range s.Seats().All() {
		m, known := &t.minds[seat], &s.public
		t.seen[seat] = 0
		if seat == s.Viewer {
			known, t.seen[seat] = &s.own, s.peeked
		}
		m.copy(known)
		m.may.give(seat, deal[seat])
		m.may[seat] = deal[seat]
	}
	for _, show := range s.shows {
		t.reveal(show.by, show.to, t.pick(deal[show.by]&show.among))
	}
	for _, seat := range s.peekers {
		t.peek(seat)
	}
}

func (t *table) play(turnCap int) outcome {
	seat := t.start.first
	for turn := 1; turn <= turnCap; turn++ {
		if t.takeTurn(seat) {
			return outcome{seat, turn, t.work}
		}
		for seat = t.next(seat); t.start.out.Has(seat); {
			seat = t.next(seat)
		}
	}
	return outcome{clue.Nobody, turnCap, t.work}
}

func (t *table) next(seat clue.Holder) clue.Holder {
	if int(seat)+1 == len(t.start.Players) {
		return 0
	}
	return seat + 1
}

// takeTurn reports whether the seat ends its turn with an accusation.
func (t *table) takeTurn(seat clue.Holder) bool {
	m := &t.minds[seat]
	if t.certain(m) {
		return true
	}
	var cards clue.CardSet
	for _, group := range t.groups {
		cards |= t.suspect(m, group)
	}
	t.suggest(seat, cards)
	return t.certain(m)
}

// suspect draws a card that may be in the envelope. Only the cards drawn need a search.
func (t *table) suspect(m *mind, group clue.CardSet) clue.CardSet {
	for {
		if card := t.pick(m.may[clue.Envelope] & group); t.consider(m, card) {
			return card
		}
	}
}

func (t *table) suggest(by clue.Holder, cards clue.CardSet) {
	minds, answered := t.minds[:len(t.start.Players)], false
	for seat := t.next(by); seat != by; seat = t.next(seat) {
		matches := t.deal[seat] & cards
		for i := range minds {
			minds[i].hear(seat, cards, matches != 0)
		}
		if matches == 0 {
			continue
		}
		if again := matches & t.seen[by]; again != 0 {
			matches = again
		}
		t.reveal(seat, by, t.pick(matches))
		if answered = true; t.start.Rule == clue.FirstAnswers {
			break
		}
	}
	if !answered {
		t.peek(by)
	}
}

func (t *table) peek(seat clue.Holder) {
	if unseen := t.deal[clue.FaceDown] &^ t.seen[seat]; unseen != 0 {
		t.reveal(clue.FaceDown, seat, t.pick(unseen))
	}
}

func (t *table) reveal(from, to clue.Holder, card clue.CardSet) {
	t.seen[to] |= card
	t.minds[to].may.give(from, card)
}

// pick returns one of the cards at random.
func (t *table) pick(cards clue.CardSet) clue.CardSet {
	skip, _ := bits.Mul64(t.rng.Uint64(), uint64(cards.Len()))
	for range skip {
		cards &= cards - 1
	}
	return cards & -cards
}
