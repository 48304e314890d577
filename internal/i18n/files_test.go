package i18n_test

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"cluebot/internal/i18n"
	"cluebot/internal/i18n/i18ntest"
)

var (
	placeholder = regexp.MustCompile(`\{([a-z_]+)(?::[a-z_]+)?(\|[^{}]*)?\}`)
	// fixed is what no language changes: commands, and the marks that must pair up.
	fixed = regexp.MustCompile("\\B/(?:(?:clue|pentago) [a-z]+|daily|stats|turn)\\b|\\*\\*|`|~~|\n")
)

// faults lists what is wrong with a translation, in a language that has so many plural forms.
func faults(english i18n.Sentence, translated string, forms int) (found []string) {
	printed := func(s string) (names map[string]bool) {
		names = map[string]bool{}
		for _, field := range placeholder.FindAllStringSubmatch(s, -1) {
			names[field[1]] = names[field[1]] || field[2] == ""
		}
		return names
	}
	want, got := printed(string(english)), printed(translated)
	for name := range got {
		if shown, known := want[name]; !known || got[name] && !shown {
			found = append(found, "has a wrong placeholder {"+name+"}")
		}
	}
	for name, shown := range want {
		if shown && !got[name] {
			found = append(found, "lacks the placeholder {"+name+"}")
		}
	}
	for _, field := range placeholder.FindAllStringSubmatch(translated, -1) {
		if n := strings.Count(field[2], "|"); n != 0 && n != forms {
			found = append(found, fmt.Sprintf("needs %d forms in %s", forms, field[0]))
		}
	}
	braces := func(s string) int {
		rest := placeholder.ReplaceAllString(s, "")
		return strings.Count(rest, "{") + strings.Count(rest, "}")
	}
	if braces(translated) != braces(string(english)) {
		found = append(found, "has a stray brace")
	}
	marks := func(s string) []string { return slices.Sorted(slices.Values(fixed.FindAllString(s, -1))) }
	if !slices.Equal(marks(translated), marks(string(english))) {
		found = append(found, fmt.Sprintf("must keep %q", marks(string(english))))
	}
	if strings.TrimSpace(translated) == "" {
		found = append(found, "is empty")
	}
	return found
}

func gaps(source []i18n.Sentence, file map[i18n.Sentence]string, forms int) (found []string) {
	for _, s := range source {
		if translated, has := file[s]; !has {
			found = append(found, fmt.Sprintf("missing: %q", s))
		} else if wrong := faults(s, translated, forms); len(wrong) > 0 {
			found = append(found, fmt.Sprintf("%q %s", translated, strings.Join(wrong, ", and ")))
		}
	}
	for _, s := range slices.Sorted(maps.Keys(file)) {
		if !slices.Contains(source, s) {
			found = append(found, fmt.Sprintf("stale: %q", s))
		}
	}
	return found
}

func TestEachFileHasEverySentenceAndNoOther(t *testing.T) {
	source := i18ntest.Sentences(t)
	for _, tag := range i18n.Languages()[1:] {
		t.Run(tag.Code(), func(t *testing.T) {
			l, err := i18n.ReadFile(tag)
			if err != nil {
				t.Fatal(err)
			}
			for _, gap := range gaps(source, l.Sentences, len(i18n.PluralForms(tag))) {
				t.Error(gap)
			}
			checkGrammar(t, l)
		})
	}
}

var formName = regexp.MustCompile(`\{[a-z_]+:([a-z_]+)\}`)

// checkGrammar wants all the classic cards, and every form that a sentence asks for, with wording for a custom card.
func checkGrammar(t *testing.T, l i18n.Language) {
	if len(l.Cards) != 21 {
		t.Errorf("it names %d cards", len(l.Cards))
	}
	for _, translated := range l.Sentences {
		for _, asked := range formName.FindAllStringSubmatch(translated, -1) {
			if !strings.Contains(l.Forms[i18n.Form(asked[1])][""], "{}") {
				t.Errorf("%q asks for a form that has no pattern for a custom card", translated)
			}
		}
	}
}

func TestTheCheckFindsEachKindOfFault(t *testing.T) {
	const english = "**{who}** has {n} {n|card|cards}. See /clue history."
	for translated, want := range map[string]string{
		"{n} {n|Karte|Karten} hat **{who}**. Siehe /clue history.": "",
		"**{who}** hat {n} Blatt. Siehe /clue history.":            "",
		"**{wer}** hat {n} {n|Karte|Karten}. Siehe /clue history.": "wrong placeholder {wer}",
		"**{who}** hat {n|Karte|Karten}. Siehe /clue history.":     "lacks the placeholder {n}",
		"**{who}** hat {n} {n|Karte}. Siehe /clue history.":        "needs 2 forms",
		"**{who}** hat {n} {n|Karte|Karten. Siehe /clue history.":  "stray brace",
		"**{who}** hat {n} {n|Karte|Karten}. Siehe /clue verlauf.": "must keep",
		"**{who} hat {n} {n|Karte|Karten}. Siehe /clue history.":   "must keep",
	} {
		got := strings.Join(gaps([]i18n.Sentence{english}, map[i18n.Sentence]string{english: translated}, 2), "\n")
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s: found %q, want %q", translated, got, want)
		}
	}
	got := gaps([]i18n.Sentence{"New"}, map[i18n.Sentence]string{"Old": "Alt"}, 2)
	if want := []string{`missing: "New"`, `stale: "Old"`}; !slices.Equal(got, want) {
		t.Errorf("found %q, want %q", got, want)
	}
}

// A sentence that was copied, or half translated, keeps some of English's commonest words.
func TestNoTranslationIsLeftInEnglish(t *testing.T) {
	common := strings.Fields("the you your and with that this is are of to for from not its it be can cannot game")
	for _, tag := range i18n.Languages()[1:] {
		for _, s := range i18ntest.Sentences(t) {
			// A game file spells this in English.
			words := i18ntest.Words(placeholder.ReplaceAllString(tag.Printer().Say(s), " $2 "), "one_of")
			if i := slices.IndexFunc(words, func(w string) bool { return slices.Contains(common, w) }); i >= 0 {
				t.Errorf("%s.json has %q in %q", tag, words[i], tag.Printer().Say(s))
			}
		}
	}
}
