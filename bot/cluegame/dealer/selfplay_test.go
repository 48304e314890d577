package dealer

import (
	"testing"

	"cluebot/clue"
	"cluebot/internal/longrun"
	"cluebot/reasoning/odds"
	"cluebot/solver/solvertest"
)

var freshOdds = odds.NewService(0)

func classicTable(seats int) clue.Setup {
	return solvertest.Setup(solvertest.Deck(6, 6, 9), seats, clue.FirstAnswers)
}

func TestATournamentRepeatsAndRotatesSeats(t *testing.T) {
	tournament := Tournament{Setup: classicTable(3), Strategy: LogicianPlayer, Against: PaperPlayer, Games: 90, Seed: 5}
	first, err := tournament.Run(t.Context(), freshOdds)
	again, _ := tournament.Run(t.Context(), freshOdds)
	if low, _ := first.Interval(first.Wins); err != nil || first != again || first.Games != 90 || low < 0.5 {
		t.Errorf("%+v, then %+v, %v", first, again, err)
	}
	tournament.Against, tournament.Games = LogicianPlayer, 300
	even, _ := tournament.Run(t.Context(), freshOdds)
	if low, high := even.Interval(even.Wins); low > 1./3 || high < 1./3 {
		t.Errorf("among equals, a seat that rotates won %d of %d", even.Wins, even.Games)
	}
}

func TestEveryRivalFinishesWithoutAWrongAccusation(t *testing.T) {
	for _, p := range Players() {
		got, err := Tournament{Setup: classicTable(4), Strategy: p, Against: p, Games: 4}.Run(t.Context(), freshOdds)
		if err != nil || got.Unsolved > 0 || got.WrongAccusations > 0 && !p.isAdvised() {
			t.Errorf("%s: %+v, %v", p, got, err)
		}
	}
}

func TestTellsMakeTheEnvelopeLessOfASurprise(t *testing.T) {
	if !longrun.On() {
		t.Skip("it takes many games to tell")
	}
	got, err := Tournament{
		Setup: classicTable(4), Strategy: LogicianPlayer, Against: Mixed, Games: 80, Seed: 3, Tells: true,
	}.Run(t.Context(), freshOdds)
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
		got, err := Tournament{
			Setup: edition.Setup(classicTable(3).Players), Strategy: p, Against: p, Games: 2, Mansion: true,
		}.Run(t.Context(), freshOdds)
		if err != nil || got.Games != 2 || got.Unsolved > 0 {
			t.Errorf("%s: %+v, %v", p, got, err)
		}
	}
}

func TestTheTableAdvisorSurvivesASlipThatDerailsTheOther(t *testing.T) {
	if !longrun.On() {
		t.Skip("it takes many games to tell")
	}
	tournament := Tournament{Setup: classicTable(4), Strategy: AdvisorPlayer, Against: Mixed, Games: 40, Slips: 1}
	before, err := tournament.Run(t.Context(), freshOdds)
	tournament.Strategy = TableAdvisor
	after, errAfter := tournament.Run(t.Context(), freshOdds)
	if err != nil || errAfter != nil || before.Derailed < 8 || after.Wins < before.Wins+5 {
		t.Errorf("%+v, %v, then %+v, %v", before, err, after, errAfter)
	}
}

func TestEveryPlayerFinishesWithTheMostSlips(t *testing.T) {
	for _, p := range Players() {
		tournament := Tournament{Setup: classicTable(3), Strategy: p, Against: Tidy, Games: 3, Slips: MostSlips}
		if got, err := tournament.Run(t.Context(), freshOdds); err != nil || got.Games != 3 {
			t.Errorf("%s: %+v, %v", p, got, err)
		}
	}
}
