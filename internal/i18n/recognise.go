package i18n

import (
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// A pattern matches a printed sentence, with a group for each field.
type pattern struct {
	*regexp.Regexp
	sentence Sentence
	fields   []string
	// fixed counts the bytes outside the fields: the more, the more specific.
	fixed int
}

func (l Language) patterns(template func(Sentence) string) (all []pattern) {
	for _, s := range slices.Sorted(maps.Keys(l.Sentences)) {
		p, expr := pattern{sentence: s}, "(?s)^"
		for rest := template(s); rest != ""; {
			before, field, after, found := nextField(rest)
			expr, p.fixed, rest = expr+regexp.QuoteMeta(before), p.fixed+len(before), after
			if !found {
				break
			}
			group := ".*?"
			if _, forms, inflects := strings.Cut(field, "|"); inflects {
				group = strings.ReplaceAll(regexp.QuoteMeta(forms), `\|`, "|")
			}
			expr, p.fields = expr+"("+group+")", append(p.fields, field)
		}
		p.Regexp = regexp.MustCompile(expr + "$")
		all = append(all, p)
	}
	return all
}

// arguments reads back what a sentence was printed from, and says how many bytes that accounts for.
// It is 0 if the pattern does not fit.
func (p pattern) arguments(
	printed string, read func(name, value string) (arg string, fixed int),
) (args []any, fixed int) {
	groups := p.FindStringSubmatch(printed)
	if groups == nil || p.fixed == 0 {
		return nil, 0
	}
	names := p.sentence.Placeholders()
	args, fixed = make([]any, len(names)), p.fixed
	for i, field := range p.fields {
		name, forms, inflects := strings.Cut(field, "|")
		switch arg, value := &args[slices.Index(names, name)], groups[i+1]; {
		case !inflects:
			part, within := read(name, value)
			*arg, fixed = part, fixed+within
		case *arg == nil && strings.HasPrefix(forms, value+"|"):
			*arg = 1
		}
	}
	return args, fixed
}

// recognise translates printed English by the sentence that accounts for most
// of it, and says for how many bytes. What no sentence fits stays English.
func (p *Printer) recognise(english string) (translated string, fixed int) {
	translated = english
	for _, pattern := range p.patterns() {
		if args, score := pattern.arguments(english, p.recogniseField); score > fixed {
			translated, fixed = p.Say(pattern.sentence, args...), score
		}
	}
	return translated, fixed
}

// Originals goes the other way: it lists the English that a short text may have been printed from.
func (p *Printer) Originals(printed string) (english []string) {
	best := 1
	for _, pattern := range p.reversed() {
		args, score := pattern.arguments(printed, func(_, value string) (string, int) { return value, 0 })
		if score > best {
			english, best = nil, score
		}
		if score == best {
			english = append(english, InEnglish.Say(pattern.sentence, args...))
		}
	}
	return english
}

// recogniseField goes by the placeholder's name, as [EnglishRefusal] describes.
func (p *Printer) recogniseField(name, english string) (translated string, fixed int) {
	switch name {
	case "cause":
		return p.recognise(english)
	case "category":
		return p.Category(english), 0
	case "names":
		return p.And(cutLast(english, " and ")), 0
	case "choices":
		return p.Or(cutLast(english, " or ")), 0
	case "chain":
		return p.Chain(strings.Split(english, " and ")), 0
	}
	return english, 0
}

func cutLast(list, conjunction string) []string {
	if i := strings.LastIndex(list, conjunction); i >= 0 {
		return []string{list[:i], list[i+len(conjunction):]}
	}
	return []string{list}
}

// A Refusal turns down bad input, in plain text that names the cause and the
// way out. Nothing was changed.
type Refusal struct{ phrase Phrase }

// Refuse makes a [*Refusal].
func Refuse(s Sentence, args ...any) error { return &Refusal{Later(s, args...)} }

func (r *Refusal) Error() string { return InEnglish.Phrase(r.phrase) }

// An EnglishRefusal is a refusal that carries nothing but its English, as the
// public clue.InputError must. The printer recognises its sentence, and
// leaves what stood for the placeholders alone, but for five names: {cause} is
// another refusal, {category} goes through [Printer.Category], and {names}, {choices} and {chain} are lists made by
// [Printer.And], [Printer.Or] and [Printer.Chain].
type EnglishRefusal interface {
	error
	Refused()
}

// IsRefusal reports whether an error is fit to show to whoever caused it.
func IsRefusal(err error) bool {
	_, refused := InEnglish.Refusal(err)
	return refused
}

// Refusal prints an error, if it is a refusal.
func (p *Printer) Refusal(err error) (plain string, refused bool) {
	if r, found := errors.AsType[*Refusal](err); found {
		return p.Phrase(r.phrase), true
	}
	if r, found := errors.AsType[EnglishRefusal](err); found {
		plain, _ = p.recognise(r.Error())
		return plain, true
	}
	return "", false
}
