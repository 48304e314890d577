// Package explain says why a cell of a notebook is as it is. The reasoning is
// data, and the wording is the renderer's.
package explain

import (
	"cmp"
	"slices"

	"cluebot/clue"
)

// A Fact says that a holder has, or lacks, a card.
type Fact struct {
	Holder clue.Holder
	Card   clue.Card
	Has    bool
}

func (f Fact) opposite() Fact { return Fact{f.Holder, f.Card, !f.Has} }

// A Rule is a kind of argument.
type Rule int

// The rules, roughly from the plainest to the hardest.
const (
	// Stated: the entry says so.
	Stated Rule = iota
	// Seen: the card was shown.
	Seen
	// WholeHand: the entry lists the whole hand, and the card is not in it.
	WholeHand
	// FaceUp: the card lies face up, or is not among those that do.
	FaceUp
	// Passed: the holder passed on a suggestion that named the card.
	Passed
	// HeldElsewhere: the one in Holders has the card.
	HeldElsewhere
	// OnlyPlace: every other holder lacks the card.
	OnlyPlace
	// HandFull: Cards leave the holder no room.
	HandFull
	// HandNeeds: the holder needs all of Cards, having no others.
	HandNeeds
	// CategoryFilled: the envelope has Cards, of the same category.
	CategoryFilled
	// LastOfCategory: the envelope lacks the rest of the category.
	LastOfCategory
	// LastOfClause: the holder lacks the rest of the clause.
	LastOfClause
	// WrongAccusation: the envelope has Cards, the rest of a wrong accusation.
	WrongAccusation
	// SharedCards: Clauses need a card each, and have only as many Cards between them.
	SharedCards
	// ClausesFill: Cards, and a card for each of Clauses, leave the holder no room.
	ClausesFill
	// Counting: Holders and the envelope's Clauses hold at least Count cards, and can only have Cards.
	Counting
	// Suppose: the fact is assumed, in order to refute it.
	Suppose
	// Shortage: as Counting, but there are too few Cards. Its fact is the supposition that fails.
	Shortage
	// Refuted: supposing the opposite led to the premises: a shortage, or two facts that disagree.
	Refuted
	// Search: no deal fits the entries unless the fact is true.
	Search
)

// A Clause says that a holder has at least one of some cards.
type Clause struct {
	Holder clue.Holder
	// Cards are those not yet ruled out.
	Cards clue.CardSet
	// Entry is zero for a category of the envelope.
	Entry clue.EntryID
}

// A Step is one deduction and what it rests on.
type Step struct {
	Rule    Rule
	Fact    Fact
	Entries []clue.EntryID
	// Premises are the indexes of earlier steps.
	Premises []int
	// Supposed marks the steps from a Suppose up to its Refuted, which hold only under that supposition.
	Supposed bool

	// The rule says what these mean.
	Cards   clue.CardSet
	Holders clue.HolderSet
	Clauses []Clause
	Count   int
}

// An Influence is what the odds would be without an entry.
type Influence struct {
	Entry   clue.EntryID
	Without float64
	Sampled bool
}

// An Explanation accounts for one cell.
type Explanation struct {
	Card   clue.Card
	Holder clue.Holder
	// Odds is the chance that the holder has the card: exactly 0 or 1 when it is certain.
	Odds float64

	// Steps prove a certain cell, which is the last one's fact.
	Steps []Step
	// Unpruned is true when a search ran out of work, so that it may cite more entries than it needs.
	Unpruned bool

	// Influences are the entries that moved an uncertain cell most, the strongest first.
	Influences []Influence
	// Partial is true when only the entries closest to the cell were compared.
	Partial bool
	// Sampled, Margin and Unsettled are the table's.
	Sampled   bool
	Margin    float64
	Unsettled bool
}

// Certain reports whether the cell is proved one way or the other.
func (e Explanation) Certain() bool { return len(e.Steps) > 0 }

// Searched reports whether only a search proves the cell.
func (e Explanation) Searched() bool { return e.Certain() && e.Steps[0].Rule == Search }

// Entries returns every cited entry, in the order of [Sorted].
func (e Explanation) Entries() []clue.EntryID {
	var ids []clue.EntryID
	for _, step := range e.Steps {
		ids = append(ids, step.Entries...)
	}
	for _, influence := range e.Influences {
		ids = append(ids, influence.Entry)
	}
	return Sorted(ids)
}

// Sorted returns each id once: 1, 2, … and then P1, P2, ….
func Sorted(ids []clue.EntryID) []clue.EntryID {
	return slices.Compact(slices.SortedFunc(slices.Values(ids), func(a, b clue.EntryID) int {
		if a.IsPrivate() || b.IsPrivate() {
			return cmp.Compare(b, a)
		}
		return cmp.Compare(a, b)
	}))
}
