package pentago

import (
	"math"

	"cluebot/internal/seeded"
)

// playoutScale is the score of a position whose playouts are all won.
const playoutScale = 1000

// playOut scores a leaf for its mover by random games. Their stream comes from
// the seed and the position, so it does not matter when, or on which worker, the leaf is reached.
func (s *searcher) playOut(n node) Score {
	rng, total := s.seed.Split(uint64(n.mine)).Split(uint64(n.theirs)).Fast(), 0
	for range s.playouts {
		result, moves := randomGame(n, &rng)
		total, s.nodes = total+result, s.nodes+int64(moves)
	}
	return Score(playoutScale * total / s.playouts)
}

// randomGame gives 1 if the mover wins, -1 for a loss and 0 for a draw.
func randomGame(n node, rng *seeded.Fast) (result, moves int) {
	for sign := 1; n.empty() != 0; sign = -sign {
		moves++
		lot, cells := rng.Uint64(), n.empty()
		for range (lot & math.MaxUint32) * uint64(cells.Len()) >> 32 {
			cells &= cells - 1
		}
		n.mine |= cells.first().Set()
		if tallyOf(n.mine).hasFive() {
			return sign, moves
		}
		n = n.twisted(Twist(lot >> 32 % twists))
		switch mine, theirs := tallyOf(n.mine).hasFive(), tallyOf(n.theirs).hasFive(); {
		case mine && theirs:
			return 0, moves
		case mine:
			return sign, moves
		case theirs:
			return -sign, moves
		}
		n = node{n.theirs, n.mine}
	}
	return 0, moves
}
