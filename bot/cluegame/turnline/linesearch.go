package turnline

import (
	"cmp"
	"strings"

	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/internal/match"
)

// A stage is the part of a turn that comes next.
type stage int

const (
	atSuggester stage = iota
	// atColon follows the suggester's name.
	atColon
	atCards
	atAnswer
	// atMore follows an answer, and takes another player or the card seen.
	atMore
	atSeen
	atEnd
)

// A partial is a reading of the words before at.
type partial struct {
	Reading
	stage stage
	at    int
}

// A lineSearch tries every way to cut a turn into names. A way costs one for each
// strain: a word passed over, or a name in full cut up to find another in it.
type lineSearch struct {
	phrase
	cheapest map[partial]int
	whole    map[Reading]int
	furthest partial
}

func (s *lineSearch) visit(p partial, cost int) {
	s.work++
	if before, seen := s.cheapest[p]; seen && before <= cost || s.isSpent() {
		return
	}
	s.cheapest[p] = cost
	if f := s.furthest; cmp.Or(cmp.Compare(p.at, f.at),
		cmp.Compare(p.stage, f.stage), cmp.Compare(p.Cards.Len(), f.Cards.Len())) > 0 {
		s.furthest = p
	}
	if p.at == len(s.words) {
		if before, seen := s.whole[p.Reading]; p.stage >= atAnswer && (!seen || cost < before) {
			s.whole[p.Reading] = cost
		}
		return
	}
	s.passOver(p, cost)
	for _, name := range s.spansFrom(p.at) {
		s.takeCard(p, name, cost)
		s.takePlayer(p, name, cost)
		if next := p; p.stage == atAnswer && (name.nobody || name.unknown) {
			next.at, next.stage, next.Answered, next.Literal = name.end, atSeen, true, name.unknown
			s.visit(next, cost)
		}
		if next := p; name.end > p.at+1 && isVerb(name.typed) { // one of several words, like "a montré"
			next.at = name.end
			s.visit(next, cost)
		}
	}
}

// passOver goes past a word that names nothing. A colon and an arrow fit only between two parts.
func (s *lineSearch) passOver(p partial, cost int) {
	word := s.word(p.at)
	isColon, isArrow := word == ":" || word == "：", s.isMark(p.at) && strings.HasSuffix(word, ">")
	p.at++
	switch folded := match.Fold(word); {
	case isColon && p.stage == atColon:
		p.stage = atCards
	case (isColon || isArrow) && p.stage == atMore:
		p.stage = atSeen
	case isColon || isArrow:
		if p.stage != atAnswer {
			return
		}
	case IsNobody(word) || IsUnknown(word):
		return
	case s.isMark(p.at-1) || isGlue(folded):
	case IsMe(word) && p.stage == atMore && p.at > 1 && showedWord.Is(s.word(p.at-2)):
		p.stage = atSeen
	case folded != "" && s.lookUp(word).filler:
		cost++
	default:
		return
	}
	s.visit(p, cost)
}

// isGlue is true of words too common to be taken for Andy or Theo without asking.
func isGlue(word string) bool {
	switch word {
	case "and", "by", "in", "the", "with":
		return true
	}
	return isVerb(word)
}

func isVerb(words string) bool { return showedWord.Is(words) || askedWord.Is(words) }

func (s *lineSearch) takeCard(p partial, name span, cost int) {
	deck := s.setup.Deck
	for card := range name.cards.All() {
		next := p
		next.at, next.Guessed = name.end, p.Guessed || name.guesses.Has(card)
		switch {
		case p.stage <= atCards && p.Cards&deck.Groups()[deck.CategoryOf(card)] == 0:
			next.stage, next.Cards = atCards, p.Cards|card.Set()
			if next.Cards.Len() == len(deck.Groups()) {
				next.stage = atAnswer
			}
		case p.stage == atMore || p.stage == atSeen:
			next.stage, next.Seen = atEnd, card.Set()
		default:
			continue
		}
		s.visit(next, cost+s.strain(name, name.end-p.at, card))
	}
}

// strain counts against a loose reading of a card: the words it swallows, or Rose as a slip for Rope.
func (s *lineSearch) strain(name span, words int, card clue.Card) int {
	s.work += words
	switch full := s.setup.Deck.Name(card); {
	case words == 1 && !name.isPlayer, strings.EqualFold(name.typed, full), abbreviates(name.typed, full):
		return 0
	case name.isPlayer:
		return words
	}
	return words - 1
}

func (s *lineSearch) takePlayer(p partial, name span, cost int) {
	if s.inFullName[p.at] && !name.isPlayer {
		cost++
	}
	if IsMe(name.typed) && p.stage == atMore && showedWord.Is(s.word(p.at-1)) {
		return
	}
	for seat := range (name.seats &^ p.Shows).All() {
		next := p
		next.at = name.end
		switch p.stage {
		case atSuggester:
			next.stage, next.Holder = atColon, seat
		case atAnswer, atMore:
			next.stage, next.Answered, next.Shows = atMore, true, p.Shows|seat.Set()
		default:
			return
		}
		s.visit(next, cost)
	}
}

// whyStuck explains a turn without a reading, by the word at which the best attempt stopped.
func (s *lineSearch) whyStuck() error {
	p, deck := s.furthest, s.setup.Deck
	var word string
	if p.at < len(s.words) {
		word = s.word(p.at)
	}
	var why error
	switch m := s.lookUp(word); {
	case p.stage == atSuggester && m.cards == 0 && word != "" && !s.isMark(p.at):
		_, why = Holder(s.caller, s.setup, word)
		if !IsMe(word) && word[0] != '<' {
			why = i18n.Refuse("“{typed}” is neither a card nor a player in this game. Check the spelling.",
				i18n.Typed(word))
		}
	case p.stage <= atCards:
		named := deck.Names(p.Cards)
		if m.seats == 0 && !m.nobody && !m.unknown && m.cards.Len() <= 1 {
			named = append(named, word)
		}
		_, why = deck.ReadOneOfEach(strings.Join(named, ", "))
	case p.stage == atAnswer:
		_, why = Holder(s.caller, s.setup, word)
	}
	if i18n.IsRefusal(why) {
		return why
	}
	return i18n.Refuse("“{typed}” does not fit there. Give the cards, then who showed one (- for nobody, ? "+
		"if not known), then the card if you saw it.", i18n.Typed(word))
}
