package i18n

import (
	"slices"
	"testing"
)

func TestALocaleFindsItsLanguage(t *testing.T) {
	for locale, want := range map[string]Tag{
		"de": "de", "es-ES": "es", "es-419": "es", "FR": "fr",
		"de_AT.UTF-8": "de", "en-GB": English, "ja": English, "": English,
	} {
		if got := LanguageOf(locale); got != want {
			t.Errorf("%q is %q, want %q", locale, got, want)
		}
	}
}

func TestPluralsAndNumbersFollowTheLanguage(t *testing.T) {
	for tag, want := range map[Tag][]string{
		English: {"many", "one", "many", "1,234,567", "2.5"},
		"de":    {"many", "one", "many", "1.234.567", "2,5"},
		"es":    {"many", "one", "many", "1.234.567", "2,5"},
		"fr":    {"one", "one", "many", "1\u00a0234\u00a0567", "2,5"},
	} {
		p := tag.Printer()
		got := []string{
			p.Say("{n|one|many}", 0), p.Say("{n|one|many}", 1),
			p.Say("{n|one|many}", 2), p.Number(1234567), p.Decimal(2.5, 1),
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s has %q, want %q", tag.Code(), got, want)
		}
	}
}

func TestALanguageWithThreePluralsNeedsNoCode(t *testing.T) {
	polish, got := Tag("pl"), []int{}
	for _, n := range []int{1, 2, 5, 12, 22, 0} {
		got = append(got, slices.Index(polish.forms(), polish.formOf(n)))
	}
	if want := []int{0, 1, 2, 2, 1, 2}; !slices.Equal(got, want) {
		t.Errorf("forms %v, want %v", got, want)
	}
}
