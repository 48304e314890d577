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

// A language is one bit, so that a word can belong to several.
type language uint8

const (
	english language = 1 << iota
	german
	french
	spanish
)

// weakFillers yield to the start of a name, as Spanish "con" does to Conservatory,
// unless the phrase is in their language.
var weakFillers = byLanguage(map[language]string{
	english: "suspect suspects suggests suggested suggestion accuses " +
		"accused accusation guess say says believe reckon bet thinks " +
		"my its that he she has have had must be been maybe perhaps " +
		"probably used uses killed murdered him done weapon please",
	german: "ich es war wars ist hat den des ein eine einem einer " +
		"auf am glaube denke vermute verdachtige sage tippe dass",
	french:  "avec dans le les l du au et un une je cest cetait est que pense crois soupconne suggere jaccuse",
	spanish: "con los las un una al yo es fue que creo pienso sospecho sugiero acuso",
})

// cues are the other words that tell a phrase's language.
var cues = byLanguage(map[language]string{
	german:  "das dem der im mit und",
	french:  "la docteur professeur moutarde pervenche leblanc chandelier poignard corde cuisine bureau salle",
	spanish: "el en la y soga cuerda punal cuchillo candelabro pistola tuberia llave",
})

func byLanguage(lists map[language]string) map[string]language {
	words := map[string]language{}
	for l, list := range lists {
		for word := range strings.FieldsSeq(list) {
			words[word] |= l
		}
	}
	return words
}

func isWeakFiller(word string) bool { return weakFillers[word] != 0 }

// isHonorific is true of the titles that people mix up, and that so fit any person.
func isHonorific(word string) bool {
	switch word {
	case "mr", "mrs", "ms", "miss", "mister", "missus", "dr",
		"doctor", "doc", "sir", "lady", "lord", "coln", "cnl", "revd",
		"madame", "madam", "mme", "mademoiselle", "mlle", "monsieur",
		"docteur", "professeur", //nolint:misspell // French
		"herr", "frau", "fraulein", "fraeulein", "frl", "doktor", "pfarrer",
		"sr", "sra", "srta", "senor", "senora", "senorita", "dra", "doctora", "reverendo":
		return true
	}
	return false
}

func isTitle(word string) bool {
	switch word {
	case "professor", "profesor", "colonel", "coronel", "reverend", "sgt",
		"sergeant", "chef", "mayor", "solicitor": //nolint:misspell // Spanish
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
