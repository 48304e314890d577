package clue

import (
	"fmt"
	"strconv"

	"cluebot/internal/i18n"
)

// A Kind says what an [Event] states about its holder and cards.
type Kind string

// The kinds of event.
const (
	// Suggestion: those who passed hold none of the cards, and those who showed hold at least one.
	Suggestion Kind = "suggestion"
	// Accusation: the envelope holds exactly these cards, or does not.
	Accusation Kind = "accusation"
	// Hand: the holder has these cards and no others.
	Hand Kind = "hand"
	// Has: the holder has all of the cards.
	Has Kind = "has"
	// Lacks: the holder has none of the cards.
	Lacks Kind = "lacks"
	// OneOf: the holder has at least one of the cards.
	OneOf Kind = "one_of"
	// Shown: the holder showed this one card in answer to a suggestion.
	Shown Kind = "shown"
	// Published: the player in this seat opened their private log to the review. It states nothing of the cards.
	Published Kind = "published"
	// Skipped: the player took a turn without a suggestion. It states nothing of the cards, and nor does Left.
	Skipped Kind = "skipped"
	// Left: the player takes no more turns.
	Left Kind = "left"
)

// An Event is one thing that happened at the table, or that somebody knows.
type Event struct {
	Kind Kind `json:"kind"`
	// Holder made the suggestion or accusation, or is the subject of the fact.
	Holder  Holder    `json:"holder"`
	Cards   CardSet   `json:"cards"`
	Passes  HolderSet `json:"passes,omitempty"`
	Shows   HolderSet `json:"shows,omitempty"`
	Correct bool      `json:"correct,omitempty"`
	// Also are the other holders of whom a [Lacks] or a [OneOf] is true, each by themselves.
	Also HolderSet `json:"also,omitempty"`
	// SeenBy are the players to whom the holder revealed the cards of a [Has].
	SeenBy HolderSet `json:"seen_by,omitempty"`
}

// Subjects are all the holders that a fact is about.
func (e Event) Subjects() HolderSet { return e.Holder.Set() | e.Also }

// IsTurn reports whether the event is a suggestion or an accusation.
func (e Event) IsTurn() bool { return e.Kind == Suggestion || e.Kind == Accusation }

// Fits reports whether the event would be true if the cards lay as in deal.
func (e Event) Fits(deal *Deal) bool {
	for seat := range e.Also.All() {
		if !(Event{Kind: e.Kind, Holder: seat, Cards: e.Cards}).Fits(deal) {
			return false
		}
	}
	held := deal[e.Holder]
	switch e.Kind {
	case Suggestion:
		for seat := range (e.Passes | e.Shows).All() {
			if (deal[seat]&e.Cards != 0) != e.Shows.Has(seat) {
				return false
			}
		}
		return true
	case Accusation:
		return (deal[Envelope] == e.Cards) == e.Correct
	case Hand:
		return held == e.Cards
	case Lacks:
		return held&e.Cards == 0
	case OneOf:
		return held&e.Cards != 0
	default:
		return held&e.Cards == e.Cards
	}
}

// An EntryID is an entry's permanent number: 1, 2, … in the public log, and
// -1, -2, … (written P1, P2, …) in a private one.
type EntryID int

// IsPrivate reports whether the id belongs to a private log.
func (id EntryID) IsPrivate() bool { return id < 0 }

func (id EntryID) String() string {
	if id.IsPrivate() {
		return fmt.Sprintf("P%d", -int(id))
	}
	return strconv.Itoa(int(id))
}

// An Entry is an event in a log.
type Entry struct {
	ID EntryID `json:"id"`
	Event
	Void bool `json:"void,omitempty"`
	// Revision counts the edits of a public entry. A [Shown] entry keeps the
	// last revision of its turn that it suited, and counts only while the two agree.
	Revision int `json:"revision,omitempty"`
	// After is the public entry that a private one follows: for [Shown], its turn.
	After EntryID `json:"after,omitempty"`
	// Seat is where the author of a private entry sat.
	Seat Holder `json:"seat,omitempty"`
	// SetAside marks, in a [View], a shown card whose turn was voided, or edited against it.
	SetAside bool `json:"-"`
}

// Counts reports whether the entry is in force as evidence.
func (e Entry) Counts() bool { return !e.Void && !e.SetAside && e.Kind != Published }

// CheckEvent reports why an event could not happen under this setup. It looks
// at no other event: a contradiction is an answer, not a refusal.
func (s *Setup) CheckEvent(e Event) error {
	if !s.Holders().Has(e.Holder) {
		return i18n.Refuse("Nothing is held there in this game. Name a player or the envelope.")
	}
	if e.Cards&^s.Deck.Cards() != 0 {
		return i18n.Refuse("One of those cards is not in this deck.")
	}
	if e.Kind != Suggestion && e.Passes|e.Shows != 0 {
		return i18n.Refuse("Only a suggestion is answered.")
	}
	if (e.Also|e.SeenBy)&^s.Holders() != 0 || e.Also != 0 && e.Kind != Lacks && e.Kind != OneOf {
		return i18n.Refuse("A card has only one holder. Name just one.")
	}
	switch e.Kind {
	case Suggestion, Accusation:
		return s.checkTurn(e)
	case Skipped, Left:
		if !e.Holder.IsSeat() || e.Cards != 0 {
			return i18n.Refuse("Only a player skips a turn or leaves, and names no cards in doing so.")
		}
		return nil
	case Hand:
		return s.checkHand(e)
	case Has, Lacks, OneOf, Shown:
		if e.Cards == 0 {
			return i18n.Refuse("No card is named. Name at least one.")
		}
		return nil
	default:
		return i18n.Refuse("“{typed}” is not a kind of entry.", i18n.Typed(e.Kind))
	}
}

func (s *Setup) checkTurn(e Event) error {
	answers := e.Passes | e.Shows
	switch {
	case (answers|e.Holder.Set())&^s.Seats() != 0:
		return i18n.Refuse("Only players take turns and answer them. Name a player.")
	case answers.Has(e.Holder):
		return i18n.Refuse("{who} made the suggestion, so cannot also answer it.", s.HolderName(e.Holder))
	case e.Passes&e.Shows != 0:
		return i18n.Refuse("{who} cannot both pass and show a card.", s.HolderName((e.Passes & e.Shows).First()))
	}
	return s.Deck.checkOneOfEach(e.Cards)
}

func (s *Setup) checkHand(e Event) error {
	least, most := s.Size(e.Holder)
	switch n := e.Cards.Len(); {
	case least <= n && n <= most:
		return nil
	case most > least:
		return i18n.Refuse("{who} holds {least} or {most} cards, and this hand has {n}. "+
			"Give the whole hand, or correct the hand sizes.",
			s.HolderName(e.Holder), least, most, n)
	default:
		return i18n.Refuse(
			"{who} holds {size} cards, and this hand has {n}. Give the whole hand, or correct the hand sizes.",
			s.HolderName(e.Holder), least, n)
	}
}

// checkShown accepts a shown card as an answer to its turn.
func (s *Setup) checkShown(shown, turn Event) error {
	if shown.Cards.Len() != 1 {
		return i18n.Refuse("A player shows one card. Name just that one.")
	}
	if turn.Kind != Suggestion || !turn.Shows.Has(shown.Holder) {
		return i18n.Refuse("{who} showed no card in that turn.", s.HolderName(shown.Holder))
	}
	if shown.Cards&turn.Cards == 0 {
		return i18n.Refuse("{card} was not suggested, so it cannot have been shown. Name one of the suggested cards.",
			s.Deck.Name(shown.Cards.First()))
	}
	return nil
}
