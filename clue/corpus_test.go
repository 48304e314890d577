package clue_test

import (
	"testing"

	"cluebot/clue"
	"cluebot/solver/solvertest"
)

func readsAll(t *testing.T, cases []solvertest.Case) {
	t.Helper()
	for _, c := range cases {
		if _, err := clue.ReadFile(c.Game); err != nil {
			t.Errorf("%s: %v", c.Name, err)
		}
	}
}

func TestCorpusIsRead(t *testing.T) {
	for _, set := range []string{"classic", "variants", "big", "traps"} {
		readsAll(t, solvertest.Cases(t, set))
	}
}

func TestPublishedCasesAreRead(t *testing.T) { readsAll(t, solvertest.Published(t)) }

func BenchmarkReadFile(b *testing.B) {
	for _, set := range []string{"classic", "big"} {
		b.Run(set, func(b *testing.B) {
			cases := solvertest.Cases(b, set)
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				if _, err := clue.ReadFile(cases[i%len(cases)].Game); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
