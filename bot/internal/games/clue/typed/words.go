package typed

import (
	"slices"
	"strings"

	"cluebot/internal/plumbing/match"
)

// Me is a word for the person who typed it.
const Me = "me"

// The words that stand in for a player's name, in English, German, French and Spanish.
var (
	meWords = folded("me, I, myself, ich, mir, mich, ich selbst, moi, moi-même, yo, yo mismo, yo misma")

	nobodyWords = folded("nobody, no one, none, niemand, niemandem, niemanden, keiner, keine, keinem, " +
		"personne, aucun, aucune, nadie, ninguno, ninguna")

	unknownWords = folded("don't know, I don't know, do not know, dunno, idk, unknown, not known, not sure, unsure, no idea, someone, somebody, " +
		"weiß nicht, weiß ich nicht, ich weiß nicht, ich weiß es nicht, unbekannt, keine Ahnung, jemand, " +
		"je ne sais pas, je sais pas, sais pas, inconnu, aucune idée, quelqu'un, " +
		"no sé, no lo sé, ni idea, desconocido, alguien")
)

func folded(list string) (words []string) {
	for word := range strings.SplitSeq(list, ",") {
		words = append(words, match.Fold(word))
	}
	return words
}

// isOnly reports whether a word is made of some marks and nothing else.
func isOnly(word, marks string) bool {
	word = strings.TrimSpace(word)
	return word != "" && strings.Trim(word, marks) == ""
}

// IsMe reports whether a word means the person who typed it.
func IsMe(word string) bool { return slices.Contains(meWords, match.Fold(word)) }

// IsNobody reports whether a word, or a few, say that no player did it.
func IsNobody(word string) bool {
	return isOnly(word, "-–—") || slices.Contains(nobodyWords, match.Fold(word))
}

// IsUnknown reports whether a word, or a few, say that the player is not known.
func IsUnknown(word string) bool {
	return isOnly(word, "?¿？") || slices.Contains(unknownWords, match.Fold(word))
}
