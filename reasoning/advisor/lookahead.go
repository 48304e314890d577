package advisor

import (
	"cmp"
	"slices"

	"cluebot/clue"
	"cluebot/reasoning/race"
)

const (
	// firstMoves is how many of a room's best suggestions are looked at two answers deep.
	firstMoves = 3
	// secondMoves is how many suggestions are tried as the second.
	secondMoves = 16
	// mostEnvelopes is the doubt beyond which two answers seldom end the game, and looking further does not pay.
	mostEnvelopes = 30
)

// A lookahead estimates the chance of winning within two turns.
type lookahead struct {
	*sample
	danger race.Threat
	// seconds numbers the answer to each second move in each deal.
	seconds [][]uint16
	answers int
}

// newLookahead takes for its second moves the best, and then those that ask about other cards.
func newLookahead(s *sample, danger race.Threat, ranked []Suggestion) *lookahead {
	l, t := &lookahead{sample: s, danger: danger}, newTally(s)
	var uses [clue.MaxCards]float64
	for range min(secondMoves, len(ranked)) {
		freshness := func(s Suggestion) float64 {
			used := 0.0
			for card := range s.Cards.All() {
				used += uses[card]
			}
			return s.Bits / (1 + used/4)
		}
		next := slices.MaxFunc(ranked, func(a, b Suggestion) int { return cmp.Compare(freshness(a), freshness(b)) })
		for card := range next.Cards.All() {
			uses[card]++
		}
		l.answers = max(l.answers, t.answer(next.Cards))
		l.seconds = append(l.seconds, slices.Clone(t.answers))
	}
	return l
}

// wins values a suggestion: after its answer the viewer gambles, or waits and asks the best second question.
func (l *lookahead) wins(t *tally, cards clue.CardSet) float64 {
	return l.after(t.answer(cards), t.answers)
}

// idles values a turn without a suggestion, which has the same answer in every deal.
func (l *lookahead) idles() float64 { return l.after(1, make([]uint16, len(l.class))) }

func (l *lookahead) after(kinds int, answers []uint16) (chance float64) {
	byAnswer := make([][]int, kinds)
	for deal, answer := range answers {
		byAnswer[answer] = append(byAnswer[answer], deal)
	}
	cells, silence := make([]uint16, l.answers*l.classes), make([]uint16, len(l.class))
	for _, deals := range byAnswer {
		if len(deals) == 0 {
			continue
		}
		later := 0.0
		for _, second := range l.seconds {
			later = max(later, l.value(cells, deals, second, func(hunch float64) float64 {
				return max(hunch, waiting(hunch, l.danger.Later)*patience)
			}))
		}
		now := l.value(cells, deals, silence, func(hunch float64) float64 { return hunch })
		chance += max(now, (1-l.danger.Next)*later)
	}
	return chance
}

// value splits some deals by their answers, and adds up the worth of each part's likeliest envelope, as a
// share of all deals.
func (l *lookahead) value(
	cells []uint16, deals []int, answers []uint16, worth func(hunch float64) float64,
) (total float64) {
	clear(cells)
	for _, deal := range deals {
		cells[int(answers[deal])*l.classes+int(l.class[deal])]++
	}
	for row := range slices.Chunk(cells, l.classes) {
		var n, most uint16
		for _, count := range row {
			n, most = n+count, max(most, count)
		}
		if n > 0 {
			total += float64(n) * worth(float64(most)/float64(n))
		}
	}
	return total / float64(len(l.class))
}
