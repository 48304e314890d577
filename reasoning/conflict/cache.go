package conflict

import (
	"context"
	"slices"

	"cluebot/clue"
	"cluebot/reasoning/odds"
)

// A Diagnosis is a conflict and its corrections. It may be shared, so nobody may change it.
type Diagnosis struct {
	Conflict
	Corrections []Correction
}

// Diagnose is [Find] and then [Corrections], once for all the messages that show one view.
// A viewer with no private entry in force knows what an onlooker does, and shares the board's.
func Diagnose(ctx context.Context, chances *odds.Service, v clue.View) (Diagnosis, error) {
	isPrivate := func(e clue.Entry) bool { return e.ID.IsPrivate() }
	if !slices.ContainsFunc(v.Entries, isPrivate) {
		v.Viewer, v.History = clue.Nobody, slices.DeleteFunc(slices.Clone(v.History), isPrivate)
	}
	return odds.Remember(ctx, chances, v, func() (d Diagnosis, err error) {
		d.Conflict, err = Find(ctx, chances, v)
		if err == nil && len(d.Entries) > 0 {
			d.Corrections, err = Corrections(ctx, chances, v, d.Conflict)
		}
		return d, err
	})
}
