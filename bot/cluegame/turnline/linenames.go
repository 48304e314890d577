package turnline

import (
	"regexp"
	"slices"
	"strings"

	"cluebot/bot/engine"
	"cluebot/clue"
	"cluebot/internal/match"
)

// A lexicon says what a few words could name at one table.
type lexicon struct {
	caller engine.Caller
	setup  *clue.Setup
	// full has the name of every player and card, and longest the most words in one.
	full []string
	// folded has the words of those names.
	folded  map[string]bool
	longest int
	known   map[string]meaning
	work    int
}

// A meaning is everything that some words could be.
type meaning struct {
	roles role
	seats clue.HolderSet
	clue.Naming
	// isPlayer is true of a player's whole name, and isName of any.
	isPlayer, isName bool
}

// longestWord is how many words may play one role, as in "a au moins une carte parmi".
const longestWord = 6

func newLexicon(c engine.Caller, s *clue.Setup) *lexicon {
	x := &lexicon{
		caller: c, setup: s, full: s.Deck.Names(s.Deck.Cards()), longest: longestWord, known: map[string]meaning{},
		folded: map[string]bool{},
	}
	for _, p := range s.Players {
		x.full = append(x.full, p.Name)
	}
	for _, name := range x.full {
		x.longest = max(x.longest, len(splitWords(name)))
		x.folded[foldWords(name)] = true
	}
	return x
}

// cutTurn cuts at the first semicolon or line break that is not inside a name.
func (x *lexicon) cutTurn(line string) (turn, rest string) {
	inName := func(at int) bool {
		return slices.ContainsFunc(x.full, func(name string) bool {
			for i := range len(name) {
				if start := at - i; name[i] == ';' && start >= 0 && start+len(name) <= len(line) &&
					strings.EqualFold(line[start:start+len(name)], name) {
					return true
				}
			}
			return false
		})
	}
	for at, r := range line {
		if r == '\n' || r == '；' || r == ';' && !inName(at) {
			return clue.TidyName(line[:at]), line[at+len(string(r)):]
		}
	}
	return clue.TidyName(line), ""
}

func (x *lexicon) isSpent() bool { return x.work > maxLineWork }

func (x *lexicon) isFullName(typed string) bool {
	return slices.ContainsFunc(x.full, func(name string) bool { return strings.EqualFold(name, typed) })
}

func foldWords(typed string) string { return strings.Join(match.Words(typed), " ") }

func (x *lexicon) lookUp(typed string) meaning {
	m, found := x.known[typed]
	if !found {
		m = x.read(typed)
		x.known[typed] = m
	}
	return m
}

func (x *lexicon) read(typed string) meaning {
	words := len(match.Words(typed))
	x.work += lookupWork * words * words
	m := meaning{roles: rolesOf(typed), isName: x.isFullName(typed)}
	if !m.isName && clitic.MatchString(typed) {
		return m
	}
	m.seats = x.asSeats(typed)
	m.isPlayer = m.seats.Len() == 1 && match.Fold(x.setup.HolderName(m.seats.First())) == match.Fold(typed)
	for _, pile := range []clue.Holder{clue.Envelope, clue.FaceDown} {
		if holderWords[pile].Is(typed) {
			m.seats |= pile.Set()
		}
	}
	if m.isName || !strings.Contains(typed, "<@") {
		m.Naming = x.setup.Deck.Named(typed)
	}
	if m.Loose && m.roles != 0 {
		m.Naming = clue.Naming{}
	}
	if m.seats != 0 {
		m.roles |= player
	}
	if m.Cards != 0 {
		m.roles |= card
	}
	return m
}

func (x *lexicon) asSeats(typed string) (seats clue.HolderSet) {
	s, words, isMe := x.setup, len(splitWords(typed)), IsMe(typed)
	if exact := slices.IndexFunc(s.Players, func(p clue.Player) bool { return p.Name == typed }); exact >= 0 && !isMe {
		return clue.Holder(exact).Set()
	}
	found, err := Holder(x.caller, s, typed)
	// Where Holder finds several, each is a candidate. So is Michael for "mich", which is also German for me.
	isOpen := (err != nil || isMe) && match.Fold(typed) != Me && !strings.Contains(typed, "<")
	for seat := range s.Seats().All() {
		name := s.HolderName(seat)
		fits := err == nil && seat == found ||
			isOpen && (abbreviates(typed, name) || isMe && seat == s.SeatOf(x.caller.User.ID))
		// "a l" is two names, and never Al.
		if fits && (words <= max(len(splitWords(name)), len(match.Words(name))) || !abbreviates(typed, name)) ||
			strings.EqualFold(typed, name) {
			seats |= seat.Set()
		}
	}
	return seats
}

