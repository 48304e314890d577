package pentago

import (
	"slices"
	"strings"
	"unicode"

	"cluebot/internal/i18n"
)

// Numbered notation calls the quadrants blocks 1 to 4, and a block's cells 1 to 9, both in reading
// order. A digit can then belong to the cell or to the turn, so spacing has a say here.

const (
	blocks      = 4
	howToNumber = " Write the cell and then the turn, like 1/5 2R or b2 2R: " +
		"blocks are 1 to 4, their cells 1 to 9, and R is clockwise."
)

// labels may stand before a number.
var labels = []string{"block", "cell", "q"}

// A word is the letters from start to end, taken as one part of a move.
type word struct {
	meaning
	start, end int
	// numbered is set if digits alone give its value, and wrong if one of them is out of range.
	numbered bool
	wrong    error
}

func (s spelling) digit(at int) (n int, found bool) {
	if at < 0 || at >= len(s.letters) || s.letters[at] < '0' || s.letters[at] > '9' {
		return 0, false
	}
	return int(s.letters[at] - '0'), true
}

// wordsAt lists the words that can start at a letter.
func (s spelling) wordsAt(at int) (words []word) {
	for _, name := range slices.Concat(longestFirst, labels) {
		if strings.HasPrefix(s.letters[at:], name) {
			words = append(words, word{meaning: vocabulary[name], start: at, end: at + len(name)})
		}
	}
	block, found := s.digit(at)
	if !found {
		return words
	}
	w := word{meaning: meaning{quadrantPart, uint8(block - 1)}, start: at, end: at + 1, numbered: true}
	if block < 1 || block > blocks {
		w.wrong = i18n.Refuse("There is no block {n}."+howToNumber, block)
	}
	words = append(words, w)
	next := len(s.letters) - len(strings.TrimPrefix(s.letters[at+1:], "cell"))
	if cell, found := s.digit(next); found {
		w.meaning, w.end = meaning{cellPart, uint8((block-1)*quadrantCells + cell - 1)}, next+1
		if cell == 0 && w.wrong == nil {
			w.wrong = i18n.Refuse("A block has no cell 0." + howToNumber)
		}
		words = append(words, w)
	}
	return words
}

// cuts lists every way to go on from a letter to the end, with each part at most once. Fillers are left out.
func (s spelling) cuts(at int, before []word) (all [][]word) {
	if at == len(s.letters) {
		return [][]word{before}
	}
	for _, w := range s.wordsAt(at) {
		if w.part == filler {
			all = append(all, s.cuts(w.end, before)...)
		} else if !slices.ContainsFunc(before, func(other word) bool { return other.part == w.part }) {
			all = append(all, s.cuts(w.end, append(slices.Clip(before), w))...)
		}
	}
	return all
}

// How far apart two letters were typed.
const (
	touching = iota
	punctuated
	spaced
)

// distance measures the gap before a letter.
func (s spelling) distance(at int) int {
	switch {
	case at == 0 || at == len(s.letters) || strings.ContainsFunc(s.gaps[at], unicode.IsSpace):
		return spaced
	case s.gaps[at] != "":
		return punctuated
	}
	return touching
}

// holdsTogether is false for a cell of which one half could as well go with its other neighbour.
func (s spelling) holdsTogether(cell word) bool {
	inside, before, after := s.distance(cell.start+1), s.distance(cell.start), s.distance(cell.end)
	_, digitFirst := s.digit(cell.start)
	_, digitBefore := s.digit(cell.start - 1)
	_, digitAfter := s.digit(cell.end)
	switch {
	case cell.numbered:
		torn := digitBefore && before < spaced || digitAfter && after < spaced
		return !torn || inside < spaced || cell.end-cell.start > 2 || strings.Contains(s.gaps[cell.start+1], "/")
	case digitFirst && digitAfter: // 1b2 holds both 1b and b2
		return inside < after
	}
	return inside <= min(before, after)
}

// isClear wants a block's number next to its direction, and a cell that holds together.
func (s spelling) isClear(cut []word) bool {
	i := slices.IndexFunc(cut, func(w word) bool { return w.part == cellPart })
	if i == 1 && len(cut) == 3 && (cut[0].numbered || cut[2].numbered) {
		return false
	}
	return i < 0 || s.holdsTogether(cut[i])
}

// readNumbered finds the one move that is meant or, failing that, part of one.
func (s spelling) readNumbered(typed string) (r reading, found bool, err error) {
	var moves, fragments []reading
	var wrong error
	unclear := false
	for _, cut := range s.cuts(0, nil) {
		var r reading
		for _, w := range cut {
			r.seen[w.part], r.values[w.part] = true, w.value
		}
		_, _, lacking := r.move()
		switch i := slices.IndexFunc(cut, func(w word) bool { return w.wrong != nil }); {
		case !s.isClear(cut):
			unclear = unclear || lacking == nil
		case lacking != nil:
			fragments = append(fragments, r)
		case i >= 0:
			wrong = cut[i].wrong
		case !slices.Contains(moves, r):
			moves = append(moves, r)
		}
	}
	switch {
	case len(moves) == 1:
		return moves[0], true, nil
	case len(moves) == 0 && wrong != nil:
		return r, false, wrong
	case len(moves) == 0 && len(fragments) > 0:
		return fragments[0], true, nil
	case len(moves) > 1 || unclear:
		return r, false, i18n.Refuse("In “{typed}” it is not clear which number is the block to turn."+howToNumber,
			i18n.Typed(typed))
	}
	return r, false, nil
}
