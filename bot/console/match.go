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

// A matcher finds labels as they are shown or by their English, so that one script runs in any language.
type matcher struct {
	words   *i18n.Printer
	english map[string][]string
}

func (m matcher) compare(typed, label string) closeness {
	if _, known := m.english[label]; !known {
		m.english[label] = m.words.Originals(label)
	}
	best := compareWords(typed, label)
	for _, english := range m.english[label] {
		best = min(best, compareWords(typed, english))
	}
	return best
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
func (m matcher) closest(typed string, labels []string) (found []int, best closeness) {
	best = unrelated
	for i, label := range labels {
		c := m.compare(typed, label)
		if c < best {
			found, best = nil, c
		}
		if c == best && c != unrelated {
			found = append(found, i)
		}
	}
	return found, best
}

func choiceLabels(choices []chat.Choice) (labels []string) {
	for _, c := range choices {
		labels = append(labels, c.Label)
	}
	return labels
}
