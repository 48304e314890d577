package explain

import (
	"context"
	"errors"
	"slices"

	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/reasoning/odds"
	"cluebot/solver"
)

var errNoCell = i18n.Refuse("This game has no such card or place. " +
	"Name one of its cards, and a player or the envelope.")

// Cell explains whether a holder has a card, given the view's table. It uses
// the pool of the context, so it must not be called from a pool task.
func Cell(
	ctx context.Context, chances *odds.Service, v clue.View, t *solver.Table, card clue.Card, holder clue.Holder,
) (Explanation, error) {
	if !t.Consistent {
		return Explanation{}, solver.ErrContradiction
	}
	if !v.Deck.Cards().Has(card) || !v.Holders().Has(holder) {
		return Explanation{}, errNoCell
	}
	e := Explanation{Card: card, Holder: holder}
	goal := Fact{holder, card, t.Possible[card].Has(holder)}
	var err error
	if certain(t, goal) {
		if goal.Has {
			e.Odds = 1
		}
		err = chances.Exactly(ctx, func(exact odds.Exact) error { return e.prove(exact, v, t, goal) })
	} else {
		e.Odds, e.Sampled, e.Margin = t.Odds[card][holder], t.Sampled, t.Margin
		e.Unsettled = t.Unsettled[card].Has(holder)
		err = e.weigh(ctx, chances, v)
	}
	if err != nil {
		return Explanation{}, err
	}
	return e, nil
}

func certain(t *solver.Table, f Fact) bool {
	if f.Has {
		return t.Possible[f.Card] == f.Holder.Set()
	}
	return !t.Possible[f.Card].Has(f.Holder)
}

func (e *Explanation) prove(exact odds.Exact, v clue.View, t *solver.Table, goal Fact) error {
	if proof := newProver(v).prove(t, goal); proof != nil {
		e.Steps = proof.steps()
		return nil
	}
	return e.search(exact, v, goal)
}

// mostUndecided is how many searches may spend their whole budget before pruning stops.
const mostUndecided = 3

// search finds entries that force the goal, none of which can be spared. It
// drops ever shorter runs of them, as long as no deal fits the opposite.
func (e *Explanation) search(exact odds.Exact, v clue.View, goal Fact) error {
	denial := clue.Entry{Event: clue.Event{Kind: clue.Has, Holder: goal.Holder, Cards: goal.Card.Set()}}
	if goal.Has {
		denial.Kind = clue.Lacks
	}
	ids, undecided := closestFirst(v, goal.Card, goal.Holder), 0
	slices.Reverse(ids)
	for run := len(ids); run > 0; run /= 2 {
		for i := 0; i < len(ids) && undecided < mostUndecided; {
			rest := slices.Concat(ids[:i], ids[min(i+run, len(ids)):])
			kept := keep(v, func(id clue.EntryID) bool { return slices.Contains(rest, id) })
			_, found, err := exact.Witness(v.With(append(kept, denial)))
			switch {
			case errors.Is(err, solver.ErrUndecided):
				undecided++
				i += run
			case err != nil:
				return err
			case found:
				i += run
			default:
				ids = rest
			}
		}
	}
	e.Steps, e.Unpruned = []Step{{Rule: Search, Fact: goal, Entries: Sorted(ids)}}, undecided > 0
	return nil
}

func keep(v clue.View, wanted func(clue.EntryID) bool) []clue.Entry {
	return slices.DeleteFunc(slices.Clone(v.Entries), func(e clue.Entry) bool { return !wanted(e.ID) })
}
