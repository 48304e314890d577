package match

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// isFiller is true of the words that people put between names.
func isFiller(word string) bool {
	switch word {
	case "a", "an", "and", "at", "by", "did", "i", "in", "inside", "is", "it", "of", "on", "or", "room", "the",
		"think", "suggest", "accuse", "using", "was", "w", "with",
		"das", "dem", "der", "die", "im", "mit", "und", "von",
		"de", "del", "el", "en", "la", "y":
		return true
	}
	return false
}

// isWeakFiller is true of a filler that yields to the start of a name: Spanish "con" to Conservatory.
func isWeakFiller(word string) bool { return word == "con" }

// isHonorific is true of the titles that people mix up, and that so fit any person.
func isHonorific(word string) bool {
	switch word {
	case "mr", "mrs", "ms", "miss", "mister", "dr", "doctor", "madame", "madam", "mme", "monsieur",
		"herr", "frau", "fraulein", "sr", "sra", "srta", "senor", "senora", "senorita":
		return true
	}
	return false
}

func isTitle(word string) bool {
	switch word {
	case "professor", "profesor", "colonel", "coronel", "reverend", "sgt", "sergeant", "chef", "mayor", "solicitor": //nolint:misspell // Spanish
		return true
	}
	return isHonorific(word)
}

// tooFar is more slips than any word is allowed.
const tooFar = 3

// slips counts the typing mistakes between two words, or returns tooFar. Short
// words and numbers are allowed none, since a slip there makes another word.
func slips(typed, word string) int {
	n := utf8.RuneCountInString(typed)
	allowed := 1
	if n >= 7 {
		allowed = 2
	}
	gap := n - utf8.RuneCountInString(word)
	if n < 3 || max(gap, -gap) > allowed || strings.ContainsFunc(typed, unicode.IsDigit) {
		return tooFar
	}
	distance := levenshtein.ComputeDistance(typed, word)
	if distance == 2 && isSwap([]rune(typed), []rune(word)) {
		return 1
	}
	if distance > allowed {
		return tooFar
	}
	return distance
}

// isSwap reports whether two neighbouring letters changed places. It alters a.
func isSwap(a, b []rune) bool {
	for i := 0; len(a) == len(b) && i+1 < len(a); i++ {
		if a[i] != b[i] {
			a[i], a[i+1] = a[i+1], a[i]
			return slices.Equal(a, b)
		}
	}
	return false
}
