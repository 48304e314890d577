package clue_test

import (
	"testing"

	"cluebot/clue"
	"cluebot/internal/testkit/positions"
)

func readsAll(t *testing.T, cases []positions.Case) {
	t.Helper()
	for _, c := range cases {
		if _, err := clue.ReadFile(c.Game); err != nil {
			t.Errorf("%s: %v", c.Name, err)
		}
	}
}

func TestCorpusIsRead(t *testing.T) {
	for _, set := range []string{"classic", "variants", "big", "traps"} {
		readsAll(t, positions.Cases(t, set))
	}
}

func TestPublishedCasesAreRead(t *testing.T) { readsAll(t, positions.Published(t)) }

func BenchmarkReadFile(b *testing.B) {
	for _, set := range []string{"classic", "big"} {
		b.Run(set, func(b *testing.B) {
			cases := positions.Cases(b, set)
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				if _, err := clue.ReadFile(cases[i%len(cases)].Game); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
