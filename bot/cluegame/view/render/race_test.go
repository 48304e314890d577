package render

import (
	"strings"
	"testing"

	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/reasoning/race"
	"cluebot/solver/solvertest"
)

func TestRaceWording(t *testing.T) {
	v := clue.View{Setup: solvertest.Setup(solvertest.Deck(6, 6, 9), 3, clue.FirstAnswers), Viewer: clue.Nobody}
	v.Players[2].Name = "*Cy*"
	wrong := v.With([]clue.Entry{{ID: 1, Event: clue.Event{Kind: clue.Accusation}}})
	lopsided := race.Result{
		Playouts: 2500, Wins: []race.Estimate{{}, {Value: 0.0002, Margin: 0.0013}, {Value: 0.9994, Margin: 0.002}},
		Turns: race.Estimate{Value: 7.26, Margin: 0.12}, Low: 4, High: 9, Unfinished: 0.0004,
	}
	got := ui.Markdown(english.RaceChances(wrong, lopsided), english.RaceTurns(lopsided)) + english.RaceMethod(lopsided)
	for _, want := range []string{
		"\\*Cy\\*: over 99%\nBo: under 1% (plays next)\nAnn: out", "About **7 turns** are left, most often 4 to 9.",
		"not counted here: under 1%", "2,500 games played out, to ±0.2 points",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}
}
