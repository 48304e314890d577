package clue

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"cluebot/internal/i18n"
)

// An InputError says, in plain text fit to show to the person who made it,
// why some input was refused. Nothing was changed.
type InputError string

func (e InputError) Error() string { return string(e) }

// Refused marks the error as one that is fit to show.
func (InputError) Refused() {}

// refuse prints English that a printer can recognise. See [i18n.EnglishRefusal] for the names of placeholders.
func refuse(s i18n.Sentence, args ...any) error { return InputError(i18n.InEnglish.Say(s, args...)) }

// TidyName returns a name on one line, with single spaces and composed accents.
func TidyName(name string) string {
	isGap := func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) ||
			unicode.Is(unicode.Bidi_Control, r) || r == '\ufeff' || r == '\u200b'
	}
	return norm.NFC.String(strings.Join(strings.FieldsFunc(name, isGap), " "))
}

// nameRules are the refusals of one kind of name.
type nameRules struct{ missing, tooLong i18n.Sentence }

var (
	categoryNames = nameRules{
		"A category has no name. Give it one.",
		"The category name “{name}…” is longer than {max} characters. Shorten it.",
	}
	cardNames = nameRules{
		"A card has no name. Give it one.", "The card name “{name}…” is longer than {max} characters. Shorten it.",
	}
	playerNames = nameRules{
		"A player has no name. Give it one.", "The player name “{name}…” is longer than {max} characters. Shorten it.",
	}
)

func (r nameRules) check(name string) error {
	if name == "" {
		return refuse(r.missing)
	}
	if utf8.RuneCountInString(name) > MaxNameLength {
		return refuse(r.tooLong, fmt.Sprintf("%.*s", MaxNameLength, name), MaxNameLength)
	}
	return nil
}
