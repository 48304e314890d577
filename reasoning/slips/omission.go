package slips

import (
	"cmp"
	"context"
	"slices"
	"sort"

	"cluebot/clue"
	"cluebot/reasoning/conflict"
	"cluebot/reasoning/odds"
)

const (
	// mostSlips is the size of the largest omission that is looked for.
	mostSlips = 3
	// The conflicts that one search may trace, on a quick deck and on another.
	quickTraces = 24
	slowTraces  = 5
)

// An omission is some entries to do without.
type omission []clue.Entry

func (o omission) from(v clue.View) clue.View {
	for _, e := range o {
		v = v.Without(e.ID)
	}
	return v
}

// only returns the entry of an omission that has just one, or else 0.
func (o omission) only() clue.EntryID {
	if len(o) != 1 {
		return 0
	}
	return o[0].ID
}

func (o omission) with(e clue.Entry) omission {
	more := append(slices.Clone(o), e)
	slices.SortFunc(more, func(a, b clue.Entry) int { return cmp.Compare(a.ID, b.ID) })
	return more
}

// everyEntry returns the empty omission, and then one for each entry that says something of the cards, newest first.
func everyEntry(v clue.View) []omission {
	omissions := []omission{nil}
	for _, e := range slices.Backward(v.Entries) {
		isPartOfTurn := e.Kind == clue.Shown && e.After == e.ID
		if e.Cards != 0 && !isPartOfTurn {
			omissions = append(omissions, omission{e})
		}
	}
	return omissions
}

// fewestOmissions returns the smallest omissions that end a view's conflicts, or none if it finds none.
// Each must take an entry out of any conflict that is left, so only those entries are tried.
func fewestOmissions(ctx context.Context, chances *odds.Service, v clue.View) ([]omission, error) {
	traces := slowTraces
	if odds.IsQuick(v) {
		traces = quickTraces
	}
	tooSmall := []omission{nil}
	for range mostSlips {
		var larger []omission
		tooSmall = tooSmall[:min(len(tooSmall), traces)]
		traces -= len(tooSmall)
		for _, o := range tooSmall {
			rest := o.from(v)
			found, err := conflict.Find(ctx, chances, rest)
			if err != nil {
				return nil, err
			}
			for _, e := range found.Suspects(rest) {
				more := o.with(e)
				if !slices.ContainsFunc(larger, func(other omission) bool { return slices.Equal(other, more) }) {
					larger = append(larger, more)
				}
			}
		}
		enough := slices.DeleteFunc(slices.Clone(larger), func(o omission) bool {
			return chances.Contradicts(ctx, o.from(v))
		})
		if len(enough) > 0 {
			return enough, ctx.Err()
		}
		tooSmall = larger
	}
	return nil, ctx.Err()
}

// firstConflict returns the position of the entry with which a view stopped fitting.
func firstConflict(ctx context.Context, chances *odds.Service, v clue.View) int {
	return sort.Search(len(v.Entries)-1, func(i int) bool { return chances.Contradicts(ctx, v.With(v.Entries[:i+1])) })
}
