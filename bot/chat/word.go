package chat

import (
	"regexp"
	"strings"
	"sync"

	"cluebot/internal/i18n"
	"cluebot/internal/match"
)

// A Word is something that people type, like "nobody". It is understood in
// every language from anyone, so what a line means never depends on who typed it.
type Word struct {
	spellings i18n.Sentence
	folded    func() map[string]bool
}

// NewWord takes the ways to type a word, with commas between and the usual one first.
func NewWord(spellings i18n.Sentence) Word {
	return Word{spellings, sync.OnceValue(func() map[string]bool {
		folded := map[string]bool{}
		for _, spelling := range (Word{spellings: spellings}).Spellings() {
			folded[match.Fold(spelling)] = true
		}
		return folded
	})}
}

// Is ignores case, accents, spaces and punctuation.
func (w Word) Is(typed string) bool { return w.folded()[match.Fold(typed)] }

// Spellings lists the ways to type the word, in every language.
func (w Word) Spellings() (all []string) {
	for _, t := range i18n.Languages() {
		all = append(all, strings.Split(t.Printer().Say(w.spellings), ",")...)
	}
	return all
}

// In is the usual spelling in a language.
func (w Word) In(p *i18n.Printer) string {
	first, _, _ := strings.Cut(p.Say(w.spellings), ",")
	return first
}

var letters = regexp.MustCompile(`[\pL\pM]+`)

// Anglicise puts the usual English spelling in the place of each of these words, the longest phrase first.
func Anglicise(typed string, words ...Word) string {
	const longestPhrase = 10
	var b strings.Builder
	spans, copied := letters.FindAllStringIndex(typed, -1), 0
	for i, first := range spans {
		for last := min(i+longestPhrase, len(spans)) - 1; last >= i && first[0] >= copied; last-- {
			for _, w := range words {
				if end := spans[last][1]; first[0] >= copied && w.Is(typed[first[0]:end]) {
					b.WriteString(typed[copied:first[0]] + w.In(i18n.InEnglish))
					copied = end
				}
			}
		}
	}
	return b.String() + typed[copied:]
}
