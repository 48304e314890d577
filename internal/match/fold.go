// Package match finds names in text that was typed in a hurry. It works on
// strings alone, and reports every name that a phrase could mean.
package match

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Fold keeps what tells names apart: it drops case, accents, spaces and punctuation.
func Fold(text string) string { return strings.Join(Words(text), "") }

// Words returns the folded words of a text.
func Words(text string) []string {
	var words []string
	for _, t := range tokenize(text) {
		if t.word != "" {
			words = append(words, t.word)
		}
	}
	return words
}

// A token is a word, or one mark of punctuation.
type token struct {
	start, end int
	// word is folded, and empty for punctuation.
	word string
}

func tokenize(text string) []token {
	var tokens []token
	for start := 0; start < len(text); {
		r, size := utf8.DecodeRuneInString(text[start:])
		end := start + size
		switch {
		case unicode.IsSpace(r):
		case standsAlone(r):
			tokens = append(tokens, token{start, end, foldWord(text[start:end])})
		case inWord(r):
			end = wordEnd(text, end)
			tokens = append(tokens, token{start, end, foldWord(text[start:end])})
		default:
			tokens = append(tokens, token{start, end, ""})
		}
		start = end
	}
	return tokens
}

// standsAlone is true of emoji and of scripts that are written without spaces.
func standsAlone(r rune) bool {
	return r >= utf8.RuneSelf && unicode.In(r, unicode.So, unicode.Han, unicode.Hiragana, unicode.Katakana)
}

func inWord(r rune) bool {
	return (unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r)) && !standsAlone(r)
}

// wordEnd takes an apostrophe between letters as part of the word.
func wordEnd(text string, end int) int {
	for i, r := range text[end:] {
		if isApostrophe(r) {
			r, _ = utf8.DecodeRuneInString(text[end+i+utf8.RuneLen(r):])
		}
		if !inWord(r) {
			return end + i
		}
	}
	return len(text)
}

func isApostrophe(r rune) bool { return r == '\'' || r == '’' }

func foldWord(word string) string {
	var folded strings.Builder
	for _, r := range norm.NFKD.String(word) {
		r = unicode.ToLower(unicode.ToUpper(r))
		switch {
		case r == 'ß':
			folded.WriteString("ss")
		case r == 'ø':
			folded.WriteByte('o')
		case r == 'ł':
			folded.WriteByte('l')
		case !isAccent(r) && !isApostrophe(r):
			folded.WriteRune(r)
		}
	}
	return folded.String()
}

// isAccent leaves out the marks that are vowels in their script.
func isAccent(r rune) bool {
	return r >= 0x300 && (r <= 0x36f || unicode.Is(unicode.Variation_Selector, r))
}
