package explain

import (
	"errors"
	"slices"

	"cluebot/clue"
	"cluebot/internal/reasoning/analysis"
	"cluebot/solver"
)

// mostUndecided is how many searches may spend their whole budget before pruning stops.
const mostUndecided = 3

// search finds entries that force the goal, none of which can be spared. It
// drops ever shorter runs of them, as long as no deal fits the opposite.
func (e *Explanation) search(exact analysis.Exact, v clue.View, goal Fact) error {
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
