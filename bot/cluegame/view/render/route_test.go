package render

import (
	"strings"
	"testing"

	"cluebot/clue"
	"cluebot/clue/mansion"
	"cluebot/internal/i18n/i18ntest"
	"cluebot/internal/seeded"
	"cluebot/reasoning/advisor"
	"cluebot/solver/solvertest"
)

func inMansion(t *testing.T) (clue.View, mansion.Board) {
	edition, err := clue.FindEdition("classic")
	if err != nil {
		t.Fatal(err)
	}
	v := solvertest.Play(seeded.Seed(1).Rand(),
		edition.Setup(solvertest.Setup(edition.Deck, 3, edition.Rule).Players), 0).View(0)
	return v, mansion.New(v.Deck, mansion.Cast(v.Deck, make([]clue.CardSet, 3)))
}

func TestGuidanceGoesThroughThePrinter(t *testing.T) {
	v, b := inMansion(t)
	w, read := Words{i18ntest.Printer(t)}, newProofreader(t, v)
	suggestion := advisor.Suggestion{Cards: b.Pawn(1).Suspect.Set(), Setback: 1}
	for stage := range advisor.Answered + 1 {
		for step := range mansion.Approach + 1 {
			for steps := range 2 {
				verdict := advisor.Verdict{Cards: clue.CardSet(steps)}
				read.sections(w.Guidance(v, &b, advisor.Guidance{
					Stage: stage, Accusation: verdict,
					Route: mansion.Route{Step: step, Steps: steps}, Suggestion: suggestion,
				})...)
			}
		}
	}
}

func TestASummonsIsNamedOnlyWhenItSetsARivalBack(t *testing.T) {
	v, b := inMansion(t)
	w := Words{i18ntest.Printer(t)}
	for setback, named := range map[float64]bool{0.5: true, 0.01: false, -0.5: false} {
		line := w.summons(v, &b, advisor.Suggestion{Cards: b.Pawn(1).Suspect.Set(), Setback: setback})
		if strings.Contains(line, v.Players[1].Name) != named {
			t.Errorf("a setback of %v gives %q", setback, line)
		}
	}
}
