package solver

import (
	"math/bits"

	"cluebot/clue"
)

// A subset has a bit for each open card, with no gaps between them.
type subset uint32

func (s subset) size() int { return bits.OnesCount32(uint32(s)) }

// lowBits splits a subset into two halves that index small arrays.
const lowBits = 11

// A numbering gives the subsets places, smallest first. Those of one size lie
// together, so a stage stores only the sizes it can meet, and they stay in the cache.
type numbering struct {
	// start is the first place of each size.
	start [maxSubsetCards + 2]uint32
	// block is the first place with a given high half and size of low half, and
	// within the order of a low half among those of its size.
	block  [lowBits + 1][1 << (maxSubsetCards - lowBits)]uint32
	within [1 << lowBits]uint16
}

func (n *numbering) number(cards int) {
	var lows [lowBits + 1]uint16
	for low := range subset(1) << min(cards, lowBits) {
		n.within[low] = lows[low.size()]
		lows[low.size()]++
	}
	for size := range cards + 1 {
		next := n.start[size]
		for high := range subset(1) << max(cards-lowBits, 0) {
			if rest := size - high.size(); rest >= 0 && rest <= lowBits {
				n.block[rest][high] = next
				next += uint32(lows[rest])
			}
		}
		n.start[size+1] = next
	}
}

func (n *numbering) place(s subset) uint32 {
	low := s % (1 << lowBits)
	return n.block[low.size()][s>>lowBits] + uint32(n.within[low])
}

// A stage is one holder's turn to take a whole hand from the cards that are left.
type stage struct {
	holder       clue.Holder
	may          subset
	fewest, most int
	// allowed has a bit for each hand that meets the clauses.
	allowed []uint64
	// ways counts the deals of each set of cards to this holder and the later ones,
	// and is negative until somebody asks. It covers the places from offset on.
	ways   []float64
	offset uint32
	hands  []subset
}

// handsFrom lists the hands that the holder could take. The next call overwrites the list.
func (st *stage) handsFrom(left subset) []subset {
	st.hands = st.hands[:0]
	for size := st.fewest; size <= st.most; size++ {
		st.choose(0, left&st.may, size)
	}
	return st.hands
}

// choose lists the allowed hands that add some more cards to a hand.
func (st *stage) choose(hand, from subset, more int) {
	switch more {
	case 0:
		st.hands = st.appendAllowed(st.hands, hand)
	case 2: // The last two cards are most of the work, so they go without calls.
		hands := st.hands
		for ; from != 0; from &= from - 1 {
			for last := from & (from - 1); last != 0; last &= last - 1 {
				hands = st.appendAllowed(hands, hand|from&-from|last&-last)
			}
		}
		st.hands = hands
	default:
		for ; from.size() >= more; from &= from - 1 {
			st.choose(hand|from&-from, from&(from-1), more-1)
		}
	}
}

func (st *stage) appendAllowed(hands []subset, hand subset) []subset {
	return append(hands, hand)[:len(hands)+int(st.allowed[hand/64]>>(hand%64)&1)]
}

// known returns the ways for the subset in a place, or less than zero if they are not counted yet.
func (st *stage) known(place uint32) float64 {
	if at := place - st.offset; at < uint32(len(st.ways)) {
		return st.ways[at]
	}
	return 0
}
