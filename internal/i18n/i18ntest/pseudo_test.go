package i18ntest

import (
	"slices"
	"testing"

	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/sfnt"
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

func TestThePictureFontHasEveryLookAlike(t *testing.T) {
	font, err := sfnt.Parse(gomedium.TTF)
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range lookAlikes {
		if glyph, err := font.GlyphIndex(nil, r); glyph == 0 {
			t.Errorf("no glyph for %c (%v)", r, err)
		}
	}
}
