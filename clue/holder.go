package clue

import (
	"iter"
	"math/bits"
)

// A Holder is a place where a card can be. The values below [MaxSeats] are the
// seats, in answering order.
type Holder uint8

// The holders that are not seats.
const (
	Envelope Holder = MaxSeats + iota
	FaceUp
	FaceDown
	// Nobody is the seat of a spectator. It holds no cards.
	Nobody
)

// MaxHolders is the length of an array indexed by [Holder].
const MaxHolders = int(Nobody)

// IsSeat reports whether h is a player's seat.
func (h Holder) IsSeat() bool { return h < MaxSeats }

// Set returns the set of this holder alone.
func (h Holder) Set() HolderSet { return 1 << h }

// A HolderSet holds one bit for each holder.
type HolderSet uint16

// Has reports whether h is in the set.
func (s HolderSet) Has(h Holder) bool { return s&h.Set() != 0 }

// Len counts the holders in the set.
func (s HolderSet) Len() int { return bits.OnesCount16(uint16(s)) }

// First returns the lowest holder of a set that is not empty.
func (s HolderSet) First() Holder { return Holder(bits.TrailingZeros16(uint16(s))) }

// All yields the seats in order, then the other holders.
func (s HolderSet) All() iter.Seq[Holder] {
	return func(yield func(Holder) bool) {
		for rest := s; rest != 0 && yield(rest.First()); {
			rest &= rest - 1
		}
	}
}

// A Deal gives each holder its cards.
type Deal [MaxHolders]CardSet
