// Package i18ntest is a made-up language for tests. It has every sentence in the
// source, spelled without ASCII letters, so that English which went round the
// printer stands out.
package i18ntest

import (
	"cmp"
	"go/constant"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode"
	"unicode/utf8"

	"golang.org/x/tools/go/packages"

	"cluebot/internal/i18n"
)

const sentenceType = "cluebot/internal/i18n.Sentence"

// source is the module with its types, tests aside.
var source = sync.OnceValues(func() ([]*packages.Package, error) {
	return packages.Load(&packages.Config{Mode: packages.NeedTypes | packages.NeedTypesInfo}, "cluebot/...")
})

func is(t types.Type, name string) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && named.String() == name
}

var language = sync.OnceValues(func() (map[i18n.Sentence]string, *i18n.Printer) {
	sentences := map[i18n.Sentence]string{}
	module, _ := source()
	for _, pkg := range module {
		for _, expr := range pkg.TypesInfo.Types {
			if expr.Value != nil && is(expr.Type, sentenceType) {
				english := constant.StringVal(expr.Value)
				sentences[i18n.Sentence(english)] = disguise(english)
			}
		}
	}
	delete(sentences, "")
	return sentences, i18n.NewPrinter(i18n.Language{Sentences: sentences})
})

// Printer speaks the made-up language.
func Printer(t testing.TB) *i18n.Printer {
	t.Helper()
	if _, err := source(); err != nil {
		t.Fatal(err)
	}
	_, printer := language()
	return printer
}

// Sentences lists every constant i18n.Sentence in the module, tests aside.
func Sentences(t testing.TB) []i18n.Sentence {
	t.Helper()
	Printer(t)
	sentences, _ := language()
	return slices.Sorted(maps.Keys(sentences))
}

// verbatim matches what no language changes: code, links, mentions, timestamps and /commands.
const verbatim = "(?s:```.*?```)|`[^`\n]*`" + `|https?://\S+|<[@#][^<>\s]+>|<t:\d+(?::\w)?>|\B/[a-z]+(?: [a-z]+\b)?`

var (
	keptOrLetter    = regexp.MustCompile(verbatim + `|\{[a-z_]+[|}]|[A-Za-z]`)
	notWords        = regexp.MustCompile(verbatim + `|\b[0-9a-f]{16,}\b`)
	word            = regexp.MustCompile(`[A-Za-z]{2,}`)
	anyWord         = regexp.MustCompile(`\pL{2,}`)
	placeholderName = regexp.MustCompile(`\{[a-z_]+`)
	lookAlikes      = []rune("ÅБÇÐÉΦĜĤÎĴĶĿМÑÖÞΩŔŠŢÛЏŴЖÝŽ[\\]^_`åвçðéƒĝĥîĵķŀмñöþφŕšţûνŵжýž")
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
func Leaks(s string, names ...string) []string { return word.FindAllString(without(s, names), -1) }

// Words is [Leaks] for a real language: the words of any script, in lower case.
func Words(s string, names ...string) []string {
	return anyWord.FindAllString(strings.ToLower(without(s, names)), -1)
}

// EnglishOnly is the words that the sentences have in English, and none has in a printer's language.
func EnglishOnly(t testing.TB, p *i18n.Printer) map[string]bool {
	t.Helper()
	english := map[string]bool{}
	for _, s := range Sentences(t) {
		for _, w := range Words(placeholderName.ReplaceAllString(string(s), " ")) {
			english[w] = true
		}
	}
	for _, s := range Sentences(t) {
		for _, w := range Words(placeholderName.ReplaceAllString(p.Say(s), " ")) {
			delete(english, w)
		}
	}
	return english
}

func without(s string, names []string) string {
	names = slices.SortedFunc(slices.Values(names), func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	for _, name := range names {
		if strings.Contains(name, "/") { // or its start would pass for a command
			s = strings.ReplaceAll(s, name, " ")
		}
	}
	s = notWords.ReplaceAllString(s, " ")
	for _, name := range names {
		if len(name) > 1 {
			s = withoutWhole(s, name)
		}
	}
	return s
}

// withoutWhole spares a name inside a longer word, whose pieces could pass for English.
func withoutWhole(s, name string) string {
	var b strings.Builder
	for {
		before, after, found := strings.Cut(s, name)
		b.WriteString(before)
		if !found {
			return b.String()
		}
		left, _ := utf8.DecodeLastRuneInString(b.String())
		if right, _ := utf8.DecodeRuneInString(after); unicode.IsLetter(left) || unicode.IsLetter(right) {
			b.WriteString(name)
		} else {
			b.WriteByte(' ')
		}
		s = after
	}
}
