package turnline

import (
	"regexp"
	"sync"

	"cluebot/bot/chat"
)

// A role is a part that some words can play in a line. Each is one bit.
type role uint64

const (
	player role = 1 << iota
	card
	number
	nobody
	unknown

	bullet
	comma
	stop
	colon
	arrow
	dash
	quote

	and
	or
	link
	by
	to
	each
	not

	turnOf
	suggested
	iSuggest
	accused
	skipped
	showed
	showedMe
	participle
	aCard
	passed
	allPassed
	right
	wrong

	has
	lacks
	oneOf
	public
	private

	// talk says nothing of the turn. Passing over it takes the user's consent.
	talk
	// doubt unsettles the answer.
	doubt
)

var (
	accusedWord = chat.NewWord("accuses, accused, accuse, accusation, final accusation, made an accusation")
	skippedWord = chat.NewWord("no suggestion, made no suggestion, makes no suggestion, skip, skips, skipped, " +
		"didn't suggest, did not suggest")
	passedWord = chat.NewWord("passed, passes, pass, showed nothing, had nothing, has nothing, had none, has none, " +
		"couldn't, can't, couldn't show, can't show, didn't show")
	rightWord  = chat.NewWord("right, was right, is right, correct, was correct, correctly")
	wrongWord  = chat.NewWord("wrong, was wrong, is wrong, incorrect, wrongly")
	publicWord = chat.NewWord("public, publicly, in public, everyone, to everyone, everyone saw, everyone saw it, " +
		"we all saw, we all saw it")

	roleWords = map[role]chat.Word{
		and:  chat.NewWord("and, also"),
		or:   chat.NewWord("or, or else"),
		link: chat.NewWord("with, w, using, in, inside, at, on, the, a, it was, did it"),
		by:   chat.NewWord("by, from"),
		to:   chat.NewWord("to, for"),
		each: chat.NewWord("each, both"),
		not:  chat.NewWord("not, never"),

		turnOf: chat.NewWord("'s turn, 's go"),
		suggested: chat.NewWord("suggested, suggests, suggest, suggestion, asked, asks, asked for, asks for, " +
			"asked about, guessed, guesses, said, says, suspects, suspect"),
		iSuggest:   chat.NewWord("I suggest, I suggested, my turn"),
		accused:    accusedWord,
		skipped:    skippedWord,
		showed:     chat.NewWord("showed, shows, show, shown, answered, disproved, refuted"),
		showedMe:   chat.NewWord("showed me, shows me"),
		participle: chat.NewWord("shown, was shown"),
		aCard:      chat.NewWord("a card, one card, one, it, something"),
		passed:     passedWord,
		allPassed: chat.NewWord("everyone passed, everybody passed, all passed, all pass, everyone passes, " +
			"nobody could, no one could, nobody could show, no one could show, " +
			"nobody showed anything, no one showed anything, nobody had anything, no one had anything"),
		right: rightWord,
		wrong: wrongWord,

		has:     chat.NewWord("has, have, had, has got, holds, hold, revealed, reveals"),
		lacks:   chat.NewWord("lacks, lack, has no, has none of, does not have, doesn't have, do not have, don't have"),
		oneOf:   chat.NewWord("has one of, have one of, has at least one of"),
		public:  publicWord,
		private: chat.NewWord("private, privately, only I saw, only I saw it"),

		talk: chat.NewWord("so, ok, okay, oh, ah, um, er, eh, hm, hmm, hi, hey, well, then, now, next, yes, yeah, " +
			"lol, haha, please, just, too, he, she, we, be, do, go, as, is, was, am, my, us, up, but, all, see, may"),
		doubt: chat.NewWord("maybe, perhaps, probably, possibly, I think, I guess, I believe, might, " +
			"either, or, no, nope, nah, not, if"),
	}

	roleMarks = map[role]*regexp.Regexp{
		number: regexp.MustCompile(`^\d+$`),
		bullet: regexp.MustCompile(`^[·•]$`),
		comma:  regexp.MustCompile(`^[,/|+()，、]$`),
		stop:   regexp.MustCompile(`^[.…!¡。]+$`),
		colon:  regexp.MustCompile(`^[:：]$`),
		arrow:  regexp.MustCompile(`^([-=]*>|→)$`),
		dash:   regexp.MustCompile(`^[-–—]+$`),
		quote:  regexp.MustCompile(`^[*"“”„«»]$`),
		and:    regexp.MustCompile(`^&$`),
		link:   regexp.MustCompile(`^` + elision + `$`),
	}
)

var rolesBySpelling = sync.OnceValue(func() map[string]role {
	roles := map[string]role{}
	for r, word := range roleWords {
		for _, spelling := range word.Spellings() {
			roles[foldWords(spelling)] |= r
		}
	}
	return roles
})

// rolesOf lists what some words could be, other than a name.
func rolesOf(typed string) role {
	roles := rolesBySpelling()[foldWords(typed)]
	for r, mark := range roleMarks {
		if mark.MatchString(typed) {
			roles |= r
		}
	}
	if IsNobody(typed) {
		roles |= nobody
	}
	if IsUnknown(typed) {
		roles |= unknown
	}
	return roles
}
