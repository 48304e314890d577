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
		if expr.Value != nil && (is(expr.Type, sentenceType) || is(expr.Type, "cluebot/clue.InputError")) {
			all = append(all, text.Sentence(constant.StringVal(expr.Value)))
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
})

// Printer speaks the made-up language.
func Printer(t testing.TB) *text.Printer {
	t.Helper()
	language := text.Language{Sentences: map[text.Sentence]string{}}
	for _, s := range Sentences(t) {
		language.Sentences[s] = disguise(string(s))
	}
	return text.NewPrinter(language)
}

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
	s = notWords.ReplaceAllString(s, " ")
	longestFirst := func(a, b string) int { return cmp.Compare(len(b), len(a)) }
	for _, name := range slices.SortedFunc(slices.Values(names), longestFirst) {
		if len(name) > 1 && strings.Contains(s, name) {
			s = strings.ReplaceAll(s, name, " ")
		}
	}
	return word.FindAllString(s, -1)
}
