package pentago

import (
	"math/rand/v2"
	"strings"
	"testing"
)

// positionOf reads six rows of O, X and dots.
func positionOf(rows ...string) (p Position) {
	for row, line := range rows {
		for column, mark := range line {
			if side := strings.IndexRune("OX", mark); side >= 0 {
				p[side] |= at(column, row).Set()
			}
		}
	}
	return p
}

func play(p Position, m Move) Position {
	after, _, err := p.Play(m)
	if err != nil {
		panic(err)
	}
	return after
}

// randomPosition is an undecided one, after some random moves.
func randomPosition(rng *rand.Rand, marbles int) Position {
	var p Position
	for cellCount-p.Empty().Len() < marbles {
		moves := p.Moves()
		p = play(p, moves[rng.IntN(len(moves))])
		if p.Outcome() != undecided {
			p = Position{}
		}
	}
	return p
}

func TestMoveCountsFromTheEmptyBoard(t *testing.T) {
	first, second := Position{}.Moves(), 0
	for _, m := range first {
		second += len(play(Position{}, m).Moves())
	}
	if len(first) != 288 || second != 80_640 {
		t.Errorf("%d and %d moves", len(first), second)
	}
}

func TestRules(t *testing.T) {
	for name, c := range map[string]struct {
		before  Position
		move    string
		after   Position
		outcome Outcome
	}{
		"clockwise": {positionOf("...OX."), "d2 tr cw", positionOf("....OO", ".....X"), undecided},
		"anticlockwise": {
			positionOf("", "", "", "OX"), "c6 bl ccw", positionOf("", "", "", "..O", "X", "O"), undecided,
		},
		"the placement wins before the turn": {
			positionOf("OOOO..", "", "", "", "", "XX.XX."), "e1 tl cw",
			positionOf("OOOOO.", "", "", "", "", "XX.XX."), whiteWins,
		},
		"the turn wins for the opponent": {
			positionOf("X..XX.", "X", "X", "", "O.O.O.", ".O.O.."), "f6 tl cw",
			positionOf("XXXXX.", "", "", "", "O.O.O.", ".O.O.O"), blackWins,
		},
		"five for both": {
			positionOf("XO.XX.", "XO.OO.", "XO"), "f6 tl cw",
			positionOf("XXXXX.", "OOOOO.", "", "", "", ".....O"), draw,
		},
		"a full board": {
			positionOf("OOXXOO", "XXOOXX", "OOXXOO", "XXOOXX", "OOXXOO", "XXOOX."), "f6 tl cw",
			positionOf("OXOXOO", "OXOOXX", "XOXXOO", "XXOOXX", "OOXXOO", "XXOOXX"), draw,
		},
	} {
		var m Move
		if err := m.UnmarshalText([]byte(c.move)); err != nil {
			t.Fatal(err)
		}
		if got := play(c.before, m); got != c.after || got.Outcome() != c.outcome {
			t.Errorf("%s: got %x with outcome %d, want %x", name, got, got.Outcome(), c.after)
		}
	}
	if _, _, err := positionOf("O").Play(Move{}); err == nil {
		t.Error("a marble went on a marble")
	}
}

// plainLines counts each side's marbles in every five cells in a row, on a grid.
func plainLines(p Position) (counts [][2]int) {
	for start := range cellCount {
		for _, step := range [][2]int{{0, 1}, {1, 0}, {1, 1}, {1, -1}} {
			var count [2]int
			length := 0
			for x, y := start%size, start/size; x < size && y >= 0 && y < size &&
				length < 5; x, y, length = x+step[0], y+step[1], length+1 {
				for side := range p {
					count[side] += (p[side] & at(x, y).Set()).Len()
				}
			}
			if length == 5 {
				counts = append(counts, count)
			}
		}
	}
	return counts
}

func TestBitboardsAgreeWithAGrid(t *testing.T) {
	rng, fives := rand.New(rand.NewPCG(1, 1)), 0
	for range 2000 {
		white := Cells(rng.Uint64()) & allCells
		p := Position{white, Cells(rng.Uint64()) & allCells &^ white}
		var want Score
		five := false
		for _, count := range plainLines(p) {
			worth := [...]Score{0, 1, 4, 16, 64, 0}
			five = five || count[White] == 5 || count[black] == 5
			if count[White]*count[black] == 0 {
				want += worth[count[White]] - worth[count[black]]
			}
		}
		if (p.Fives() != 0) != five || five && p.Outcome() == undecided {
			t.Fatalf("%x: the grid says five is %v", p, five)
		}
		if five {
			fives++
		} else if got := lineScore(tallyOf(p[White]).planes(), tallyOf(p[black]).planes()); got != want {
			t.Fatalf("%x scores %d, want %d", p, got, want)
		}
	}
	if fives < 100 || fives > 1900 {
		t.Errorf("%d boards had a five", fives)
	}
}

func TestMovesAsPeopleWriteThem(t *testing.T) {
	for want, spellings := range map[string][]string{
		"b2 tr cw": {
			"b2 tr cw", " B2, TR, CW ", "b2trcw", "2b tr cw", "tr cw b2",
			"b 2 top right clockwise", "b2 upper-right right",
			"place b2, then turn the top right quadrant clockwise", "ｂ２ ｔｒ ｃｗ", "b2 ne ↻", "b2/tr/r", "“b2 tr cw”",
		},
		"c6 bl ccw": {
			"c6 bl ccw", "6cblccw", "c6 bottom left counter-clockwise",
			"c6 bottom-left anti clockwise", "c6 sw acw", "c6 bl left", "c6 ll ccw", "C6 BL ↺",
		},
	} {
		for _, text := range spellings {
			if m, whole, err := parseMove(text); err != nil || !whole || m.String() != want {
				t.Errorf("%q is read as %v, %v, %v", text, m, whole, err)
			}
		}
	}
	for _, m := range (Position{}).Moves() {
		if got, _, err := parseMove(strings.ReplaceAll(m.String(), " ", "")); got != m || err != nil {
			t.Errorf("%v is read as %v, %v", m, got, err)
		}
	}
	if m, whole, err := parseMove("e5"); whole || err != nil || m.Cell != at(4, 4) {
		t.Errorf("a cell alone is read as %v, %v, %v", m, whole, err)
	}
	for text, cause := range map[string]string{
		"g2 tr cw": "no cell g2", "b7 tr cw": "no cell b7",
		"b2 tr": "both a quadrant and", "tr cw": "names no cell", "": "names no cell",
		"b2 b3 tr cw": "not one move", "b2 tr cw ccw": "not one move",
		"b2 1 2 cw": "not one move", strings.Repeat("the", 999): "not one move",
	} {
		if _, _, err := parseMove(text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%.20q gives %v, want %q", text, err, cause)
		}
	}
}
