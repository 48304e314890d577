package advisor

import (
	"math"

	"cluebot/clue"
)

// farAhead is the share of the deals with which one envelope settles the matter.
const farAhead = 0.9

// A tally counts a sample's deals by answer and by envelope. It is scratch space for one goroutine.
type tally struct {
	*sample
	// answers numbers the answer in each deal. Silence is 0.
	answers []uint16
	numbers map[uint32]uint16
	// patterns says which of the suggested cards are in each deal's envelope.
	patterns []uint16
	cells    []uint16
	columns  []uint16
}

func newTally(s *sample) *tally {
	n := len(s.class)
	return &tally{sample: s, answers: make([]uint16, n), patterns: make([]uint16, n), numbers: map[uint32]uint16{}}
}

// measure estimates the mutual information of the answer and the envelope.
func (t *tally) measure(cards clue.CardSet) Suggestion {
	answers := t.answer(cards)
	class, classes := t.class, t.classes
	if t.crowded() {
		class, classes = t.pattern(cards), 1<<t.groups
	}
	t.cells = append(t.cells[:0], make([]uint16, answers*classes)...)
	for i, answer := range t.answers {
		t.cells[int(answer)*classes+int(class[i])]++
	}
	s := t.summarize(answers, classes)
	s.Cards = cards
	if t.crowded() {
		s.Settles = 0
	}
	if t.doubt > 0 {
		s.Narrows = min(1, s.Bits/t.doubt)
	}
	return s
}

func (t *tally) summarize(answers, classes int) (s Suggestion) {
	n := float64(len(t.answers))
	t.columns = append(t.columns[:0], make([]uint16, classes)...)
	// freedom is the filled cells beyond those that the rows and columns force.
	bits, freedom := t.nLogN[len(t.answers)], 1
	for answer := range answers {
		var row, most uint16
		for class, count := range t.cells[answer*classes:][:classes] {
			row, most = row+count, max(most, count)
			t.columns[class] += count
			bits += t.nLogN[count]
			freedom += int(min(count, 1))
		}
		bits -= t.nLogN[row]
		freedom -= int(min(row, 1))
		if float64(most) >= farAhead*float64(row) {
			s.Settles += float64(row)
		}
		if answer == 0 {
			s.Unanswered = float64(row) / n
		}
	}
	for _, count := range t.columns {
		bits -= t.nLogN[count]
		freedom -= int(min(count, 1))
	}
	// Chance alone makes a tally of many cells look informative. This is Miller and Madow's correction.
	s.Bits = max(0, (bits-float64(max(0, freedom))/(2*math.Ln2))/n)
	s.Settles /= n
	return s
}

// answer numbers a suggestion's answer in each deal, and returns how many there can be.
func (t *tally) answer(cards clue.CardSet) int {
	if t.rule == clue.AllAnswer {
		return t.everyAnswer(cards)
	}
	return t.firstAnswer(cards)
}

// firstAnswer numbers the answers by who shows which card.
func (t *tally) firstAnswer(cards clue.CardSet) int {
	answers := t.answers
	for i, c := range t.claims[cards.First()][:len(answers)] {
		answers[i] = uint16(c)
	}
	for card := range (cards & (cards - 1)).All() {
		for i, c := range t.claims[card][:len(answers)] {
			answers[i] = min(answers[i], uint16(c))
		}
	}
	for i, least := range answers {
		number := 1 + claim(least).place()*t.groups + claim(least).category()
		if claim(least) == unclaimed {
			number = 0
		}
		answers[i] = uint16(number)
	}
	return 1 + (t.seats-1)*t.groups
}

// everyAnswer is firstAnswer for the rule that all who hold a match show one.
func (t *tally) everyAnswer(cards clue.CardSet) int {
	clear(t.numbers)
	t.numbers[0] = 0
	for i := range t.answers {
		var code uint32
		for card := range cards.All() {
			if c := t.claims[card][i]; t.isShown(c, cards, i) {
				code |= uint32(c.place()+1) << (4 * c.category())
			}
		}
		number, known := t.numbers[code]
		if !known {
			number = uint16(len(t.numbers))
			t.numbers[code] = number
		}
		t.answers[i] = number
	}
	return len(t.numbers)
}

func (t *tally) isShown(c claim, cards clue.CardSet, deal int) bool {
	for card := range cards.All() {
		if other := t.claims[card][deal]; other < c && other.place() == c.place() {
			return false
		}
	}
	return c != unclaimed
}

func (t *tally) pattern(cards clue.CardSet) []uint16 {
	clear(t.patterns)
	for card := range cards.All() {
		for i, envelope := range t.envelopes {
			t.patterns[i] = t.patterns[i]<<1 | uint16(envelope>>(card&63)&1)
		}
	}
	return t.patterns
}
