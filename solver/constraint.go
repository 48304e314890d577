package solver

import (
	"slices"

	"cluebot/clue"
)

// A Pace says how much one call of [Narrow] concludes. Work budgets count those
// calls, so changing a caller's pace changes its seeded results.
type Pace bool

const (
	// Stepwise draws from a hand's size or from its clauses, and leaves the other to the next call.
	Stepwise Pace = false
	// Eager draws from the clauses, and then from the size.
	Eager Pace = true
)

// Narrow is one step of propagation. A holder has some cards, and must get from
// fewest to most of the open ones. It returns those that the holder may still
// get and those that it must, or false for a contradiction.
func Narrow(
	clauses []clue.CardSet, held, open clue.CardSet, fewest, most int, pace Pace,
) (may, must clue.CardSet, ok bool) {
	// Unmet clauses that share no card need a card each.
	needed, disjoint, common := 0, clue.CardSet(0), open
	for _, clause := range clauses {
		if clause&held != 0 {
			continue
		}
		clause &= open
		if clause == 0 {
			return 0, 0, false
		}
		if clause&(clause-1) == 0 {
			must |= clause
		}
		if clause&disjoint == 0 {
			needed++
			disjoint |= clause
		}
		common &= clause
	}
	switch choices := open.Len(); {
	case needed > most || choices < fewest:
		return 0, 0, false
	case choices == fewest && (needed < most || pace == Stepwise):
		return open, open, true
	case needed < most:
		return open, must, true
	case most == 1:
		may = common
	default:
		may = disjoint
	}
	if pace == Eager {
		if choices := may.Len(); choices < max(fewest, needed) {
			return 0, 0, false
		} else if choices == fewest {
			must |= may
		}
	}
	return may, must, must&^may == 0
}

// Cover returns the cards that at least one holder may have, and at least two.
func Cover(may *clue.Deal) (once, twice clue.CardSet) {
	for _, cards := range may {
		twice |= once & cards
		once |= cards
	}
	return once, twice
}

// Meets reports whether a hand has a card of each clause.
func Meets(hand clue.CardSet, clauses []clue.CardSet) bool {
	for _, clause := range clauses {
		if clause&hand == 0 {
			return false
		}
	}
	return true
}

// Simplify cuts clauses down to the open cards, in place, and drops those that
// are met or that another implies. The order must put shorter ones first.
func Simplify(clauses []clue.CardSet, held, open clue.CardSet, order func(a, b clue.CardSet) int) []clue.CardSet {
	unmet := clauses[:0]
	for _, clause := range clauses {
		if clause&held == 0 {
			unmet = append(unmet, clause&open)
		}
	}
	slices.SortFunc(unmet, order)
	kept := unmet[:0]
	for _, clause := range unmet {
		if !slices.ContainsFunc(kept, func(shorter clue.CardSet) bool { return shorter&^clause == 0 }) {
			kept = append(kept, clause)
		}
	}
	return kept
}
