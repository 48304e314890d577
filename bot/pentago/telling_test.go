package pentago

import (
	"testing"

	"cluebot/internal/i18n/i18ntest"
)

func TestEveryWordGoesThroughThePrinter(t *testing.T) {
	p := i18ntest.Printer(t)
	told := []string{describe(p, Position{1, 2}, &lastMove{Turned: true})}
	for n := range 8 {
		told = append(told, tellMove(p, Move{Twist: Twist(n)}, true), tellProspects(p, Result{Depth: n}))
	}
	for _, line := range told {
		leaks := i18ntest.Leaks(line, "a1", "b1", "tl", "tr", "bl", "br", "cw", "ccw")
		if len(leaks) > 0 {
			t.Errorf("%q went round the printer in %q", leaks, line)
		}
	}
}

func TestTheTextBoardFitsAPhone(t *testing.T) {
	for _, line := range boardText(Position{1, 2}, 3).Lines {
		if len([]rune(line)) > 28 {
			t.Errorf("%q is over 28 columns", line)
		}
	}
}
