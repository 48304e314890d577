package review

import (
	"cmp"
	"context"
	"math"
	"slices"

	"cluebot/clue"
	"cluebot/reasoning/odds"
	"cluebot/solver"
)

// A turn is a lesson that is yet to be weighed, with its learner's view on either side.
type turn struct {
	Lesson
	before, after clue.View
}

func turnOf(e clue.Entry, learner clue.Holder, moments []clue.Moment) (turn, bool) {
	i := slices.IndexFunc(moments, func(m clue.Moment) bool { return m.After == e.ID })
	if e.Kind != clue.Suggestion || i < 1 {
		return turn{}, false
	}
	return turn{Lesson{Turn: e, For: learner}, moments[i-1].View, moments[i].View}, true
}

// taught leaves out a note made after the turn, which is not the turn's doing.
func (t turn) taught() clue.View {
	return t.after.With(slices.DeleteFunc(slices.Clone(t.after.Entries), func(e clue.Entry) bool {
		return e.After == t.Turn.ID && e.Kind != clue.Shown && e.Kind != clue.Hand
	}))
}

// weighed is how many suggestions a review can afford. A sample's cost grows as the square of the deck.
func weighed(v clue.View) int {
	const quickTurns, sampleWork = 100, 4 * clue.MaxCards * clue.MaxCards
	if odds.IsQuick(v) {
		return quickTurns
	}
	return sampleWork / (v.Deck.Len() * v.Deck.Len())
}

// shortlist keeps the n turns that seem to teach most, without counting or sampling.
func shortlist(turns []turn, n int) []turn {
	for i, t := range turns {
		turns[i].Bits = roughDoubt(t.before) - roughDoubt(t.taught())
	}
	slices.SortStableFunc(turns, func(a, b turn) int { return cmp.Compare(b.Bits, a.Bits) })
	return turns[:n]
}

// roughDoubt takes a card to be likelier in the envelope the fewer others may hold it.
func roughDoubt(v clue.View) (bits float64) {
	const nowhereElse = 0.01
	var k solver.Knowledge
	k.Learn(v)
	for _, group := range k.Groups {
		var sum, weighted float64
		for card := range (group & k.May[clue.Envelope]).All() {
			others := nowhereElse
			for h := range (k.Holders &^ clue.Envelope.Set()).All() {
				if k.May[h].Has(card) {
					others++
				}
			}
			sum, weighted = sum+1/others, weighted+math.Log2(others)/others
		}
		if sum > 0 {
			bits += math.Log2(sum) + weighted/sum
		}
	}
	return bits
}

func (t turn) learned(ctx context.Context, odds *odds.Service) float64 {
	was, known := doubt(ctx, odds, t.before)
	if !known {
		return 0
	}
	is, known := doubt(ctx, odds, t.taught())
	if !known {
		return 0
	}
	return was - is
}

func doubt(ctx context.Context, odds *odds.Service, v clue.View) (bits float64, ok bool) {
	table, ok := odds.Glance(ctx, v)
	if !ok {
		return 0, false
	}
	for card := range table.May(clue.Envelope).All() {
		if p := table.Odds[card][clue.Envelope]; p > 0 {
			bits -= p * math.Log2(p)
		}
	}
	return bits, true
}
