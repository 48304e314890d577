package pentago

import (
	"iter"
	"math/bits"
)

// size is the width of the board, in cells.
const size = 6

const (
	cellCount     = size * size
	quadrantSize  = 3
	quadrantCells = quadrantSize * quadrantSize
)

// A Cell is a place for a marble. Cells are numbered quadrant by quadrant.
type Cell uint8

// at returns the cell in a column from the left and a row from the top, both from 0.
func at(column, row int) Cell {
	quadrant := row/quadrantSize*2 + column/quadrantSize
	return Cell(quadrant*quadrantCells + row%quadrantSize*quadrantSize + column%quadrantSize)
}

// Place undoes [At].
func (c Cell) Place() (column, row int) {
	quadrant, inside := int(c)/quadrantCells, int(c)%quadrantCells
	return quadrant%2*quadrantSize + inside%quadrantSize, quadrant/2*quadrantSize + inside/quadrantSize
}

// Set returns the set of this cell alone.
func (c Cell) Set() Cells { return 1 << (c & 63) }

// Cells is a set of cells.
type Cells uint64

const allCells Cells = 1<<cellCount - 1

// Has reports whether a cell is in the set.
func (s Cells) Has(c Cell) bool { return s&c.Set() != 0 }

// Len counts the cells.
func (s Cells) Len() int { return bits.OnesCount64(uint64(s)) }

func (s Cells) first() Cell { return Cell(bits.TrailingZeros64(uint64(s))) }

// All lists the cells in order.
func (s Cells) All() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for rest := s; rest != 0 && yield(rest.first()); {
			rest &= rest - 1
		}
	}
}

// A Quadrant is a quarter of the board.
type Quadrant uint8

// The quadrants.
const (
	topLeft Quadrant = iota
	topRight
	bottomLeft
	bottomRight
)

// A Direction is the way that a quadrant turns.
type Direction uint8

// The directions.
const (
	clockwise Direction = iota
	anticlockwise
)

// A Twist is a quarter turn of one quadrant.
type Twist uint8

// twists is how many there are.
const twists = 8

// twistOf names a twist.
func twistOf(q Quadrant, d Direction) Twist { return Twist(q)<<1 | Twist(d) }

// Quadrant is the one that turns.
func (t Twist) Quadrant() Quadrant { return Quadrant(t >> 1) }

// Direction is the way that it turns.
func (t Twist) Direction() Direction { return Direction(t & 1) }

func (t Twist) reversed() Twist { return t ^ 1 }

const quadrantPatterns = 1 << quadrantCells

var turned = turnTables()

func turnTables() (tables [2][quadrantPatterns]uint16) {
	for pattern := range uint16(quadrantPatterns) {
		for cell := range Cells(pattern).All() {
			column, row := cell.Place()
			tables[clockwise][pattern] |= 1 << at(quadrantSize-1-row, column)
			tables[anticlockwise][pattern] |= 1 << at(row, quadrantSize-1-column)
		}
	}
	return tables
}

func (s Cells) twisted(t Twist) Cells {
	shift := uint(t.Quadrant()) * quadrantCells & 63
	pattern := s >> shift % quadrantPatterns
	return s ^ (pattern^Cells(turned[t.Direction()][pattern]))<<shift
}
