// Package review looks back over a finished game, through the views that were made public.
package review

import (
	"cmp"
	"context"
	"slices"
	"sort"

	"cluebot/clue"
	"cluebot/reasoning/odds"
)

// A Review is what can be said of a game afterwards.
type Review struct {
	// Knew has an item for each seat that published, and under [clue.Nobody] one for an onlooker.
	Knew map[clue.Holder]Knowing
	// Best is the most informative suggestions, best first.
	Best []Lesson
	// Shortlisted is set when only the most promising suggestions were weighed.
	Shortlisted bool
	// MaybeSooner is set when a search gave up, so the envelope may have been provable before Knew says.
	MaybeSooner bool
}

// Knowing says when the envelope could first have been deduced.
type Knowing struct {
	Solved bool
	// After is the public entry that settled it, or 0 for the deal itself.
	After clue.EntryID
	// Contradicted is set when the log stopped fitting before it settled anything.
	Contradicted bool
}

// A Lesson is what a suggestion taught.
type Lesson struct {
	Turn clue.Entry
	// For is who learned it: the suggester, or [clue.Nobody] for an onlooker.
	For clue.Holder
	// Bits is the fall in the entropy of the envelope, summed over the categories.
	Bits float64
}

const (
	lessonsKept = 3
	leastBits   = 0.01
)

// Of reviews a game from its public view and the views that players published.
func Of(ctx context.Context, odds *odds.Service, public clue.View, published []clue.View) (Review, error) {
	r := Review{Knew: map[clue.Holder]Knowing{}}
	replays := map[clue.Holder][]clue.Moment{}
	for _, v := range append([]clue.View{public}, published...) {
		replays[v.Viewer] = beforeTheReveal(v).Moments()
		if err := r.addKnowing(ctx, odds, v.Viewer, replays[v.Viewer]); err != nil {
			return Review{}, err
		}
	}
	var turns []turn
	for _, e := range public.Entries {
		learner := e.Holder
		if replays[learner] == nil {
			learner = clue.Nobody
		}
		if t, ok := turnOf(e, learner, replays[learner]); ok {
			turns = append(turns, t)
		}
	}
	if most := weighed(public); len(turns) > most {
		turns, r.Shortlisted = shortlist(turns, most), true
	}
	for _, t := range turns {
		t.Bits = t.learned(ctx, odds)
		if t.Bits >= leastBits {
			r.Best = append(r.Best, t.Lesson)
		}
	}
	slices.SortStableFunc(r.Best, func(a, b Lesson) int { return cmp.Compare(b.Bits, a.Bits) })
	r.Best = r.Best[:min(lessonsKept, len(r.Best))]
	return r, ctx.Err()
}

// WhenSolved says when one view could first prove the envelope. It is not sure if a search gave up.
func WhenSolved(ctx context.Context, odds *odds.Service, v clue.View) (k Knowing, sure bool, err error) {
	r := Review{Knew: map[clue.Holder]Knowing{}}
	err = r.addKnowing(ctx, odds, v.Viewer, beforeTheReveal(v).Moments())
	return r.Knew[v.Viewer], !r.MaybeSooner, err
}

// beforeTheReveal stops where the viewer saw the envelope, and puts hands first,
// since players know them from the start however late they type them.
func beforeTheReveal(v clue.View) clue.View {
	var hands, rest []clue.Entry
	revealed := false
	for _, e := range v.Entries {
		revealed = revealed || e.Kind == clue.Accusation && (e.Correct || e.Holder == v.Viewer)
		if e.Kind == clue.Hand && e.ID.IsPrivate() && e.Holder == v.Viewer {
			hands = append(hands, e)
		} else if !revealed {
			rest = append(rest, e)
		}
	}
	return v.With(append(hands, rest...))
}

// addKnowing can bisect, since later entries only ever take deals away.
func (r *Review) addKnowing(
	ctx context.Context, chances *odds.Service, viewer clue.Holder, moments []clue.Moment,
) error {
	var verdict Knowing
	var failure error
	// previous is the case just before the moment that the bisection ends on.
	previous := odds.Unsolved
	sort.Search(len(moments), func(i int) bool {
		found, err := chances.CaseOf(ctx, moments[i].View)
		failure = cmp.Or(failure, err)
		if found == odds.Undecided || found == odds.Unsolved {
			previous = found
			return false
		}
		verdict = (Knowing{Contradicted: true})
		if found == odds.Solved {
			verdict = Knowing{Solved: true, After: moments[i].After}
		}
		return true
	})
	r.Knew[viewer], r.MaybeSooner = verdict, r.MaybeSooner || previous == odds.Undecided
	return failure
}
