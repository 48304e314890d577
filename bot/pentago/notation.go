package pentago

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"cluebot/internal/i18n"
)

func (c Cell) String() string {
	column, row := c.Place()
	return fmt.Sprintf("%c%d", 'a'+column, row+1)
}

func (q Quadrant) String() string {
	return [...]string{"top left", "top right", "bottom left", "bottom right"}[q]
}

func (d Direction) String() string { return [...]string{"clockwise", "anticlockwise"}[d] }

func (s Side) String() string { return [...]string{"White", "Black"}[s] }

func (t Twist) String() string {
	return [...]string{"tl", "tr", "bl", "br"}[t.Quadrant()] + " " + [...]string{"cw", "ccw"}[t.Direction()]
}

// String writes a move like b2 tr cw.
func (m Move) String() string { return m.Cell.String() + " " + m.Twist.String() }

// MarshalText stores a move as it is written.
func (m Move) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText reads a whole move.
func (m *Move) UnmarshalText(text []byte) (err error) {
	var whole bool
	*m, whole, err = parseMove(string(text))
	if err == nil && !whole {
		return errNoTwist
	}
	return err
}

// A part is what a word of a move tells.
type part uint8

const (
	filler part = iota
	cellPart
	quadrantPart
	directionPart
	parts
)

type meaning struct {
	part  part
	value uint8
}

var (
	vocabulary = allWords()
	// longestFirst makes the reading of a move the same every time.
	longestFirst = slices.SortedFunc(maps.Keys(vocabulary), func(a, b string) int {
		return cmp.Or(len(b)-len(a), strings.Compare(a, b))
	})
)

func allWords() map[string]meaning {
	words := map[string]meaning{}
	add := func(m meaning, list string) {
		for word := range strings.FieldsSeq(list) {
			words[word] = m
		}
	}
	for cell := range allCells.All() {
		name := cell.String()
		add(meaning{cellPart, uint8(cell)}, name+" "+name[1:]+name[:1])
	}
	for q, list := range []string{
		"tl topleft upperleft ul nw northwest ↖", "tr topright upperright ur ne northeast ↗",
		"bl bottomleft lowerleft ll sw southwest ↙", "br bottomright lowerright lr se southeast ↘",
	} {
		add(meaning{quadrantPart, uint8(q)}, list)
	}
	add(meaning{directionPart, uint8(clockwise)}, "cw clockwise right r ↻ ⟳ 🔃")
	add(meaning{directionPart, uint8(anticlockwise)},
		"ccw acw anticlockwise counterclockwise anti counter left l ↺ ⟲ 🔄")
	add(meaning{}, "place play put at on then and turn rotate twist the quadrant")
	return words
}

const (
	longestMove = 80
	howToWrite  = " Write a move like b2 tr cw: a cell from a1 to f6, the quadrant (tl, tr, bl or br), and cw or ccw."
)

var errNoTwist = i18n.Refuse("That move needs both a quadrant and a direction." + howToWrite)

var cellLike = regexp.MustCompile(`\b[a-z]\d+\b`)

// parseMove reads a move in any order, case and spacing, like b2 tr cw or,
// with numbered blocks, 1/5 2R. With a cell alone, whole is false.
func parseMove(typed string) (m Move, whole bool, err error) {
	typed = strings.ToLower(norm.NFKC.String(typed))
	s, unknown := spell(typed), unknownCell(typed)
	notOne := i18n.Refuse("“{typed}” is not one move."+howToWrite, i18n.Typed(typed))
	if len(s.letters) > longestMove {
		return m, false, cmp.Or(unknown, notOne)
	}
	// Names come first, so no number changes the meaning of a move that they can read.
	if r := (reading{}); unknown == nil && r.read(s.letters) {
		return r.move()
	}
	r, found, err := s.readNumbered(typed)
	switch {
	case err != nil:
		return m, false, err
	case !found:
		return m, false, cmp.Or(unknown, notOne)
	}
	m, whole, err = r.move()
	if err != nil {
		err = cmp.Or(unknown, err)
	}
	return m, whole, err
}

func unknownCell(typed string) error {
	for _, name := range cellLike.FindAllString(typed, -1) {
		if _, known := vocabulary[name]; !known {
			return i18n.Refuse("There is no cell {cell}."+howToWrite, fmt.Sprintf("%.10s", name))
		}
	}
	return nil
}

// A spelling is a move's letters, digits and arrows. Gaps holds what was typed before each byte of them.
type spelling struct {
	letters string
	gaps    []string
}

func spell(typed string) (s spelling) {
	var letters strings.Builder
	from := 0
	for i, r := range typed {
		if unicode.In(r, unicode.Letter, unicode.Digit) || vocabulary[string(r)].part != filler {
			size, _ := letters.WriteRune(r)
			s.gaps = append(append(s.gaps, typed[from:i]), make([]string, size-1)...)
			from = i + size
		}
	}
	s.letters = letters.String()
	return s
}

type reading struct {
	seen   [parts]bool
	values [parts]uint8
}

func (r *reading) move() (m Move, whole bool, err error) {
	switch {
	case !r.seen[cellPart]:
		return m, false, i18n.Refuse("That move names no cell." + howToWrite)
	case r.seen[quadrantPart] != r.seen[directionPart]:
		return m, false, errNoTwist
	}
	return Move{
		Cell(r.values[cellPart]), twistOf(Quadrant(r.values[quadrantPart]), Direction(r.values[directionPart])),
	}, r.seen[quadrantPart], nil
}

// read cuts letters into words, with each part at most once.
func (r *reading) read(letters string) bool {
	for _, word := range longestFirst {
		m := vocabulary[word]
		if rest, found := strings.CutPrefix(letters, word); found && !r.seen[m.part] {
			r.seen[m.part], r.values[m.part] = m.part != filler, m.value
			if r.read(rest) {
				return true
			}
			r.seen[m.part], r.values[m.part] = false, 0
		}
	}
	return letters == ""
}
