// Package conflict finds what is wrong with a view that no deal fits: a few
// entries that cannot all be true, and the single corrections that would repair it.
package conflict

import (
	"cmp"
	"context"
	"slices"
	"sort"

	"cluebot/clue"
	"cluebot/reasoning/odds"
)

// A Conflict is a set of entries that cannot all be true.
type Conflict struct {
	// Entries are in order of play.
	Entries []clue.EntryID
	// Minimal says that the rest fit once any one entry is dropped. It is false
	// only if a search ran out of steps.
	Minimal bool
}

// Find returns a small conflict. It has no entries if the view is consistent,
// or if a search could not tell, and then it is not minimal.
func Find(ctx context.Context, chances *odds.Service, v clue.View) (Conflict, error) {
	var c Conflict
	err := chances.Exactly(ctx, func(exact odds.Exact) error {
		f := finder{judge: judge{exact: exact}, view: v}
		c = f.find()
		return f.err
	})
	if err != nil {
		return Conflict{}, err
	}
	return c, nil
}

// A unit is the entries that share an ID.
type unit struct {
	place   int
	entries []clue.Entry
}

func unitsOf(v clue.View) []unit {
	var units []unit
	places := map[clue.EntryID]int{}
	for _, e := range v.Entries {
		place, known := places[e.ID]
		if !known {
			place = len(units)
			places[e.ID] = place
			units = append(units, unit{place: place})
		}
		units[place].entries = append(units[place].entries, e)
	}
	return units
}

type finder struct {
	judge
	view    clue.View
	scratch []clue.Entry
}

func (f *finder) find() Conflict {
	if verdict := f.decide(f.view); verdict != contradicts {
		return Conflict{Minimal: verdict == fits}
	}
	units := unitsOf(f.view)
	best := f.shrink(slices.Clone(units))
	c := Conflict{Minimal: f.undecided == 0}
	if len(best) > 2 && c.Minimal {
		// Starting from the other end often meets a shorter argument.
		slices.Reverse(units)
		if other := f.shrink(units); len(other) < len(best) && f.undecided == 0 {
			best = other
		}
	}
	slices.SortFunc(best, func(a, b unit) int { return a.place - b.place })
	for _, u := range best {
		c.Entries = append(c.Entries, u.entries[0].ID)
	}
	return c
}

// shrink cuts contradictory units down to a minimal set. It keeps the unit that
// ends the shortest contradictory run, and looks for the others before it. The
// units kept and those still in question are always proved to contradict.
func (f *finder) shrink(rest []unit) []unit {
	var kept []unit
	for n := f.shortestRun(kept, rest); n > 0; n = f.shortestRun(kept, rest) {
		if f.tired() {
			return append(kept, rest[:n]...)
		}
		kept, rest = append(kept, rest[n-1]), rest[:n-1]
		if len(kept) == 1 && !f.clash(kept, nil) {
			for i := range rest {
				if f.clash(kept, rest[i:i+1]) {
					return append(kept, rest[i])
				}
			}
		}
		sortByBearing(rest, kept)
	}
	return kept
}

// shortestRun returns how many of the first units of rest it takes to contradict
// kept. It tries short runs first, because they are quick to decide.
func (f *finder) shortestRun(kept, rest []unit) int {
	least, most := 0, 0
	for most < len(rest) && !f.clash(kept, rest[:most]) {
		least, most = most+1, min(2*most+1, len(rest))
	}
	return least + sort.Search(most-least, func(i int) bool { return f.clash(kept, rest[:least+i]) })
}

func (f *finder) clash(kept, more []unit) bool {
	f.scratch = f.scratch[:0]
	for _, units := range [][]unit{kept, more} {
		for _, u := range units {
			f.scratch = append(f.scratch, u.entries...)
		}
	}
	return f.decide(f.view.With(f.scratch)) == contradicts
}

// sortByBearing puts first the units that say most about the cards of those kept.
func sortByBearing(units, kept []unit) {
	var cards clue.CardSet
	for _, u := range kept {
		cards |= u.entries[0].Cards
	}
	slices.SortStableFunc(units, func(a, b unit) int { return cmp.Compare(b.bearing(cards), a.bearing(cards)) })
}

// bearing roughly counts the cells that a unit settles among some cards.
func (u unit) bearing(cards clue.CardSet) (cells int) {
	for _, e := range u.entries {
		shared := (e.Cards & cards).Len()
		switch e.Kind {
		case clue.Hand:
			cells += cards.Len() + shared*clue.MaxSeats
		case clue.Has, clue.Shown:
			cells += shared * clue.MaxSeats
		default:
			cells += shared * (1 + e.Passes.Len())
		}
	}
	return cells
}
