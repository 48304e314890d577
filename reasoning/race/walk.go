package race

import (
	"cluebot/clue"
	"cluebot/clue/mansion"
)

// walkWork is what a move counts for in the budget.
const walkWork = 20

// walk moves a seat toward the nearest room in doubt, through any pawn in the way.
// It returns the card of the room that it may suggest in, and nothing in a corridor.
func (p *playout) walk(seat clue.Holder) clue.CardSet {
	suspects := p.notebooks[seat].May[clue.Envelope]
	if !p.styles[seat].Deduces() {
		suspects = p.unseen(seat)
	}
	pawn := p.board.Pawn(seat)
	s := mansion.Seeker{At: pawn.At, Summoned: pawn.Summoned, Wanted: p.board.Among(suspects &^ p.unanswered[seat])}
	if s.Wanted == 0 { // with face-down cards, each of them may have met silence
		s.Wanted = p.board.Among(suspects)
	}
	if (suspects & p.start.Deck.Rooms()).Len() == 1 {
		s.Wanted, s.Best = mansion.AllRooms&^p.board.Among(p.seenTwice[seat]),
			p.board.Among(suspects|p.Deal[seat]|p.start.FaceUp)
	}
	p.Work += walkWork
	pawn.At, pawn.Summoned = s.Move(p.die()+p.die()), false
	return p.board.Here(seat)
}

func (p *playout) die() int { return 1 + int(6*p.rng.Unit()) }

// takeWalk is a turn's move and, if that ends in a room, its suggestion.
func (p *playout) takeWalk(seat clue.Holder) {
	here := p.walk(seat)
	for room := range p.board.Among(here).All() {
		cards := p.ask(seat)&^p.start.Deck.Rooms() | here
		p.board.Summon(cards, room)
		p.suggest(seat, cards)
	}
}
