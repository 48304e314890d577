package render

import (
	"strings"
	"testing"

	"cluebot/clue"
	"cluebot/reasoning/race"
	"cluebot/solver/solvertest"
)

func TestRaceWording(t *testing.T) {
	v := clue.View{Setup: solvertest.Setup(solvertest.Deck(6, 6, 9), 3, clue.FirstAnswers), Viewer: clue.Nobody}
	v.Players[2].Name = "*Cy*"
	wrong := v.With([]clue.Entry{{ID: 1, Event: clue.Event{Kind: clue.Accusation}}})
	right := v.With([]clue.Entry{{ID: 1, Event: clue.Event{Kind: clue.Accusation, Correct: true}}})
	lopsided := race.Result{
		Playouts: 2500, Wins: []race.Estimate{{}, {Value: 0.0002, Margin: 0.0013}, {Value: 0.9994, Margin: 0.002}},
		Turns: race.Estimate{Value: 7.26, Margin: 0.12}, Low: 4, High: 9, Unfinished: 0.0004,
	}
	for _, c := range []struct {
		view   clue.View
		result race.Result
		want   string
	}{
		{wrong, lopsided, "\\*Cy\\*: over 99%\nBo: under 1% (plays next)\nAnn: out"},
		{wrong, lopsided, "About 7.3 (±0.2), counting everyone's. The middle half of the games took 4 to 9."},
		{wrong, lopsided, "not counted here: under 1%"},
		{wrong, lopsided, "±0.2 points (95%), from 2,500 sampled deals"},
		{right, race.Result{Over: true}, "Ann has already solved the case."},
		{wrong, race.Result{Over: true}, "nobody can win"},
	} {
		var lines []string
		for _, section := range english.Race(c.view, c.result) {
			lines = append(lines, section.Lines...)
		}
		if got := strings.Join(lines, "\n"); !strings.Contains(got, c.want) {
			t.Errorf("no %q in:\n%s", c.want, got)
		}
	}
}
