package pentago

import "math/bits"

const (
	lineLength = 5
	lineCount  = 32
)

// lines holds every five in a row.
var lines = allLines()

func allLines() (all [lineCount]Cells) {
	found := 0
	for _, step := range [][2]int{{1, 0}, {0, 1}, {1, 1}, {-1, 1}} {
		for start := range cellCount {
			column, row := start%size, start/size
			if lastColumn := column + step[0]*(lineLength-1); lastColumn < 0 ||
				lastColumn >= size || row+step[1]*(lineLength-1) >= size {
				continue
			}
			for i := range lineLength {
				all[found] |= at(column+i*step[0], row+i*step[1]).Set()
			}
			found++
		}
	}
	return all
}

// A tally counts one side's marbles in every line at once, in four bits each.
type tally struct{ low, high uint64 }

// ones has the lowest bit of each count.
const ones = 0x1111111111111111

var quadrantTallies, cellTallies = tallyTables()

func tallyTables() (quadrants [4][quadrantPatterns]tally, cells [64]tally) {
	for i, line := range lines {
		for cell := range line.All() {
			if i < lineCount/2 {
				cells[cell].low += 1 << (4 * i)
			} else {
				cells[cell].high += 1 << (4 * (i - lineCount/2))
			}
		}
	}
	for q := range quadrants {
		for pattern := range quadrants[q] {
			for cell := range (Cells(pattern) << (q * quadrantCells)).All() {
				quadrants[q][pattern] = quadrants[q][pattern].plus(cells[cell])
			}
		}
	}
	return quadrants, cells
}

func tallyOf(s Cells) tally {
	return quadrantTallies[0][s%quadrantPatterns].
		plus(quadrantTallies[1][s>>quadrantCells%quadrantPatterns]).
		plus(quadrantTallies[2][s>>(2*quadrantCells)%quadrantPatterns]).
		plus(quadrantTallies[3][s>>(3*quadrantCells)%quadrantPatterns])
}

func (t tally) plus(other tally) tally { return tally{t.low + other.low, t.high + other.high} }

func (t tally) with(c Cell) tally { return t.plus(cellTallies[c&63]) }

// hasFive adds three to every count, which carries a five into the top bit.
func (t tally) hasFive() bool { return ((t.low+3*ones)|(t.high+3*ones))&(8*ones) != 0 }

// planes is a tally as three words: each has one binary digit of all 32 counts.
type planes struct{ one, two, four uint64 }

func (t tally) planes() planes {
	return planes{t.low&ones | t.high&ones<<1, t.low>>1&ones | t.high&(2*ones), t.low>>2&ones | t.high>>1&(2*ones)}
}

func (p planes) touched() uint64 { return p.one | p.two | p.four }

// worth values the lines that the other side has not touched: 1, 4, 16 and 64 for one to four marbles.
func (p planes) worth(blocked uint64) Score {
	one, two := p.one&^blocked, p.two&^blocked
	return Score(bits.OnesCount64(one) + 4*bits.OnesCount64(two) +
		11*bits.OnesCount64(one&two) + 64*bits.OnesCount64(p.four&^blocked))
}

// lineScore is the fast score of a position without a five.
func lineScore(mine, theirs planes) Score {
	return mine.worth(theirs.touched()) - theirs.worth(mine.touched())
}

var linesThrough = func() (through [64]uint64) {
	for cell := range through {
		through[cell] = cellTallies[cell].planes().one
	}
	return through
}()

// bestPlacement is the highest [lineScore] after one more marble of mine, if none makes five.
// It adds up only what changes, on the few lines through each cell. Most of a search is spent here.
func bestPlacement(mine, theirs planes, cells Cells) (best Score, at Cell) {
	open, theirOpen := ^theirs.touched(), ^mine.touched()
	gain1, gain3, gain4 := theirOpen&^theirs.two&^theirs.four, open&mine.one&^mine.two, theirOpen&theirs.two&^theirs.one
	gain12, gain16 := open&mine.two&^mine.one, theirOpen&theirs.two&theirs.one
	gain48, gain64 := open&mine.two&mine.one, theirOpen&theirs.four
	rare, most := gain16|gain48|gain64, -1
	for ; cells != 0; cells &= cells - 1 {
		through := linesThrough[cells.first()&63]
		gain := bits.OnesCount64(through&gain1) + 3*bits.OnesCount64(through&gain3) +
			4*bits.OnesCount64(through&gain4) + 12*bits.OnesCount64(through&gain12)
		if through&rare != 0 {
			gain += 16*bits.OnesCount64(through&gain16) +
				48*bits.OnesCount64(through&gain48) + 64*bits.OnesCount64(through&gain64)
		}
		if gain > most {
			most, at = gain, cells.first()
		}
	}
	return lineScore(mine, theirs) + Score(most), at
}
