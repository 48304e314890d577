package advisor

import (
	"testing"

	"cluebot/clue"
	"cluebot/clue/mansion"
	"cluebot/internal/seeded"
	"cluebot/reasoning/rivals"
	"cluebot/solver/solvertest"
)

func TestASummonsHurtsOnlyAwayFromTheRoomsThatARivalNeeds(t *testing.T) {
	edition := must(clue.FindEdition("classic"))
	v := solvertest.Play(seeded.Seed(1).Rand(),
		edition.Setup(solvertest.Setup(edition.Deck, 3, edition.Rule).Players), 0).View(0)
	b := mansion.New(v.Deck, mansion.Cast(v.Deck, make([]clue.CardSet, 3)))
	room := func(r mansion.Room) clue.CardSet { return b.Rooms[r].Set() }
	rival := b.Pawn(1)
	rival.At = mansion.Lounge.Spot()
	var world rivals.World
	world.Seen[1] = v.Deck.Rooms() &^ room(mansion.Lounge) &^ room(mansion.Conservatory)
	all := newSummonses(v, &b, []rivals.World{world})
	away, toward := all.setback(rival.Suspect.Set()|room(mansion.Study)),
		all.setback(rival.Suspect.Set()|room(mansion.Conservatory))
	if nobody := all.setback(b.Pawns[5].Suspect.Set() | room(mansion.Study)); away < 0.3 ||
		toward > 1e-6 || nobody != 0 {
		t.Errorf("setbacks: %v away, %v toward, and %v for an unplayed suspect", away, toward, nobody)
	}
}

func TestOnlyTheClassicRoomsHaveAWayOnward(t *testing.T) {
	v := play(1, 3, 2, clue.FirstAnswers, 6, 6, 9).View(0)
	if heading := must(Onward(t.Context(), uncached, v, v.Deck.Rooms().First().Set())); heading.Card != 0 {
		t.Errorf("a deck of other rooms is sent to %+v", heading)
	}
}
