package turnline

import (
	"strings"

	"cluebot/bot/chat"
	"cluebot/clue"
	"cluebot/internal/i18n"
)

// Me is a word for the person who typed it.
const Me = "me"

var (
	meWord       = chat.NewWord("me, I, myself")
	everyoneWord = chat.NewWord("everyone, everybody, all")
	unknownWord  = chat.NewWord("don't know, I don't know, do not know, dunno, " +
		"idk, unknown, not known, not sure, unsure, no idea, someone, somebody, " +
		"don't know who, not sure who, can't remember, no answers are recorded")

	// holderWords name the holders that are not players.
	holderWords = map[clue.Holder]chat.Word{
		clue.Nobody:   chat.NewWord("nobody, no one, none"),
		clue.Envelope: chat.NewWord("envelope, the envelope"),
		clue.FaceDown: chat.NewWord("face_down, face-down pile"),
		clue.FaceUp:   chat.NewWord("face_up, face-up pile"),
	}
	// factWords are also the choices of a note.
	factWords = map[clue.Kind]chat.Word{
		clue.Has: chat.NewWord("has"), clue.Lacks: chat.NewWord("lacks"), clue.OneOf: chat.NewWord("one_of"),
	}
)

// HolderName is a holder as one would type it.
func HolderName(p *i18n.Printer, s *clue.Setup, h clue.Holder) string {
	if h.IsSeat() {
		return s.HolderName(h)
	}
	return holderWords[h].In(p)
}

// FactName is a kind of note as one would type it, or "".
func FactName(p *i18n.Printer, kind clue.Kind) string {
	if word, isNote := factWords[kind]; isNote {
		return word.In(p)
	}
	return ""
}

// findHolder tries the players' names before another language's word for a pile.
func findHolder(s *clue.Setup, name string) (clue.Holder, error) {
	found, err := s.FindHolder(name)
	for _, pile := range []clue.Holder{clue.Envelope, clue.FaceDown, clue.FaceUp} {
		if err != nil && holderWords[pile].Is(name) {
			return s.FindHolder(s.HolderName(pile))
		}
	}
	return found, err
}

// isOnly reports whether a word is made of some marks and nothing else.
func isOnly(word, marks string) bool {
	word = strings.TrimSpace(word)
	return word != "" && strings.Trim(word, marks) == ""
}

// IsMe reports whether a word means the person who typed it.
func IsMe(word string) bool { return meWord.Is(word) }

// IsNobody reports whether a word, or a few, say that no player did it.
func IsNobody(word string) bool { return isOnly(word, "-–—") || holderWords[clue.Nobody].Is(word) }

// IsUnknown reports whether a word, or a few, say that the player is not known.
func IsUnknown(word string) bool { return isOnly(word, "?¿？") || unknownWord.Is(word) }

// FactKind reads the word for a kind of note, or gives "".
func FactKind(typed string) clue.Kind {
	for kind, word := range factWords {
		if word.Is(typed) {
			return kind
		}
	}
	return ""
}
