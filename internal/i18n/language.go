package i18n

import (
	"embed"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	jsonv2 "github.com/go-json-experiment/json"
	"golang.org/x/text/feature/plural"
	bcp47 "golang.org/x/text/language"
)

// A Tag names a language, like "de". It is stored with games.
type Tag string

// English has no file, and stands in for any language without one.
const English Tag = ""

const englishCode = "en"

//go:embed *.json
var files embed.FS

// printers reads each file when it is first wanted.
var printers = sync.OnceValue(func() map[Tag]func() *Printer {
	all := map[Tag]func() *Printer{English: func() *Printer { return InEnglish }}
	entries, _ := files.ReadDir(".") // what is embedded can be read
	for _, entry := range entries {
		tag := Tag(strings.TrimSuffix(entry.Name(), ".json"))
		all[tag] = sync.OnceValue(func() *Printer {
			l, err := tag.read()
			if err != nil {
				panic(err)
			}
			return NewPrinter(l)
		})
	}
	return all
})

func (t Tag) read() (l Language, err error) {
	data, _ := files.ReadFile(string(t) + ".json")
	if err := jsonv2.Unmarshal(data, &l); err != nil {
		return l, fmt.Errorf("the language file %s.json: %w", t, err)
	}
	l.Tag = t
	forms := t.forms()
	l.Plural = func(n int) int { return slices.Index(forms, t.formOf(n)) }
	return l, nil
}

func (t Tag) formOf(n int) plural.Form {
	return plural.Cardinal.MatchPlural(bcp47.Make(t.Code()), max(n, -n), 0, 0, 0, 0)
}

// forms lists the plural forms that whole numbers take, as a file orders them: by the least number from 1
// that takes each.
func (t Tag) forms() (forms []plural.Form) {
	const cycle = 200
	for n := range cycle {
		if form := t.formOf((n + 1) % cycle); !slices.Contains(forms, form) {
			forms = append(forms, form)
		}
	}
	return forms
}

// Languages lists the languages, English first.
func Languages() []Tag { return slices.Sorted(maps.Keys(printers())) }

// FindLanguage returns the language of a locale, like es-419 or de_DE.UTF-8. It is English where none is found.
func FindLanguage[S ~string](locale S) (t Tag, found bool) {
	code, _, _ := strings.Cut(strings.ReplaceAll(strings.ToLower(string(locale)), "_", "-"), ".")
	base, _, _ := strings.Cut(code, "-")
	for _, wanted := range []string{code, base} {
		for t := range printers() {
			if strings.ToLower(t.Code()) == wanted {
				return t, true
			}
		}
	}
	return English, false
}

// LanguageOf is [FindLanguage] for when English will do.
func LanguageOf[S ~string](locale S) Tag {
	t, _ := FindLanguage(locale)
	return t
}

// Code is the tag as people write it, also for English.
func (t Tag) Code() string {
	if t == English {
		return englishCode
	}
	return string(t)
}

// Printer speaks the language, or English if its file is gone.
func (t Tag) Printer() *Printer {
	if load := printers()[t]; load != nil {
		return load()
	}
	return InEnglish
}

// Name is what the language calls itself.
func (t Tag) Name() string { return t.Printer().Say("English") }

// A Locale names a language and perhaps a region, like "de" or "es-419".
type Locale string
