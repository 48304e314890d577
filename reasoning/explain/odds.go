package explain

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/montecarlo"
	"cluebot/reasoning/odds"
)

const (
	mostInfluences = 3
	// leastShift is the smallest change of the odds that is worth telling.
	leastShift = 0.005
	// comparisonDeals is the sample behind each comparison, where the odds are sampled.
	comparisonDeals = 20_000
)

// comparisons returns how many entries there is time to leave out in turn.
func comparisons(v clue.View, sampled bool) int {
	notes := 0
	for _, entry := range v.Entries {
		if entry.Kind == clue.OneOf && entry.Cards.Len() > clue.MaxCategories {
			notes++
		}
	}
	switch {
	case sampled || notes > 8: // Many long clauses make even a small deck slow to count.
		return mostInfluences
	case v.Deck.Len() <= 21:
		return 200
	case len(v.Players) > 6:
		return mostInfluences
	case v.Deck.Len() <= 30:
		return 24
	default:
		return 6
	}
}

// weigh finds the entries without which the odds would differ most.
func (e *Explanation) weigh(ctx context.Context, chances *odds.Service, v clue.View) error {
	left, q := comparisons(v, e.Sampled), odds.Query{Transient: true}
	if e.Sampled {
		q.Sample = &montecarlo.Options{Deals: comparisonDeals}
	}
	for _, id := range closestFirst(v, e.Card, e.Holder) {
		if left <= 0 {
			e.Partial = true
			break
		}
		left--
		q.View = v.With(keep(v, func(other clue.EntryID) bool { return other != id }))
		report, err := chances.Odds(ctx, q)
		if i18n.IsRefusal(err) { // too tangled
			e.Partial = true
			break
		} else if err != nil {
			return err
		}
		if report.Sampled && !e.Sampled {
			left /= 8 // A view too large to count costs many times as much.
		}
		influence := Influence{id, report.Odds[e.Card][e.Holder], report.Sampled}
		if e.shift(influence) >= max(leastShift, e.Margin+report.Margin) {
			e.Influences = append(e.Influences, influence)
		}
	}
	slices.SortStableFunc(e.Influences, func(a, b Influence) int { return cmp.Compare(e.shift(b), e.shift(a)) })
	e.Influences = e.Influences[:min(len(e.Influences), mostInfluences)]
	return nil
}

func (e *Explanation) shift(i Influence) float64 { return math.Abs(i.Without - e.Odds) }

// closestFirst orders the entries by how directly they speak of a cell.
func closestFirst(v clue.View, card clue.Card, holder clue.Holder) []clue.EntryID {
	scores := map[clue.EntryID]int{}
	for _, e := range v.Entries {
		about := e.Holder.Set()
		switch e.Kind {
		case clue.Suggestion:
			about = e.Passes | e.Shows
		case clue.Accusation:
			about = clue.Envelope.Set()
		}
		score := 0
		if e.Cards.Has(card) {
			score += 4 * (2 + about.Len())
		}
		if e.Kind == clue.Hand {
			score += 14
		}
		if about.Has(holder) {
			score += 2 + score
		}
		scores[e.ID] = max(scores[e.ID], score)
	}
	ids := Sorted(slices.Collect(maps.Keys(scores)))
	slices.SortStableFunc(ids, func(a, b clue.EntryID) int { return cmp.Compare(scores[b], scores[a]) })
	return ids
}
