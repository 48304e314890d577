package odds

import (
	"context"
	"math"
	"slices"

	"cluebot/clue"
	"cluebot/solver"
)

// A Supposition is that a holder has a card, or lacks it.
type Supposition struct {
	Holder clue.Holder
	Card   clue.Card
	Has    bool
}

// Event states the supposition as if it were a note.
func (s Supposition) Event() clue.Event {
	e := clue.Event{Kind: clue.Lacks, Holder: s.Holder, Cards: s.Card.Set()}
	if s.Has {
		e.Kind = clue.Has
	}
	return e
}

// A Standing is how a supposition sits with the view, and with those taken up before it.
type Standing uint8

// The standings. Only an Open supposition is taken up.
const (
	Open Standing = iota
	// Known and Impossible are proved by the view alone.
	Known
	Impossible
	// Implied and Excluded are proved with the help of earlier suppositions.
	Implied
	Excluded
)

// A Weighed supposition has its standing.
type Weighed struct {
	Supposition
	Standing Standing
}

// A WhatIf is what would follow from some suppositions.
type WhatIf struct {
	Weighed []Weighed
	// Before is the view's own table, and After the one in which the open suppositions hold.
	Before, After *solver.Table
	// Chance is the plain odds that they all hold. It is 1 only if there are none, and never 0.
	Chance float64
	// Estimated is true when Chance rests on a sample.
	Estimated bool
}

// Taken returns the open suppositions.
func (w WhatIf) Taken() (taken []Supposition) {
	for _, s := range w.Weighed {
		if s.Standing == Open {
			taken = append(taken, s.Supposition)
		}
	}
	return taken
}

// Suppose takes up suppositions in order, and passes over those that are
// settled either way. A view that no deal fits gives [solver.ErrContradiction].
func (s *Service) Suppose(ctx context.Context, v clue.View, suppositions []Supposition) (WhatIf, error) {
	plain, err := s.Odds(ctx, Query{View: v})
	if err != nil {
		return WhatIf{}, err
	}
	if !plain.Consistent {
		return WhatIf{}, solver.ErrContradiction
	}
	w := WhatIf{Before: plain.Table, After: plain.Table, Chance: 1}
	var assumed []clue.Event
	for _, next := range suppositions {
		standing := next.standing(w.Before, Known, Impossible)
		if standing == Open {
			standing = next.standing(w.After, Implied, Excluded)
		}
		if standing == Open {
			with := append(slices.Clip(assumed), next.Event())
			report, err := s.Odds(ctx, Query{View: v, Assume: with})
			switch {
			case err != nil:
				return WhatIf{}, err
			case report.Consistent:
				w.narrow(next, report.Table)
				assumed = with
			case len(assumed) == 0: // the table had left this cell unsettled
				standing = Impossible
			default:
				standing = Excluded
			}
		}
		w.Weighed = append(w.Weighed, Weighed{next, standing})
	}
	return w, nil
}

// standing is one of the two given if the table proves the supposition true or false.
func (s Supposition) standing(t *solver.Table, ifTrue, ifFalse Standing) Standing {
	places := t.Possible[s.Card]
	switch {
	case places.Has(s.Holder) && places.Len() > 1:
		return Open
	case places.Has(s.Holder) == s.Has:
		return ifTrue
	}
	return ifFalse
}

// narrow applies the chain rule, which needs no count of deals and so works on samples too.
func (w *WhatIf) narrow(s Supposition, after *solver.Table) {
	given := w.After.Odds[s.Card][s.Holder]
	if !s.Has {
		given = 1 - given
	}
	w.Chance = min(max(w.Chance*given, math.SmallestNonzeroFloat64), math.Nextafter(1, 0))
	w.Estimated = w.Estimated || w.After.Sampled
	w.After = after
}
