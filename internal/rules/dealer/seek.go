package dealer

import (
	"cmp"

	"cluebot/clue"
	"cluebot/internal/rules/mansion"
)

// Seek moves a pawn toward the nearest room in doubt, given the cards that may be in the
// envelope. It gives no move when the next thing to do is to suggest, or there is no board.
func Seek(v clue.View, p Progress, suspects clue.CardSet) (_ Move, moves bool) {
	if !p.Board.Exists() || p.Phase != Opening && p.Phase != Moving {
		return Move{}, false
	}
	best, wanted := roomsWanted(v, &p.Board, suspects)
	pawn := p.Board.Pawn(v.Viewer)
	here := mansion.RoomsAt(pawn.At)
	away := cmp.Or(wanted&^here, mansion.AllRooms&^here)
	if p.Phase == Moving {
		return Move{Walk, v.Viewer, p.Board.Rooms[p.goal(best, away)].Set()}, true
	}
	first, _ := mansion.Approach(pawn.At, away)
	end, atPassage := p.Board.Passage(v.Viewer)
	hemmedIn := p.Board.Walker(v.Viewer).HemmedIn()
	switch {
	case pawn.Summoned && (wanted&here != 0 || hemmedIn):
		return Move{}, false
	case atPassage && (wanted.Has(end) || here.Has(first) || hemmedIn):
		return Move{Act: Passage, Seat: v.Viewer}, true
	case hemmedIn:
		return Move{Act: EndTurn, Seat: v.Viewer}, true
	}
	return Move{Act: Roll, Seat: v.Viewer}, true
}

// roomsWanted are those in doubt. Once the room is known any will do, bar one that keeps
// being the answer, and the best are those that no rival can show.
func roomsWanted(v clue.View, b *mansion.Board, suspects clue.CardSet) (best, wanted mansion.RoomSet) {
	if doubted := b.Among(suspects); (suspects & v.Deck.Rooms()).Len() > 1 {
		return doubted, doubted
	}
	var once, twice clue.CardSet
	for _, e := range v.Entries {
		if e.Kind == clue.Shown && e.Holder != v.Viewer {
			once, twice = once|e.Cards, twice|once&e.Cards
		}
	}
	hand, _ := v.Hand()
	return b.Among(suspects | hand | v.FaceUp), mansion.AllRooms &^ b.Among(twice)
}

// goal is where to take a roll. Short of a wanted room, one on the way gives a suggestion where a corridor gives none.
func (p Progress) goal(best, wanted mansion.RoomSet) mansion.Room {
	from, reach := p.Board.Pawn(p.Turn).At, p.Board.Walker(p.Turn).Rooms(p.Board.Dice.Sum())
	if found := cmp.Or(reach&best, reach&wanted); found != 0 {
		return mansion.Nearest(from, found)
	}
	first, least := mansion.Approach(from, wanted)
	if mansion.RoomsAt(from).Has(first) {
		first = mansion.Nearest(from, wanted)
	}
	for r := range reach.All() {
		if _, steps := mansion.Approach(r.Spot(), wanted); steps < least {
			first, least = r, steps
		}
	}
	return p.NearestGoal(first.Set())
}
