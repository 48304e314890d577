package advisor

import (
	"cluebot/clue"
	"cluebot/clue/mansion"
	"cluebot/reasoning/rivals"
)

// A summons is what a rival loses by being brought to each room, in suggestions. A free one there is a gain.
type summons struct {
	suspect clue.Card
	loss    [mansion.Rooms]float64
}

// summonses has one for each rival in play, and none without a board.
type summonses struct {
	board  *mansion.Board
	rivals []summons
}

func newSummonses(v clue.View, b *mansion.Board, worlds []rivals.World) summonses {
	all := summonses{board: b}
	if !b.Exists() {
		return all
	}
	for seat := range (v.Seats() &^ v.Eliminated() &^ v.Viewer.Set()).All() {
		pawn, outlook := b.Pawn(seat), mansion.NewOutlook(rivalWorth(v, b, worlds, seat))
		s, now := summons{suspect: pawn.Suspect}, outlook.Opening(pawn.At, pawn.Summoned)
		for r := range (mansion.AllRooms &^ mansion.RoomsAt(pawn.At)).All() {
			s.loss[r] = now - outlook.Opening(r.Spot(), true)
		}
		all.rivals = append(all.rivals, s)
	}
	return all
}

// rivalWorth rises with the chance that a rival has yet to see a room's card.
func rivalWorth(v clue.View, b *mansion.Board, worlds []rivals.World, seat clue.Holder) (worth mansion.Worth) {
	for r, card := range b.Rooms {
		unseen := 0
		for i := range worlds {
			if !(worlds[i].Deal[seat] | worlds[i].Seen[seat] | v.FaceUp).Has(card) {
				unseen++
			}
		}
		worth[r] = seenRoom + (1-seenRoom)*float64(unseen)/float64(len(worlds))
	}
	return worth
}

// setback is what a suggestion costs the rival whom it names.
func (all summonses) setback(cards clue.CardSet) float64 {
	for i := range all.rivals {
		if s := &all.rivals[i]; cards.Has(s.suspect) {
			for r := range all.board.Among(cards).All() {
				return s.loss[r]
			}
		}
	}
	return 0
}
