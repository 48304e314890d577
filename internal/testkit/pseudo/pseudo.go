// Package pseudo is a made-up language for tests. It has every sentence in the
// source, spelled without ASCII letters, so that English which went round the
// printer stands out.
package pseudo

import (
	"cmp"
	"go/constant"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"cluebot/internal/presentation/text"
)

// Sentences lists every constant text.Sentence and clue.InputError in the module, tests aside.
func Sentences(t testing.TB) []text.Sentence {
	t.Helper()
	if _, err := source(); err != nil {
		t.Fatal(err)
	}
	return slices.Clone(sentences())
}

var sentences = sync.OnceValue(func() (all []text.Sentence) {
	info, _ := source()
	for _, expr := range info.Types {
		if expr.Value != nil && (is(expr.Type, sentenceType) || is(expr.Type, inputErrorType)) {
			all = append(all, text.Sentence(constant.StringVal(expr.Value)))
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
})

// Printer speaks the made-up language.
func Printer(t testing.TB) *text.Printer {
	t.Helper()
	Sentences(t)
	return printer()
}

var printer = sync.OnceValue(func() *text.Printer {
	language := text.Language{Sentences: map[text.Sentence]string{}}
	for _, s := range sentences() {
		language.Sentences[s] = disguise(string(s))
	}
	return text.NewPrinter(language)
})

// verbatim matches what no language changes: code, links, mentions, timestamps and /commands.
const verbatim = "(?s:```.*?```)|`[^`\n]*`" + `|https?://\S+|<[@#][!&]?\w+>|<t:\d+(?::\w)?>|\B/[a-z]+(?: [a-z]+\b)?`

var (
	keptOrLetter = regexp.MustCompile(verbatim + `|\{[a-z_]+[|}]|[A-Za-z]`)
	notWords     = regexp.MustCompile(verbatim + `|\b[0-9a-f]{16,}\b`)
	word         = regexp.MustCompile(`[A-Za-z]{2,}`)
	lookAlikes   = []rune("ÅБÇÐÉΦĜĤÎĴĶĿМÑÖÞΩŔŠŢÛЏŴЖÝŽ[\\]^_`åвçðéƒĝĥîĵķŀмñöþφŕšţûνŵжýž")
)

func disguise(english string) string {
	return keptOrLetter.ReplaceAllStringFunc(english, func(found string) string {
		if len(found) > 1 {
			return found
		}
		return string(lookAlikes[found[0]-'A'])
	})
}

// Leaks lists the English words in s, other than the names, what no language
// changes and hex digests. A lone letter is a label, not a word.
func Leaks(s string, names ...string) []string {
	names = slices.SortedFunc(slices.Values(names), func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	for _, name := range names {
		if strings.Contains(name, "/") { // or its start would pass for a command
			s = strings.ReplaceAll(s, name, " ")
		}
	}
	s = notWords.ReplaceAllString(s, " ")
	for _, name := range names {
		if len(name) > 1 {
			s = strings.ReplaceAll(s, name, " ")
		}
	}
	return word.FindAllString(s, -1)
}
