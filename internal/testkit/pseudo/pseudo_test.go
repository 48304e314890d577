package pseudo

import (
	"slices"
	"testing"
)

func TestOnlyWhatWentRoundThePrinterLeaks(t *testing.T) {
	said := Printer(t).And([]string{"Ann Lee", "Ann"}) + " /clue new `code` <@12> <t:5:R> 0123456789abcdef stray and/or"
	if got, want := Leaks(said, "Ann", "Ann Lee"), []string{"stray", "and", "or"}; !slices.Equal(got, want) {
		t.Errorf("%q leaks %q, want %q", said, got, want)
	}
}

func TestDisguiseKeepsWhatNoLanguageChanges(t *testing.T) {
	got := disguise("Az {n} {n|card|cards}: /clue fix, `undo`")
	if want := "Åž {n} {n|çåŕð|çåŕðš}: /clue fix, `undo`"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
