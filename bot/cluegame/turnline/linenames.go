package turnline

import (
	"errors"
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
	full    []string
	longest int
	known   map[string]meaning
	work    int
}

// A meaning is everything that some words could name.
type meaning struct {
	seats clue.HolderSet
	// cards includes guesses, which stand in for a card that the deck lacks.
	cards, guesses  clue.CardSet
	nobody, unknown bool
	// filler is a word that the deck passes over, and isPlayer one that is a player's whole name.
	filler, isPlayer bool
}

// longestWord is how many words may stand in for a name, as in "je ne sais pas".
const longestWord = 4

func newLexicon(c engine.Caller, s *clue.Setup) *lexicon {
	x := &lexicon{
		caller: c, setup: s, full: s.Deck.Names(s.Deck.Cards()), longest: longestWord, known: map[string]meaning{},
	}
	for _, p := range s.Players {
		x.full = append(x.full, p.Name)
	}
	for _, name := range x.full {
		x.longest = max(x.longest, len(splitWords(name)))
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

func (x *lexicon) lookUp(typed string) meaning {
	m, found := x.known[typed]
	if !found {
		m = x.asCards(typed)
		m.seats, m.nobody, m.unknown = x.asSeats(typed), IsNobody(typed), IsUnknown(typed)
		m.isPlayer = m.seats.Len() == 1 && match.Fold(x.setup.HolderName(m.seats.First())) == match.Fold(typed)
		x.known[typed] = m
	}
	return m
}

func (x *lexicon) asCards(typed string) (m meaning) {
	if strings.Contains(typed, "<@") && !x.isFullName(typed) {
		return m
	}
	words := len(match.Words(typed))
	affords := func() bool {
		x.work += lookupWork * words * words
		return !x.isSpent()
	}
	if !affords() {
		return m
	}
	cards, err := x.setup.Deck.Read(typed)
	m.filler = err == nil && cards == 0
	if err == nil && cards.Len() == 1 {
		m.cards = cards
	}
	if ambiguous, is := errors.AsType[*clue.AmbiguousError](err); is {
		for _, choice := range ambiguous.Choices {
			if !affords() {
				break
			}
			if card, err := x.setup.Deck.ReadAmong(typed, choice.Card.Set()); err == nil && card == choice.Card {
				m.cards |= card.Set()
			} else if ambiguous.Word == typed {
				m.guesses |= choice.Card.Set()
			}
		}
	}
	m.cards |= m.guesses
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

var (
	wordPattern = regexp.MustCompile(`<[@#][^<>]*>|-+>|[:>?,/|+()，、：]|[^\s:<>?,/|+()，、：]+|<`)
	markPattern = regexp.MustCompile(`^(-*>|[-–—:?,/|+()，、：&.])$`)
)

// splitWords gives the offsets of each word, mention and mark.
func splitWords(typed string) [][]int { return wordPattern.FindAllStringIndex(typed, -1) }

// A phrase is one typed turn, cut into words.
type phrase struct {
	*lexicon
	typed string
	words [][]int
	// inFullName is true of each word of a name of several that is written out.
	inFullName []bool
	spans      map[int][]span
}

// A span is some words that could be a name.
type span struct {
	meaning
	typed string
	// end is the word after it.
	end int
}

func newPhrase(x *lexicon, typed string, words [][]int) phrase {
	p := phrase{x, typed, words, make([]bool, len(words)), map[int][]span{}}
	var folded []string
	for _, name := range x.full {
		folded = append(folded, strings.Join(match.Words(name), " "))
	}
	for from := range words {
		for end := from + 2; end <= min(len(words), from+x.longest) && !p.isMark(from) && !p.isMark(end-1); end++ {
			x.work += end - from
			if slices.Contains(folded, strings.Join(match.Words(p.text(from, end)), " ")) {
				copy(p.inFullName[from:end], slices.Repeat([]bool{true}, end-from))
			}
		}
	}
	return p
}

func (p phrase) text(from, end int) string { return p.typed[p.words[from][0]:p.words[end-1][1]] }
func (p phrase) word(i int) string         { return p.text(i, i+1) }
func (p phrase) isMark(i int) bool         { return markPattern.MatchString(p.word(i)) }

// spansFrom lists the spans that start at a word, shortest first. Only a name in full runs across a mark.
func (p phrase) spansFrom(from int) []span {
	spans, found := p.spans[from]
	if found {
		return spans
	}
	marked := false
	for end := from + 1; end <= min(len(p.words), from+p.longest) && !p.isSpent(); end++ {
		marked = marked || p.isMark(end-1)
		if typed := p.text(from, end); !marked || end == from+1 || p.isFullName(typed) {
			spans = append(spans, span{p.lookUp(typed), typed, end})
		}
	}
	p.spans[from] = spans
	return spans
}
