package turnline

import (
	"cmp"
	"fmt"
	"strings"

	"cluebot/bot/cluegame/action"
	"cluebot/clue"
	"cluebot/internal/i18n"
)

// A Reading is one thing that a typed turn could mean. It is not Answered if the turn stops at the cards.
type Reading struct {
	action.TypedTurn
	// Guessed is set where the user must agree to it, as when a card stands in for one that the deck lacks.
	Guessed bool
	// Unplaced has the words that left the answer in doubt.
	Unplaced string
}

// IsFact reports whether the reading says who holds a card, and is no turn.
func (r Reading) IsFact() bool { return factRoles[r.Kind] != 0 }

func (r Reading) isSure() bool { return !r.Guessed }

func (r Reading) isSameTurn(other Reading) bool { return r.TypedTurn == other.TypedTurn }

func (r Reading) cardsSeen() clue.CardSet {
	seen := r.Seen
	for _, c := range r.SeenFrom {
		seen |= c
	}
	return seen
}

// sortKey puts a reading that is sure before the same one guessed.
func (r Reading) sortKey() string {
	turn, _ := action.TypedTurns{r.TypedTurn}.MarshalText() // every turn can be written
	return fmt.Sprint(string(turn), r.Guessed, r.Unplaced)
}

// settled works out what a suggestion's clauses come to. Passes that are typed are the only ones.
// If they are all that is typed, a full stop says that no more is known.
func (r Reading) settled(s *clue.Setup, endsInFullStop bool) Reading {
	if only := r.Shows.First(); r.Shows.Len() == 1 {
		r.Seen, r.SeenFrom[only] = r.SeenFrom[only], 0
	}
	switch {
	case r.Passes == 0:
	case r.Shows == 0 && !r.Literal && !r.Passes.Has(r.Holder) && (r.Answered || r.Passes|r.Holder.Set() == s.Seats()):
		r.Answered, r.Passes = true, 0
	default:
		r.Answered, r.Literal = r.Answered || endsInFullStop, true
	}
	return r
}

func (r Reading) check(s *clue.Setup) error {
	if r.Seen != 0 && r.Shows == 0 {
		return i18n.Refuse(
			"A card seen needs the player who showed it. Name them before the card, or leave the card out.")
	}
	d := r.Draft
	d.Seen = cmp.Or(r.cardsSeen()&^r.Cards, r.Seen)
	return d.Check(s)
}

// Answers lists the ways to finish a reading that stops at the cards. For a suggestion they are
// each player alone, nobody, and not known. An accusation was right or wrong.
func (r Reading) Answers(s *clue.Setup) (answers []Reading) {
	r.Answered, r.Unplaced = true, ""
	if r.Kind == clue.Accusation {
		solved := r
		solved.Correct = true
		return []Reading{solved, r}
	}
	bySeating, notKnown := r, r
	bySeating.Passes, bySeating.Literal, notKnown.Literal = 0, false, true
	for seat := range s.After(r.Holder) {
		if r.Passes.Has(seat) {
			continue
		}
		shown := bySeating
		if r.Passes&^s.Passes(r.Holder, seat.Set()) != 0 {
			shown = r
		}
		shown.Shows = seat.Set()
		answers = append(answers, shown)
	}
	return append(answers, bySeating, notKnown)
}

// Written is the reading as a line with every name in full, in plain text.
func (r Reading) Written(p *i18n.Printer, s *clue.Setup) string {
	who, cards := HolderName(p, s, r.Holder), strings.Join(s.Deck.Names(r.Cards), ", ")
	switch {
	case r.Kind == clue.Skipped:
		return who + ": " + skippedWord.In(p)
	case r.IsFact() && r.Public:
		return fmt.Sprintf("%s %s: %s (%s)", who, roleWords[factRoles[r.Kind]].In(p), cards, publicWord.In(p))
	case r.IsFact():
		return fmt.Sprintf("%s %s: %s", who, roleWords[factRoles[r.Kind]].In(p), cards)
	case r.Kind == clue.Accusation:
		who += " " + accusedWord.In(p)
	}
	if answer := r.writtenAnswer(p, s); answer != "" {
		return who + ": " + cards + " > " + answer
	}
	return who + ": " + cards
}

var factRoles = map[clue.Kind]role{clue.Has: has, clue.Lacks: lacks, clue.OneOf: oneOf}

func (r Reading) writtenAnswer(p *i18n.Printer, s *clue.Setup) string {
	var parts []string
	for seat := range r.Passes.All() {
		parts = append(parts, s.HolderName(seat)+" "+passedWord.In(p))
	}
	for seat := range r.Shows.All() {
		parts = append(parts, s.HolderName(seat)+withCard(s, r.SeenFrom[seat]))
	}
	switch {
	case !r.Answered || r.Shows != 0:
	case r.Correct:
		return rightWord.In(p)
	case r.Kind == clue.Accusation:
		return wrongWord.In(p)
	case r.Literal:
		parts = append(parts, "?")
	default:
		return "-"
	}
	return strings.Join(parts, ", ") + withCard(s, r.Seen)
}

func withCard(s *clue.Setup, seen clue.CardSet) string {
	if seen == 0 {
		return ""
	}
	return ": " + s.Deck.Name(seen.First())
}
