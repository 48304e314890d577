package pentago

import (
	"context"

	"cluebot/internal/pool"
	"cluebot/internal/seeded"
)

// A step is a move with the twist made first: its cell is on the turned board.
type step struct {
	twist Twist
	cell  Cell
}

func (s step) move() Move { return Move{s.cell.Set().twisted(s.twist.reversed()).first(), s.twist} }

// A searcher is one worker's share of a search.
type searcher struct {
	ctx      context.Context
	slot     *pool.Slot
	seed     seeded.Seed
	playouts int
	// killers holds, for each depth, the step that last cut the search short.
	killers [cellCount + 1]step

	// nodes counts the positions scored. At limit the search stops, and at nextPause it lets others work.
	nodes, limit, nextPause int64
	stopped                 bool
}

const nodesBetweenPauses = 20_000

func (s *searcher) mustStop() bool {
	if !s.stopped && s.nodes >= s.nextPause {
		s.nextPause = min(s.nodes+nodesBetweenPauses, s.limit)
		s.stopped = s.nodes >= s.limit || s.slot.Yield(s.ctx) != nil
	}
	return s.stopped
}

// search is fail-soft alpha-beta, for a position in which the game goes on.
func (s *searcher) search(n node, depth int, alpha, beta Score) Score {
	if n.winningCells() != 0 {
		return n.winNow()
	}
	if s.mustStop() {
		return 0
	}
	best, killer := -infinity, s.killers[depth]
	var t turning
	t.set(n.twisted(killer.twist))
	if t.empty().Has(killer.cell) {
		best = s.score(&t, killer.cell, depth, alpha, beta)
		if best >= beta {
			return best
		}
	}
	if depth == 1 {
		return s.searchLeaves(n, best, beta)
	}
	return s.searchInOrder(n, killer, depth, best, alpha, beta)
}

// score is the worth of a placement to the mover, looking depth plies ahead with it.
func (s *searcher) score(t *turning, c Cell, depth int, alpha, beta Score) Score {
	s.nodes++
	score, over := t.glance(c)
	switch {
	case over:
		return score
	case depth > 1:
		return -s.search(t.child(c), depth-1, -beta, -alpha)
	case s.playouts > 0:
		return -s.playOut(t.child(c))
	}
	return score
}

// probe is score for a move that is likely no better than alpha, which is much quicker to prove than to measure.
func (s *searcher) probe(t *turning, c Cell, depth int, alpha, beta Score) Score {
	const worthProbing = 3
	if depth >= worthProbing && alpha > -infinity && alpha+1 < beta {
		if score := s.score(t, c, depth, alpha, alpha+1); score <= alpha || score >= beta {
			return score
		}
	}
	return s.score(t, c, depth, alpha, beta)
}

// searchLeaves needs no order: scoring a leaf costs as much as ranking it.
func (s *searcher) searchLeaves(n node, best, beta Score) Score {
	var t turning
	for twist, cells := range n.distinct() {
		if cells == 0 {
			continue
		}
		t.set(n.twisted(Twist(twist)))
		if score, cell := s.bestLeaf(&t, cells, beta); score > best {
			best = score
			if best >= beta {
				s.killers[1] = step{Twist(twist), cell}
				break
			}
		}
	}
	return best
}

func (s *searcher) bestLeaf(t *turning, cells Cells, beta Score) (best Score, at Cell) {
	best = -infinity
	if s.playouts == 0 && t.isQuiet() {
		s.nodes += int64(cells.Len())
		return bestPlacement(t.mineTally.planes(), t.theirPlanes, cells)
	}
	for ; cells != 0 && best < beta; cells &= cells - 1 {
		if score := s.score(t, cells.first(), 1, best, beta); score > best {
			best, at = score, cells.first()
		}
	}
	return best, at
}

const maxMoves = cellCount * twists

type candidate struct {
	step
	score Score
}

// candidates lists the distinct moves into a buffer, each with its score at a glance.
func (n node) candidates(turnings *[twists]turning, into []candidate) []candidate {
	for twist, cells := range n.distinct() {
		t := &turnings[twist]
		for t.set(n.twisted(Twist(twist))); cells != 0; cells &= cells - 1 {
			score, _ := t.glance(cells.first())
			into = append(into, candidate{step{Twist(twist), cells.first()}, score})
		}
	}
	return into
}

// searchInOrder tries the most promising moves first. If none of those cuts
// the search short, little else will, and the rest go as they come.
func (s *searcher) searchInOrder(n node, tried step, depth int, best, alpha, beta Score) Score {
	const ranked = 12
	var turnings [twists]turning
	var buffer [maxMoves]candidate
	moves := n.candidates(&turnings, buffer[:0])
	s.nodes += int64(len(moves))
	for i := range moves {
		for j := i + 1; j < len(moves) && i < ranked; j++ {
			if moves[j].score > moves[i].score {
				moves[i], moves[j] = moves[j], moves[i]
			}
		}
		m := moves[i].step
		if m == tried {
			continue
		}
		best = max(best, s.probe(&turnings[m.twist], m.cell, depth, max(alpha, best), beta))
		if best >= beta || s.stopped {
			s.killers[depth] = m
			break
		}
	}
	return best
}
