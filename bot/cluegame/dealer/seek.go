package dealer

import (
	"cluebot/clue"
	"cluebot/clue/mansion"
)

// Seek moves a pawn toward the nearest room in doubt, given the cards that may be in the
// envelope. It gives no move when the next thing to do is to suggest, or there is no board.
func Seek(v clue.View, p Progress, suspects clue.CardSet) (_ Move, moves bool) {
	if !p.Board.Exists() || p.Phase != Opening && p.Phase != Moving {
		return Move{}, false
	}
	s, w := seeker(v, &p.Board, suspects), p.Board.Walker(v.Viewer)
	if p.Phase == Moving {
		goal := p.NearestGoal(s.Goal(w.Rooms(p.Board.Dice.Sum())).Set())
		return Move{Walk, v.Viewer, p.Board.Rooms[goal].Set()}, true
	}
	_, atPassage := p.Board.Passage(v.Viewer)
	_, takesPassage := s.Passage()
	switch hemmedIn := w.HemmedIn(); {
	case s.Stays(), s.Summoned && hemmedIn:
		return Move{}, false
	case takesPassage, atPassage && hemmedIn:
		return Move{Act: Passage, Seat: v.Viewer}, true
	case hemmedIn:
		return Move{Act: EndTurn, Seat: v.Viewer}, true
	}
	return Move{Act: Roll, Seat: v.Viewer}, true
}

// seeker wants the rooms in doubt. Once the room is known any will do, bar one that
// keeps being the answer, and the best are those that no rival can show.
func seeker(v clue.View, b *mansion.Board, suspects clue.CardSet) mansion.Seeker {
	pawn := b.Pawn(v.Viewer)
	s := mansion.Seeker{At: pawn.At, Summoned: pawn.Summoned}
	if rooms := suspects & v.Deck.Rooms(); rooms.Len() > 1 {
		s.Wanted = b.Among(leastUnanswered(v, rooms))
		return s
	}
	var once, twice clue.CardSet
	for _, e := range v.Entries {
		if e.Kind == clue.Shown && e.Holder != v.Viewer {
			once, twice = once|e.Cards, twice|once&e.Cards
		}
	}
	hand, _ := v.Hand()
	s.Wanted, s.Best = mansion.AllRooms&^b.Among(twice), b.Among(suspects|hand|v.FaceUp)
	return s
}

// leastUnanswered keeps the rooms in which the viewer has met silence least often. Paper
// learns nothing from silence, and would otherwise return to the envelope's room for ever.
func leastUnanswered(v clue.View, rooms clue.CardSet) (least clue.CardSet) {
	var silences [clue.MaxCards]int
	for _, e := range v.Entries {
		if e.Kind == clue.Suggestion && e.Holder == v.Viewer && e.Shows == 0 {
			silences[(e.Cards&v.Deck.Rooms()).First()]++
		}
	}
	for room := range rooms.All() {
		switch {
		case least == 0 || silences[room] < silences[least.First()]:
			least = room.Set()
		case silences[room] == silences[least.First()]:
			least |= room.Set()
		}
	}
	return least
}
