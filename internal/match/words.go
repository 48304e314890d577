package match

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// SmallWords are what the speakers of one language type around names. Each is a list between spaces.
type SmallWords struct {
	// Fillers go between names, and never start one.
	Fillers string
	// WeakFillers yield to the start of a name, as Spanish "con" does to Conservatory,
	// unless the phrase is in their language.
	WeakFillers string
	// Cues are the other words that tell that a phrase is in the language.
	Cues string
	// Honorifics are the titles that people mix up, and that so fit any person. Titles are the others.
	Honorifics, Titles string
}

var inEnglish = SmallWords{
	Fillers: "a an and at by did i in inside is it of on or room the think suggest accuse using was w with",
	WeakFillers: "suspect suspects suggests suggested suggestion accuses " +
		"accused accusation guess say says believe reckon bet thinks " +
		"my its that he she has have had must be been maybe perhaps " +
		"probably used uses killed murdered him done weapon please",
	Honorifics: "mr mrs ms miss mister missus dr doctor doc sir lady lord coln cnl revd madame madam",
	Titles:     "professor colonel reverend sgt sergeant chef mayor solicitor",
}

// A language is one bit, so that a word can belong to several.
type language uint64

const english language = 1

// A Vocabulary has the small words of all languages, and for each those that it belongs to.
type Vocabulary struct{ fillers, weakFillers, cues, honorifics, titles map[string]language }

// NewVocabulary gathers English and some other languages.
func NewVocabulary(others ...SmallWords) *Vocabulary {
	gather := func(list func(SmallWords) string) map[string]language {
		words := map[string]language{}
		for i, l := range append([]SmallWords{inEnglish}, others...) {
			for _, word := range Words(list(l)) {
				words[word] |= english << i
			}
		}
		return words
	}
	return &Vocabulary{
		fillers:     gather(func(l SmallWords) string { return l.Fillers }),
		weakFillers: gather(func(l SmallWords) string { return l.WeakFillers }),
		cues:        gather(func(l SmallWords) string { return l.Cues }),
		honorifics:  gather(func(l SmallWords) string { return l.Honorifics }),
		titles:      gather(func(l SmallWords) string { return l.Honorifics + " " + l.Titles }),
	}
}

func (v *Vocabulary) isFiller(word string) bool     { return v.fillers[word] != 0 }
func (v *Vocabulary) isWeakFiller(word string) bool { return v.weakFillers[word] != 0 }
func (v *Vocabulary) isHonorific(word string) bool  { return v.honorifics[word] != 0 }
func (v *Vocabulary) isTitle(word string) bool      { return v.titles[word] != 0 }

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
