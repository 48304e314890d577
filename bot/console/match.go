package console

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"cluebot/bot/chat"
	"cluebot/clue"
	"cluebot/internal/i18n"
)

// A closeness is how well typed text fits a label. Lower is better.
type closeness uint8

const (
	exact     closeness = iota // but for case
	sameWords                  // but for accents, punctuation and emoji
	someWords                  // "plum" for "Professor Plum"
	unrelated
)

// fold keeps the words of s, in lower case and without accents.
func fold(s string) string {
	return clue.TidyName(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			return unicode.ToLower(r)
		case unicode.IsMark(r) || strings.ContainsRune(singleQuotes, r):
			return -1
		}
		return ' '
	}, norm.NFD.String(s)))
}

// compare takes a label as it is shown or in English, so that one script runs in any language.
func compare(typed string, label i18n.Label) closeness {
	return min(compareWords(typed, label.Text), compareWords(typed, label.English))
}

func compareWords(typed, label string) closeness {
	words, labelWords := fold(typed), fold(label)
	switch {
	case typed != "" && strings.EqualFold(clue.TidyName(typed), clue.TidyName(label)):
		return exact
	case words == "":
		return unrelated
	case words == labelWords:
		return sameWords
	case strings.Contains(" "+labelWords+" ", " "+words+" "):
		return someWords
	}
	return unrelated
}

// closest returns the positions of the labels that fit best, and how well.
func closest(typed string, labels []i18n.Label) (found []int, best closeness) {
	best = unrelated
	for i, label := range labels {
		c := compare(typed, label)
		if c < best {
			found, best = nil, c
		}
		if c == best && c != unrelated {
			found = append(found, i)
		}
	}
	return found, best
}

func choiceTexts(choices []chat.Choice) (texts []string) {
	for _, c := range choices {
		texts = append(texts, c.Label)
	}
	return texts
}

func choiceLabels(choices []chat.Choice) (labels []i18n.Label) {
	for _, c := range choices {
		labels = append(labels, i18n.Label{Text: c.Label, English: c.English})
	}
	return labels
}
