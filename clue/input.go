package clue

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// An InputError says, in plain text fit to show to the person who made it,
// why some input was refused. Nothing was changed.
type InputError string

func (e InputError) Error() string { return string(e) }

// Refused marks the error as one that is fit to show.
func (InputError) Refused() {}

func refuse(format string, args ...any) error {
	return InputError(fmt.Sprintf(format, args...))
}

// TidyName returns a name on one line, with single spaces and composed accents.
func TidyName(name string) string {
	isGap := func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || r == '\ufeff' || r == '\u200b'
	}
	return norm.NFC.String(strings.Join(strings.FieldsFunc(name, isGap), " "))
}

func checkName(of, name string) error {
	if name == "" {
		return refuse("A %s has no name. Give it one.", of)
	}
	if utf8.RuneCountInString(name) > MaxNameLength {
		return refuse("The %s name “%.*s…” is longer than %d characters. Shorten it.", of, MaxNameLength, name, MaxNameLength)
	}
	return nil
}
