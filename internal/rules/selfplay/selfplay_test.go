package selfplay

import (
	"testing"

	"cluebot/clue"
	"cluebot/internal/reasoning/analysis"
	"cluebot/internal/testkit/positions"
)

var uncached = analysis.NewService(0)

func classic(seats int) clue.Setup {
	return positions.Setup(positions.Deck(6, 6, 9), seats, clue.FirstAnswers)
}

func TestATournamentRepeatsAndRotatesSeats(t *testing.T) {
	tournament := Tournament{Setup: classic(3), Strategy: Logician, Against: Paper, Games: 90, Seed: 5}
	first, err := tournament.Run(t.Context(), uncached)
	again, _ := tournament.Run(t.Context(), uncached)
	if low, _ := first.Interval(first.Wins); err != nil || first != again || first.Games != 90 || low < 0.5 {
		t.Errorf("%+v, then %+v, %v", first, again, err)
	}
	tournament.Against, tournament.Games = Logician, 300
	even, _ := tournament.Run(t.Context(), uncached)
	if low, high := even.Interval(even.Wins); low > 1./3 || high < 1./3 {
		t.Errorf("among equals, a seat that rotates won %d of %d", even.Wins, even.Games)
	}
}

func TestEveryRivalFinishesWithoutAWrongAccusation(t *testing.T) {
	for _, p := range Players() {
		got, err := Tournament{Setup: classic(4), Strategy: p, Against: p, Games: 4}.Run(t.Context(), uncached)
		if err != nil || got.Unsolved > 0 || got.WrongAccusations > 0 && !p.isAdvised() {
			t.Errorf("%s: %+v, %v", p, got, err)
		}
	}
}

func TestTellsMakeTheEnvelopeLessOfASurprise(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes many games to tell")
	}
	got, err := Tournament{Setup: classic(4), Strategy: Logician, Against: Mixed, Games: 80, Seed: 3, Tells: true}.Run(t.Context(), uncached)
	if err != nil || got.Views < 100 || got.Surprise.Likely > 0.92*got.Surprise.Plain {
		t.Errorf("%+v, %v", got, err)
	}
}

func TestEveryRivalFinishesInTheMansion(t *testing.T) {
	edition, err := clue.FindEdition("classic")
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range Players() {
		got, err := Tournament{Setup: edition.Setup(classic(3).Players), Strategy: p, Against: p, Games: 2, Mansion: true}.Run(t.Context(), uncached)
		if err != nil || got.Games != 2 || got.Unsolved > 0 {
			t.Errorf("%s: %+v, %v", p, got, err)
		}
	}
}
