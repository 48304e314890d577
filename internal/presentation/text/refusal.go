package text

import "errors"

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
