package pentago

import (
	"cluebot/internal/longrun"
	"fmt"
	"strings"
	"testing"
)

func TestEveryMoveInEveryNumberedSpelling(t *testing.T) {
	t.Parallel()
	stride := longrun.Count(7, 1) // seven still meets every cell and every twist
	for i, m := range (Position{}).Moves() {
		if i%stride != 0 {
			continue
		}
		// The numbers come from the grid, and not from how cells are stored.
		column, row := m.Cell.Place()
		block, cell, turned := row/3*2+column/3+1, row%3*3+column%3+1, int(m.Twist.Quadrant())+1
		cells := []string{m.Cell.String(), fmt.Sprintf("block %d, cell %d", block, cell)}
		for _, between := range []string{"/", " / ", "-", ".", ",", ":", " ", ""} {
			cells = append(cells, fmt.Sprint(block)+between+fmt.Sprint(cell))
		}
		twists := []string{m.Twist.String()}
		for _, way := range [][]string{{"R", "cw", "↻"}, {"L", "ccw", "anti-clockwise"}}[m.Twist.Direction()] {
			twists = append(twists, fmt.Sprintf("%d%s", turned, way),
				fmt.Sprintf("%d %s", turned, way), fmt.Sprintf("%s%d", way, turned))
		}
		for _, place := range cells {
			if got, whole, err := parseMove(place); err != nil || whole || got.Cell != m.Cell {
				t.Fatalf("%q is read as %v, %v, %v", place, got, whole, err)
			}
			for _, twist := range twists {
				spellings := []string{
					place + " " + twist, strings.ToUpper(place + ",  " + twist), strings.ToLower(twist + " " + place),
				}
				if !strings.Contains(place, " ") {
					spellings = append(spellings, place+twist, place+"/"+twist)
				}
				for _, typed := range spellings {
					if got, whole, err := parseMove(typed); err != nil || !whole || got != m {
						t.Fatalf("%q is read as %v, %v, %v, want %v", typed, got, whole, err, m)
					}
				}
			}
		}
	}
}

func TestNumberedMovesAsPeopleWriteThem(t *testing.T) {
	for typed, want := range map[string]string{
		"1/5 2R": "b2 tr cw", "b2 2 cw": "b2 tr cw", "１／５ ２Ｒ": "b2 tr cw",
		"(1, 5) 2 right": "b2 tr cw", "b 2 q2 r": "b2 tr cw",
		"place 1/5, then turn block 2 clockwise": "b2 tr cw",
		"3b 2L":                                  "b3 tr ccw", "4/9 4l": "f6 br ccw", "3/1 1 left": "a4 tl ccw",
		// A lone digit beside a column is a row, however it is spaced.
		"2 b tr cw": "b2 tr cw", "tl 2 ccw": "c2 tl cw", "b 2 l r r": "b2 br cw",
	} {
		if m, whole, err := parseMove(typed); err != nil || !whole || m.String() != want {
			t.Errorf("%q is read as %v, %v, %v", typed, m, whole, err)
		}
	}
	for typed, cause := range map[string]string{
		"5/1 2R": "no block 5", "1/5 5R": "no block 5",
		"b2 0 cw": "no block 0", "1/0 2R": "no cell 0", "5/5": "no block 5",
		"1/5 2": "both a quadrant and", "1/5 ccw": "both a quadrant and",
		"1/5ccw": "both a quadrant and", "1/5 br": "both a quadrant and",
		"2R": "names no cell", "b22": "no cell b22", "g2 2R": "no cell g2",
		"1/5 2R 3L": "not one move", "1/10 2R": "not one move",
		"1 2/3 R": "not clear", "1 b2 cw": "not clear", "1b2cw": "not clear",
		"R 1/2 3": "not clear", "cell 2 block 1 3R": "not clear",
	} {
		if m, _, err := parseMove(typed); err == nil ||
			!strings.Contains(err.Error(), cause) || !strings.Contains(err.Error(), "like ") {
			t.Errorf("%q gives %v, %v, want %q and an example", typed, m, err, cause)
		}
	}
}
