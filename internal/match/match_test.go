package match_test

import (
	"slices"
	"testing"

	"cluebot/internal/match"
)

func TestFold(t *testing.T) {
	for text, want := range map[string]string{
		" Mrs. Weiß ": "mrsweiss", "PUN\u0303AL": "punal", "Hog’s Head": "hogshead",
		"Ｒｏｐｅ": "rope", "ΟΔΟΣ": "οδοσ", "οδός": "οδοσ", "❤️!": "❤",
	} {
		if got := match.Fold(text); got != want {
			t.Errorf("%q folds to %q, want %q", text, got, want)
		}
	}
}

func TestScan(t *testing.T) {
	m := match.New([]match.Name{
		{Text: "Red Fox", Rank: match.Full, Things: 1},
		{Text: "Red Kite", Rank: match.Full, Things: 2},
		{Text: "Vixen", Rank: match.Alias, Things: 1},
		{Text: "Wolf", Rank: match.Absent, Things: 1},
	}, match.NewVocabulary())
	want := []match.Span{
		{Start: 4, End: 10, Meaning: match.Meaning{Things: 2}},
		{Start: 12, End: 15, Meaning: match.Meaning{Things: 3}},
		{Start: 17, End: 22, Meaning: match.Meaning{Things: 1}},
		{Start: 23, End: 27, Meaning: match.Meaning{Things: 1, Absent: true}},
		{Start: 28, End: 31},
	}
	if got := m.Scan("the red ki, red, vixne wolf owl"); !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
	if got := m.ScanApart("red ki"); len(got) != 2 {
		t.Errorf("got %+v", got)
	}
}
