package race

import (
	"cmp"

	"cluebot/clue"
	"cluebot/clue/mansion"
	"cluebot/internal/seeded"
	"cluebot/reasoning/rivals"
	"cluebot/solver"
)

// An outcome is how one playout ended. If it did not, the winner is [clue.Nobody].
type outcome struct {
	winner      clue.Holder
	turns, work int
}

// A playout plays a deal to the end. Seating it again reuses its memory.
type playout struct {
	start *start
	solver.Reasoner
	rng       seeded.Fast
	styles    [clue.MaxSeats]rivals.Style
	notebooks [clue.MaxSeats]solver.Notebook
	// seen is the cards of other holders that each seat has laid eyes on.
	seen [clue.MaxSeats]clue.CardSet
	// seenTwice is those shown again in this playout, and unanswered those asked for in vain.
	seenTwice, unanswered [clue.MaxSeats]clue.CardSet
	board                 mansion.Board
}

// seat gives each player what they would know by now in a world.
func (p *playout) seat(w *rivals.World, seed seeded.Seed) {
	s := p.start
	p.Reasoner, p.rng, p.styles, p.seen = solver.Reasoner{
		Limits: s.limits, Deal: &w.Deal,
	}, seed.Fast(), w.Styles, w.Seen
	p.board = s.board
	clear(p.seenTwice[:])
	clear(p.unanswered[:])
	for seat := range s.Seats().All() {
		n, known := &p.notebooks[seat], &s.public
		if seat == s.Viewer {
			known = &s.own
			p.seen[seat] |= s.peeked
		}
		n.Copy(known)
		n.May.Take(seat, w.Deal[seat])
		for from := range s.Seats().All() {
			n.May.Give(from, w.Seen[seat]&w.Deal[from])
		}
	}
	for _, seat := range s.peekers {
		p.peek(seat)
	}
}

func (p *playout) play(turnCap int) outcome {
	seat := p.start.first
	for turn := 1; turn <= turnCap; turn++ {
		if p.takeTurn(seat) {
			return outcome{seat, turn, p.Work}
		}
		seat = p.start.NextInPlay(seat, p.start.out)
	}
	return outcome{clue.Nobody, turnCap, p.Work}
}

// takeTurn reports whether the seat ends its turn with an accusation.
func (p *playout) takeTurn(seat clue.Holder) bool {
	if p.knows(seat) {
		return true
	}
	if p.board.Exists() {
		p.takeWalk(seat)
	} else {
		p.suggest(seat, p.ask(seat))
	}
	return p.knows(seat)
}

func (p *playout) unseen(seat clue.Holder) clue.CardSet {
	return p.start.Deck.Cards() &^ p.start.FaceUp &^ p.Deal[seat] &^ p.seen[seat]
}

func (p *playout) knows(seat clue.Holder) bool {
	if p.styles[seat].Deduces() {
		return p.Certain(&p.notebooks[seat])
	}
	p.Settle(&p.notebooks[seat]) // or its clauses would pile up
	return p.unseen(seat) == p.Deal[clue.Envelope]
}

// ask draws again when it has picked a card that can be ruled out. Only the cards drawn need a search.
func (p *playout) ask(seat clue.Holder) clue.CardSet {
	n, style := &p.notebooks[seat], p.styles[seat]
	if !style.Deduces() {
		cards, _ := style.Ask(&p.rng, p.start.Deck, p.Deal[seat], p.unseen(seat))
		return cards
	}
	for {
		cards, probes := style.Ask(&p.rng, p.start.Deck, p.Deal[seat], style.Favours(p.start.Deck, &n.May))
		for probes != 0 && p.Consider(n, probes&-probes) {
			probes &= probes - 1
		}
		if probes == 0 {
			return cards
		}
	}
}

func (p *playout) suggest(by clue.Holder, cards clue.CardSet) {
	notebooks, answered := p.notebooks[:len(p.start.Players)], false
	for seat := range p.start.After(by) {
		matches := p.Deal[seat] & cards
		for i := range notebooks {
			notebooks[i].Hear(seat, cards, matches != 0)
		}
		if matches == 0 {
			continue
		}
		p.reveal(seat, by, cmp.Or(matches&p.seen[by], matches))
		answered = true
		if p.start.Rule == clue.FirstAnswers {
			break
		}
	}
	if !answered {
		p.unanswered[by] |= cards
		p.peek(by)
	}
}

func (p *playout) peek(seat clue.Holder) {
	if unseen := p.Deal[clue.FaceDown] &^ p.seen[seat]; unseen != 0 {
		p.reveal(clue.FaceDown, seat, unseen)
	}
}

// reveal shows one of some cards.
func (p *playout) reveal(from, to clue.Holder, among clue.CardSet) {
	card := seeded.Bit(&p.rng, among)
	p.seenTwice[to] |= p.seen[to] & card
	p.seen[to] |= card
	p.notebooks[to].May.Give(from, card)
}
