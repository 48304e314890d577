// Package i18n is the one printer of everything that a user reads.
//
// A [Sentence] is written whole, in English, where it is used, and is its own
// key in a [Language]. Its placeholders are named, and take the arguments in
// the order in which the names first appear, so a translation may reorder them:
//
//	p.Say("{who} suggested {cards}.", who, cards)
//	p.Say("{n} {n|card lies|cards lie} face down.", 3)
//
// A placeholder with bars picks a plural form by its number. In a translation, one
// with a colon puts cards into a [Form]: "{who} geht {room:into}."
package i18n

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	bcp47 "golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/number"
)

// A Sentence is a constant: English, with placeholders. Never build one from parts.
type Sentence string

// A Language is a translation of the sentences, as its file has it. Those that it lacks stay English.
type Language struct {
	// Tag says how numbers are written.
	Tag Tag `json:"-"`
	// Cards goes by the English names.
	Cards     map[string]Card     `json:"cards"`
	Forms     map[Form]Patterns   `json:"forms"`
	Joins     []Join              `json:"joins"`
	Small     SmallWords          `json:"small_words"`
	Sentences map[Sentence]string `json:"sentences"`
	// Plural picks among the plural forms of a placeholder. If it is nil, they are English's two.
	Plural func(n int) int `json:"-"`
}

// A Printer says sentences in one language. It is safe for concurrent use.
type Printer struct {
	language Language
	cards    map[string]Card
	numbers  *message.Printer
}

// NewPrinter makes a printer for a language.
func NewPrinter(l Language) *Printer {
	return &Printer{language: l, cards: knownCards(l.Cards), numbers: message.NewPrinter(bcp47.Make(l.Tag.Code()))}
}

// InEnglish prints the sentences as they are written.
var InEnglish = NewPrinter(Language{})

// Placeholders lists the names in a sentence, in the order of its arguments.
func (s Sentence) Placeholders() []string { return s.appendPlaceholders(nil) }

func (s Sentence) appendPlaceholders(names []string) []string {
	for rest := string(s); ; {
		_, field, after, found := nextField(rest)
		if !found {
			return names
		}
		if name, _, _ := strings.Cut(field, "|"); !slices.Contains(names, name) {
			names = append(names, name)
		}
		rest = after
	}
}

// nextField cuts a template at its first placeholder. Braces round anything else are text.
func nextField(template string) (before, field, after string, found bool) {
	for rest := template; ; {
		_, rest, found = strings.Cut(rest, "{")
		if !found {
			return template, "", "", false
		}
		field, after, found = strings.Cut(rest, "}")
		forms := strings.TrimLeftFunc(field, isName)
		if found && forms != field && (forms == "" || isFormed(forms)) {
			return template[:len(template)-len(rest)-1], field, after, true
		}
	}
}

// isFormed accepts what may follow a placeholder's name: plural forms, or the name of a form.
func isFormed(s string) bool {
	if s[0] == ':' {
		return len(s) > 1 && strings.TrimLeftFunc(s[1:], isName) == ""
	}
	return s[0] == '|' && !strings.Contains(s, "{")
}

func isName(r rune) bool { return r == '_' || 'a' <= r && r <= 'z' }

// Say prints a sentence. An argument is a name or other text that is ready to
// show, an int, a [Count], [Nouns], a [Phrase], a refusal, a list ([All], [Any], [Chain]), a [Category],
// or a [fmt.Stringer] that is not a word.
func (p *Printer) Say(s Sentence, args ...any) string {
	template, translated := p.language.Sentences[s]
	if !translated {
		template = string(s)
	}
	if len(args) == 0 {
		return template
	}
	names := s.appendPlaceholders(make([]string, 0, 8))
	var b strings.Builder
	b.Grow(len(template) + 8*len(args))
	for {
		before, field, after, found := nextField(template)
		if !found {
			b.WriteString(before)
			return b.String()
		}
		filled := p.fill(field, names, args)
		b.WriteString(p.joined(before, filled))
		b.WriteString(filled)
		template = after
	}
}

