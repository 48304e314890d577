package pentago

// A Score is how good a position is for one side.
type Score int32

const (
	// won, less the marbles on the board, is the score of a win. So sooner is better, by whatever path.
	won      Score = 1 << 20
	infinity       = won + 1
)

// IsWin reports whether the side can force a win.
func (s Score) IsWin() bool { return s >= won-cellCount }

// IsLoss reports whether the other side can.
func (s Score) IsLoss() bool { return (-s).IsWin() }

// A node is a position as its mover sees it.
type node struct{ mine, theirs Cells }

func (p Position) node() node { return node{p[p.Mover()], p[p.Mover().Other()]} }

func (n node) empty() Cells { return allCells &^ n.mine &^ n.theirs }

// winNow is the score of winning with this move.
func (n node) winNow() Score { return won - Score((n.mine | n.theirs).Len()) - 1 }

// winningCells returns where a marble makes five before any turn.
func (n node) winningCells() (cells Cells) {
	if tallyOf(n.mine).planes().four == 0 {
		return 0
	}
	for _, line := range lines {
		if missing := line &^ n.mine; missing&(missing-1) == 0 {
			cells |= missing & n.empty()
		}
	}
	return cells
}

// Unless the placement wins, placing and then turning reaches the same positions
// as turning and then placing. A turning is the work that all its placements share.
type turning struct {
	node
	mineTally   tally
	theirPlanes planes
	theirFive   bool
}

func (n node) twisted(t Twist) node { return node{n.mine.twisted(t), n.theirs.twisted(t)} }

func (t *turning) set(n node) {
	theirs := tallyOf(n.theirs)
	t.node, t.mineTally, t.theirPlanes, t.theirFive = n, tallyOf(n.mine), theirs.planes(), theirs.hasFive()
}

// distinct gives, for each twist, the cells that lead to a position which no earlier twist leads to.
func (n node) distinct() (cells [twists]Cells) {
	var turned [twists]node
	for twist := range Twist(twists) {
		this := n.twisted(twist)
		turned[twist], cells[twist] = this, this.empty()
		for _, earlier := range turned[:twist] {
			if earlier.theirs != this.theirs {
				continue
			}
			if lacking := earlier.mine &^ this.mine; lacking == 0 {
				cells[twist] = 0
			} else if lacking&(lacking-1) == 0 {
				cells[twist] &^= lacking // each could place the marble that the other has
			}
		}
	}
	return cells
}

// glance scores a placement for the mover by the lines alone, and says whether it ends the game.
func (t *turning) glance(c Cell) (score Score, over bool) {
	mine := t.mineTally.with(c)
	switch five := mine.hasFive(); {
	case five && t.theirFive:
		return 0, true
	case five:
		return t.winNow(), true
	case t.theirFive:
		return -t.winNow(), true
	case t.empty() == c.Set():
		return 0, true
	}
	return lineScore(mine.planes(), t.theirPlanes), false
}

// isQuiet reports that no placement can end the game.
func (t *turning) isQuiet() bool {
	return !t.theirFive && t.empty().Len() > 1 && t.mineTally.planes().four&^t.theirPlanes.touched() == 0
}

// child is the position after a placement, as the opponent sees it.
func (t *turning) child(c Cell) node { return node{t.theirs, t.mine | c.Set()} }
