package pentago

import "testing"

func TestWhoStandsBetter(t *testing.T) {
	for name, c := range map[string]struct {
		position Position
		better   [2]bool
	}{
		"the first move":          {Position{}, [2]bool{White: true}},
		"centres against corners": {positionOf("O....O", ".X..X."), [2]bool{black: true}},
		"a win in one":            {positionOf("OOOO..", "", "", "", "", "XX.XX."), [2]bool{White: true}},
		"a dead draw":             {positionOf("OOXXOO", "XXOOXX", "OOXXOO", "XXOOXX", "OOXXOO", "XXOOX."), [2]bool{}},
	} {
		for side, want := range c.better {
			if got, err := standsBetter(t.Context(), c.position, Side(side)); got != want || err != nil {
				t.Errorf("%s: for %v it is %v, %v", name, Side(side), got, err)
			}
		}
	}
}