// fill gives the text for one placeholder.
func (p *Printer) fill(field string, names []string, args []any) string {
	name, plurals, inflects := strings.Cut(field, "|")
	name, form, _ := strings.Cut(name, ":")
	i := slices.Index(names, name)
	if i < 0 || i >= len(args) {
		return "{" + field + "}"
	}
	nouns, areNouns := args[i].(Nouns)
	switch {
	case inflects:
		return p.inflect(plurals, args[i])
	case areNouns:
		return p.inForm(nouns, Form(form))
	}
	return p.noun(Noun{Name: p.argument(args[i])}, Form(form))
}

// inflect gives the last form to what is no whole number.
func (p *Printer) inflect(forms string, count any) string {
	all := strings.Split(forms, "|")
	switch n, err := strconv.Atoi(fmt.Sprint(count)); {
	case err == nil && p.language.Plural != nil:
		return all[min(p.language.Plural(n), len(all)-1)]
	case err == nil && n == 1:
		return all[0]
	}
	return all[len(all)-1]
}

func (p *Printer) argument(arg any) string {
	switch arg := arg.(type) {
	case string:
		return arg
	case int:
		return strconv.Itoa(arg)
	case error:
		if plain, refused := p.Refusal(arg); refused {
			return plain
		}
	case Count:
		return p.Number(float64(arg))
	case Phrase:
		return p.Say(arg.sentence, arg.args...)
	case All:
		return p.And(arg)
	case Any:
		return p.Or(arg)
	case Chain:
		return p.Chain(arg)
	case Category:
		return p.Category(string(arg))
	}
	return fmt.Sprint(arg)
}

// A Phrase is a sentence with its arguments, for code that does not know its reader's language.
type Phrase struct {
	sentence Sentence
	args     []any
}

// Later keeps a sentence to be printed as an argument, or by [Printer.Phrase].
func Later(s Sentence, args ...any) Phrase { return Phrase{s, args} }

// Phrase prints a sentence that was kept for later.
func (p *Printer) Phrase(phrase Phrase) string { return p.argument(phrase) }

// Arguments that the printer puts into words, for code that does not know its reader's language.
type (
	// All is joined by [Printer.And].
	All []string
	// Any is joined by [Printer.Or].
	Any []string
	// Chain is joined by [Printer.Chain].
	Chain []string
	// Category is translated by [Printer.Category].
	Category string
)

// And joins names as in "a, b and c".
func (p *Printer) And(names []string) string { return p.list("{others} and {last}", names) }

// Or joins names as in "a, b or c".
func (p *Printer) Or(names []string) string { return p.list("{others} or {last}", names) }

// Nor is [Printer.Or] after a "not", for which some languages have another word.
func (p *Printer) Nor(names []string) string { return p.list("{denied} or {last}", names) }

// Chain joins names as in "a and b and c".
func (p *Printer) Chain(names []string) string {
	if last := len(names) - 1; last > 1 {
		names = []string{p.Chain(names[:last]), names[last]}
	}
	return p.And(names)
}

func (p *Printer) list(joined Sentence, names []string) string {
	last := len(names) - 1
	if last < 1 {
		return strings.Join(names, "")
	}
	return p.Say(joined, strings.Join(names[:last], ", "), names[last])
}

// Typed cuts what a user typed to a length that is fit to quote back.
func Typed[S ~string](typed S) string { return fmt.Sprintf("%.40s", string(typed)) }

// A Count is an argument that is printed with thousands marks.
type Count int

// Number writes a count with thousands marks, or as a power of ten once floats lose its digits.
func (p *Printer) Number(n float64) string {
	if n >= 1e15 {
		exponent := math.Floor(math.Log10(n))
		return p.Say("about {mantissa} × 10^{exponent}", p.Decimal(n/math.Pow(10, exponent), 1), int(exponent))
	}
	return p.Decimal(n, 0)
}

// Decimal writes a number to so many places.
func (p *Printer) Decimal(n float64, places int) string {
	return p.numbers.Sprint(number.Decimal(n, number.Scale(places)))
}

// Percent writes a probability, and keeps 0% and 100% for what is certain.
func (p *Printer) Percent(chance float64) string {
	switch {
	case chance > 0 && chance < 0.01:
		return p.Say("under 1%")
	case chance > 0.99 && chance < 1:
		return p.Say("over 99%")
	}
	return p.Say("{n}%", p.Decimal(100*chance, 0))
}
