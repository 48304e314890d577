package conflict

import (
	"math"
	"slices"

	"cluebot/clue"
	"cluebot/reasoning/odds"
	"cluebot/solver"
)

// The budget for counting. Beyond the classic deck, the work of a count is
// taken to grow as the root of its result, up to the solver's own limit.
const (
	classicCards = 21
	countBudget  = 400_000
	cheapestCost = 400
	dearestCost  = 100_000
)

// countAll counts the deals that fit each correction, or gives up with [solver.ErrTooLarge].
func countAll(exact odds.Exact, v clue.View, list []Correction) ([]float64, error) {
	deals := make([]float64, 0, len(list))
	spent := 0.0
	for len(deals) < len(list) {
		counts, err := countNext(exact, v, list, deals)
		if err != nil {
			return nil, err
		}
		for _, n := range counts {
			cost := float64(cheapestCost)
			if v.Deck.Len() > classicCards {
				cost = min(cost+math.Sqrt(n), dearestCost)
			}
			spent += cost
			if spent > countBudget {
				return nil, solver.ErrTooLarge
			}
		}
		deals = append(deals, counts...)
	}
	return deals, nil
}

// countNext counts the first correction that has no count in deals, and any after it that can share the work.
func countNext(exact odds.Exact, v clue.View, list []Correction, deals []float64) ([]float64, error) {
	next := list[len(deals)]
	// Sharing counts other views than those asked for, which only the classic deck is sure to allow.
	if v.Deck.Len() <= classicCards {
		if swaps, kept := leadingSwaps(list[len(deals):]); len(swaps) >= fewestSwaps {
			return countSwaps(exact, v, swaps, kept)
		}
		turn, _ := v.Entry(next.Entry)
		if next.Void && turn.Kind == clue.Suggestion &&
			v.Rule == clue.FirstAnswers && len(shownCards(v, turn.ID)) == 0 {
			n, err := sumAnswers(exact, v, turn, list[:len(deals)], deals)
			if err != nil || n <= mostRecovered {
				return []float64{n}, err
			}
		}
	}
	n, err := exact.Count(next.Apply(v))
	return []float64{n}, err
}

// sumAnswers counts the deals that fit without a turn, each of which gives it just one answer.
// The answers that fit are counted already, and the others are quick to refute.
func sumAnswers(
	exact odds.Exact, v clue.View, turn clue.Entry, counted []Correction, deals []float64,
) (sum float64, err error) {
	answers := []clue.HolderSet{0}
	for seat := range v.After(turn.Holder) {
		answers = append(answers, seat.Set())
	}
	for _, shows := range answers {
		answer := Correction{Entry: turn.ID, Event: turn.Event}
		answer.Event.Shows, answer.Event.Passes = shows, v.Passes(turn.Holder, shows)
		var n float64
		if i := slices.IndexFunc(counted,
			func(c Correction) bool { return c.Entry == turn.ID && c.Event == answer.Event }); i >= 0 {
			n = deals[i]
		} else {
			n, err = exact.Count(answer.Apply(v))
		}
		if err != nil {
			return 0, err
		}
		sum += n
	}
	return sum, nil
}

// fewestSwaps is how many counts cost more than the tables that can replace them.
const fewestSwaps = 3

// leadingSwaps returns the first corrections that make one suggestion, with
// at most one shower, but for a single card. The other cards are kept.
func leadingSwaps(list []Correction) (swaps []Correction, kept clue.CardSet) {
	first := list[0]
	if len(list) < 2 || first.Event.Kind != clue.Suggestion || first.Event.Shows.Len() > 1 {
		return nil, 0
	}
	kept = first.Event.Cards & list[1].Event.Cards
	for i, c := range list {
		added := c.Event.Cards ^ kept
		c.Event.Cards = first.Event.Cards
		if c.Void || c.Entry != first.Entry || c.Event != first.Event ||
			!slices.Equal(c.Shown, first.Shown) || added.Len() != 1 || added&kept != 0 {
			return list[:i], kept
		}
	}
	return list, kept
}

// countSwaps reads every count from two tables. Both take the passes to be on the kept
// cards alone. The second has the shower lack them too, and holds the deals to leave out.
func countSwaps(exact odds.Exact, v clue.View, swaps []Correction, kept clue.CardSet) ([]float64, error) {
	loose := swaps[0]
	passers, shower := loose.Event.Passes, loose.Event.Shows
	loose.Event.Cards, loose.Event.Shows = kept, 0
	passed, err := exact.Table(loose.Apply(v))
	if err != nil {
		return nil, err
	}
	unanswered := &solver.Table{}
	switch {
	case shower == 0:
	case passed.May(shower.First())&kept == 0:
		unanswered = passed
	default:
		loose.Event.Passes |= shower
		unanswered, err = exact.Table(loose.Apply(v))
		if err != nil {
			return nil, err
		}
	}
	counts := make([]float64, len(swaps))
	for i, c := range swaps {
		card := (c.Event.Cards &^ kept).First()
		if passed.Deals > mostRecovered {
			counts[i], err = exact.Count(c.Apply(v))
			if err != nil {
				return nil, err
			}
			continue
		}
		counts[i] = dealsLacking(passed, card, passers) - dealsLacking(unanswered, card, passers|shower)
	}
	return counts, nil
}

// mostRecovered is the most deals for which sums and rounded odds give exact counts, so that ties stay ties.
const mostRecovered = 1 << 50

// dealsLacking counts the deals in which none of some seats has a card.
func dealsLacking(t *solver.Table, card clue.Card, seats clue.HolderSet) float64 {
	deals := t.Deals
	for seat := range seats.All() {
		deals -= math.Round(t.Odds[card][seat] * t.Deals)
	}
	return deals
}
