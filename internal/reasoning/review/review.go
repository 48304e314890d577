// Package review looks back over a finished game, through the views that were made public.
package review

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sort"

	"cluebot/clue"
	"cluebot/internal/reasoning/analysis"
)

// A Review is what can be said of a game afterwards.
type Review struct {
	// Knew has an item for each seat that published, and under [clue.Nobody] one for an onlooker.
	Knew map[clue.Holder]Knowing
	// Best is the most informative suggestions, best first.
	Best []Lesson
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
	// slowLessons bounds the suggestions weighed on a deck that is slow to count.
	slowLessons = 40
	leastBits   = 0.01
)

// Of reviews a game from its public view and the views that players published.
func Of(ctx context.Context, odds *analysis.Service, public clue.View, published []clue.View) (Review, error) {
	r := Review{Knew: map[clue.Holder]Knowing{}}
	replays := map[clue.Holder][]clue.Moment{}
	for _, v := range append([]clue.View{public}, published...) {
		replays[v.Viewer] = beforeTheReveal(v).Moments()
		r.Knew[v.Viewer] = firstKnown(ctx, odds, replays[v.Viewer])
	}
	turns := slices.DeleteFunc(slices.Clone(public.Entries), func(e clue.Entry) bool { return e.Kind != clue.Suggestion })
	if !analysis.IsQuick(public) {
		turns = turns[:min(slowLessons, len(turns))]
	}
	for _, turn := range turns {
		learner := turn.Holder
		if replays[learner] == nil {
			learner = clue.Nobody
		}
		if bits := learned(ctx, odds, replays[learner], turn.ID); bits >= leastBits {
			r.Best = append(r.Best, Lesson{turn, learner, bits})
		}
	}
	slices.SortStableFunc(r.Best, func(a, b Lesson) int { return cmp.Compare(b.Bits, a.Bits) })
	r.Best = r.Best[:min(lessonsKept, len(r.Best))]
	return r, ctx.Err()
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

// firstKnown can bisect, since later entries only ever take deals away.
func firstKnown(ctx context.Context, odds *analysis.Service, moments []clue.Moment) Knowing {
	var verdict Knowing
	sort.Search(len(moments), func(i int) bool {
		v := moments[i].View
		table, _ := odds.Glance(ctx, v)
		switch {
		case table == nil:
			return false
		case !table.Consistent:
			verdict = Knowing{Contradicted: true}
		case table.Held(clue.Envelope).Len() == len(v.Deck.Groups()):
			verdict = Knowing{Solved: true, After: moments[i].After}
		default:
			return false
		}
		return true
	})
	return verdict
}

func learned(ctx context.Context, odds *analysis.Service, moments []clue.Moment, turn clue.EntryID) float64 {
	i := slices.IndexFunc(moments, func(m clue.Moment) bool { return m.After == turn })
	if i < 1 {
		return 0
	}
	// A note made after the turn is not the turn's doing.
	after := moments[i].View
	own := slices.DeleteFunc(slices.Clone(after.Entries), func(e clue.Entry) bool { return e.After == turn && e.Kind != clue.Shown && e.Kind != clue.Hand })
	was, known := doubt(ctx, odds, moments[i-1].View)
	is, still := doubt(ctx, odds, after.With(own))
	if !known || !still {
		return 0
	}
	return was - is
}

func doubt(ctx context.Context, odds *analysis.Service, v clue.View) (bits float64, ok bool) {
	table, ok := odds.Glance(ctx, v)
	if !ok {
		return 0, false
	}
	for card := range table.May(clue.Envelope).All() {
		p := table.Odds[card][clue.Envelope]
		bits -= p * math.Log2(p)
	}
	return bits, true
}
