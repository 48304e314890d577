package race

import (
	"testing"

	"cluebot/clue"
	"cluebot/clue/mansion"
	"cluebot/internal/seeded"
	"cluebot/reasoning/rivals"
	"cluebot/solver/solvertest"
)

func atTheStartingSquares(t *testing.T, seed seeded.Seed, turns int, viewer clue.Holder) (clue.View, mansion.Board) {
	edition, err := clue.FindEdition("classic")
	if err != nil {
		t.Fatal(err)
	}
	v := solvertest.Play(seed.Rand(), edition.Setup(classic(3).Players), turns).View(viewer)
	return v, mansion.New(v.Deck, mansion.Cast(v.Deck, make([]clue.CardSet, 3)))
}

func TestWalkingLengthensARace(t *testing.T) {
	v, board := atTheStartingSquares(t, 1, 0, clue.Nobody)
	free, walked := run(t, v, Options{Playouts: 400}), run(t, v, Options{Playouts: 400, Board: board})
	if free.Walked || !walked.Walked || walked.Unfinished > 0 ||
		walked.Turns.Value-walked.Turns.Margin < free.Turns.Value+free.Turns.Margin {
		t.Errorf("on foot %+v, and without a board %+v", walked, free)
	}
}

func TestRivalsFarFromAnyRoomAreLessOfADanger(t *testing.T) {
	var free, walked float64
	for seed := range seeded.Seed(10) {
		v, board := atTheStartingSquares(t, seed, 12, 0)
		reading, err := rivals.Read(t.Context(), uncached, v, rivals.Options{Deals: 200, Plain: true})
		if err != nil {
			t.Fatal(err)
		}
		anywhere, _ := Danger(t.Context(), v, mansion.Board{}, reading.Worlds(100), seed)
		onFoot, _ := Danger(t.Context(), v, board, reading.Worlds(100), seed)
		free, walked = free+anywhere.Next, walked+onFoot.Next
	}
	if walked >= 0.9*free {
		t.Errorf("the dangers add up to %.2f on foot, and %.2f without a board", walked, free)
	}
}
