package clue

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"cluebot/internal/i18n"
)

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
		return i18n.Refuse(r.missing)
	}
	if utf8.RuneCountInString(name) > MaxNameLength {
		return i18n.Refuse(r.tooLong, fmt.Sprintf("%.*s", MaxNameLength, name), MaxNameLength)
	}
	return nil
}
