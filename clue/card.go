// Package clue is the model of a game of Clue: cards, holders, the logs of
// what happened, and the views that decide who may see which part of them.
//
// A [Game] is a setup, one public log and a private log for each user. Nothing
// derived is stored. Everything that reasons about a game or draws it takes a
// [View], which holds the public log and at most one private one.
package clue

import (
	"iter"
	"math/bits"
)

// The limits of a game.
const (
	MinSeats         = 2
	MaxSeats         = 10
	MinCategories    = 2
	MaxCategories    = 5
	MaxCategoryCards = 25
	MaxCards         = 64
	MaxNameLength    = 40
	MaxEntries       = 500
	MaxFileBytes     = 1 << 20
)

// A Card is a position in a [Deck].
type Card uint8

// Set returns the set of this card alone.
func (c Card) Set() CardSet { return 1 << c }

// A CardSet holds one bit for each card of a deck.
type CardSet uint64

// Has reports whether c is in the set.
func (s CardSet) Has(c Card) bool { return s&c.Set() != 0 }

// Len counts the cards in the set.
func (s CardSet) Len() int { return bits.OnesCount64(uint64(s)) }

// First returns the lowest card of a set that is not empty.
func (s CardSet) First() Card { return Card(bits.TrailingZeros64(uint64(s))) }

// All yields the cards in deck order.
func (s CardSet) All() iter.Seq[Card] {
	return func(yield func(Card) bool) {
		for rest := s; rest != 0 && yield(rest.First()); {
			rest &= rest - 1
		}
	}
}
