package pentago

import "cluebot/internal/i18n"

// A Side is a player's colour.
type Side uint8

// White opens.
const (
	White Side = iota
	black
)

// Other is the opponent.
func (s Side) Other() Side { return s ^ 1 }

// An Outcome says whether, and how, a game has ended.
type Outcome uint8

// The outcomes.
const (
	undecided Outcome = iota
	whiteWins
	blackWins
	draw
)

// A Move places a marble and turns a quadrant. A placement that wins leaves the board unturned.
type Move struct {
	Cell  Cell
	Twist Twist
}

// A Position is each side's marbles. The zero value is the empty board.
type Position [2]Cells

var errOver = i18n.ToAnyGame.Refuse("The game is over.")

// Empty returns the free cells.
func (p Position) Empty() Cells { return allCells &^ p[White] &^ p[black] }

// Mover is the side whose turn it is.
func (p Position) Mover() Side { return Side((p[White] | p[black]).Len() % 2) }

// Outcome judges the position.
func (p Position) Outcome() Outcome {
	switch white, black := tallyOf(p[White]).hasFive(), tallyOf(p[black]).hasFive(); {
	case white && black:
		return draw
	case white:
		return whiteWins
	case black:
		return blackWins
	case p.Empty() == 0:
		return draw
	}
	return undecided
}

// Fives returns the cells that are part of a five in a row.
func (p Position) Fives() (cells Cells) {
	for _, line := range lines {
		if p[White]&line == line || p[black]&line == line {
			cells |= line
		}
	}
	return cells
}

// Place puts down the mover's marble, which is the first half of a move.
func (p Position) Place(c Cell) (Position, error) {
	switch {
	case p.Outcome() != undecided:
		return p, errOver
	case !p.Empty().Has(c):
		return p, i18n.Refuse("There is already a marble on {cell}. Choose an empty cell.", c)
	}
	p[p.Mover()] |= c.Set()
	return p, nil
}

// Play makes a move, and returns the cell in which its marble ends up.
func (p Position) Play(m Move) (after Position, marble Cell, err error) {
	p, err = p.Place(m.Cell)
	if err != nil || p.Fives() != 0 {
		return p, m.Cell, err
	}
	return Position{p[White].twisted(m.Twist), p[black].twisted(m.Twist)}, m.Cell.Set().twisted(m.Twist).first(), nil
}

// Moves lists every legal move, those with the same result included.
func (p Position) Moves() (moves []Move) {
	if p.Outcome() != undecided {
		return nil
	}
	for cell := range p.Empty().All() {
		for twist := range Twist(twists) {
			moves = append(moves, Move{cell, twist})
		}
	}
	return moves
}