// abbreviates reports whether typed is the start of a name, or the starts of some of its words in order.
func abbreviates(typed, name string) bool {
	rest := match.Words(typed)
	if len(rest) == 0 {
		return false
	}
	for _, word := range match.Words(name) {
		if len(rest) > 0 && strings.HasPrefix(word, rest[0]) {
			rest = rest[1:]
		}
	}
	return len(rest) == 0 || strings.HasPrefix(match.Fold(name), match.Fold(typed))
}

const (
	marks   = `-–—:?¿？,/|+()，、：.…!¡。·•→&*"“”„«»<>`
	elision = `[lLdD]['’]`
)

var (
	wordPattern = regexp.MustCompile(
		`<[@#][^<>]*>|[-=]*>|[-–—]+|[?¿？]+|[.…!]+|` + elision + `|[^` + marks + `\s]+|\S`)
	markPattern = regexp.MustCompile(`^[` + marks + `=]+$`)
	possessive  = regexp.MustCompile(`.(['’]s)$`)
	// A clitic is too slight to be the start of a name.
	clitic = regexp.MustCompile(`^(` + elision + `|['’]s)$`)
)

// splitWords gives the offsets of each word, mention and mark.
func splitWords(typed string) (words [][]int) {
	for _, word := range wordPattern.FindAllStringIndex(typed, -1) {
		if ending := possessive.FindStringSubmatchIndex(typed[word[0]:word[1]]); ending != nil {
			words = append(words, []int{word[0], word[0] + ending[2]})
			word[0] += ending[2]
		}
		words = append(words, word)
	}
	return words
}

// A phrase is one typed turn, cut into words.
type phrase struct {
	*lexicon
	typed string
	words [][]int
	// inFullName is true of each word of a name of several that is written out.
	inFullName []bool
	spans      map[int][]span
}

// A span is some words that could be a name, or play a role.
type span struct {
	meaning
	typed string
	// It has the words from start to before end, of a total.
	start, end, total int
}

// isCommon is true of an ordinary word, like "the" or "so", that also starts a name.
// One letter is an initial, unless it can join two names, like "y".
func (s span) isCommon() bool {
	roles := s.roles &^ (player | card | number)
	if len(s.typed) == 1 {
		roles &= and | or
	}
	return roles != 0 && !s.isName && !s.isPlayer && !IsMe(s.typed)
}

func newPhrase(x *lexicon, typed string, words [][]int) phrase {
	p := phrase{x, typed, words, make([]bool, len(words)), map[int][]span{}}
	for from := range words {
		for end := from + 2; end <= min(len(words), from+x.longest) && !p.isMark(from) && !p.isMark(end-1); end++ {
			x.work += end - from
			if x.folded[foldWords(p.text(from, end))] {
				copy(p.inFullName[from:end], slices.Repeat([]bool{true}, end-from))
			}
		}
	}
	return p
}

func (p phrase) text(from, end int) string { return p.typed[p.words[from][0]:p.words[end-1][1]] }
func (p phrase) word(i int) string         { return p.text(i, i+1) }
func (p phrase) isMark(i int) bool         { return markPattern.MatchString(p.word(i)) }

// spansFrom lists the spans that start at a word. Only a name in full runs across a mark that parts a list.
func (p phrase) spansFrom(from int) []span {
	spans, found := p.spans[from]
	if found {
		return spans
	}
	parted := false
	for end := from + 1; end <= min(len(p.words), from+p.longest) && !p.isSpent(); end++ {
		parted = parted || p.isMark(end-1) && !p.isInsideName(end-1)
		typed := p.text(from, end)
		switch {
		case end == from+1 || p.isFullName(typed):
		case p.isMark(from) || p.isMark(end-1):
			continue
		case parted && p.folded[foldWords(typed)]:
			typed = foldWords(typed)
		case parted:
			continue
		}
		if m := p.lookUp(typed); m.roles != 0 {
			spans = append(spans, span{m, typed, from, end, len(p.words)})
		}
	}
	p.spans[from] = spans
	return spans
}

// isInsideName is true of the marks in "Prof. Plum" and "lead-pipe".
func (p phrase) isInsideName(i int) bool {
	return i > 0 && p.words[i-1][1] == p.words[i][0] && (p.word(i) == "." || p.word(i) == "-")
}
