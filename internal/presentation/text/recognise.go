package text

import (
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// A pattern matches the English of a sentence, with a group for each field.
type pattern struct {
	*regexp.Regexp
	sentence Sentence
	fields   []string
	// fixed counts the bytes outside the fields: the more, the more specific.
	fixed int
}

func (l Language) patterns() (all []pattern) {
	for _, s := range slices.Sorted(maps.Keys(l.Sentences)) {
		p, expr := pattern{sentence: s}, "(?s)^"
		for rest := string(s); rest != ""; {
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

// recognise translates printed English by the sentence that accounts for most
// of it, and says for how many bytes. What no sentence fits stays English.
func (p *Printer) recognise(english string) (translated string, fixed int) {
	translated = english
	for _, pattern := range p.patterns() {
		groups := pattern.FindStringSubmatch(english)
		if groups == nil || pattern.fixed == 0 {
			continue
		}
		names := pattern.sentence.Placeholders()
		args, score := make([]any, len(names)), pattern.fixed
		for i, field := range pattern.fields {
			name, forms, inflects := strings.Cut(field, "|")
			switch arg, value := &args[slices.Index(names, name)], groups[i+1]; {
			case !inflects:
				part, within := p.recogniseField(name, value)
				*arg, score = part, score+within
			case *arg == nil && value == inflect(forms, 1):
				*arg = 1
			}
		}
		if score > fixed {
			translated, fixed = p.Say(pattern.sentence, args...), score
		}
	}
	return translated, fixed
}

// recogniseField goes by the placeholder's name, as [EnglishRefusal] describes.
func (p *Printer) recogniseField(name, english string) (translated string, fixed int) {
	switch name {
	case "cause":
		return p.recognise(english)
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

func (r *Refusal) Error() string { return English.Phrase(r.phrase) }

// An EnglishRefusal is a refusal that carries nothing but its English, as the
// public clue.InputError must. The printer recognises its sentence, and
// leaves what stood for the placeholders alone, but for four names: {cause} is
// another refusal, and {names}, {choices} and {chain} are lists made by
// [Printer.And], [Printer.Or] and [Printer.Chain].
type EnglishRefusal interface {
	error
	Refused()
}

// IsRefusal reports whether an error is fit to show to whoever caused it.
func IsRefusal(err error) bool {
	_, refused := English.Refusal(err)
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
