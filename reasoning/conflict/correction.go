package conflict

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"cluebot/clue"
	"cluebot/reasoning/odds"
	"cluebot/solver"
)

// A Correction changes one entry.
type Correction struct {
	Entry clue.EntryID
	// Void takes the entry out of force. Otherwise Event replaces the entry's.
	Void  bool
	Event clue.Event
	// Shown is the cards shown in this turn that carry over, as they should read
	// afterwards. The others are set aside. In a game file a shown card shares
	// its turn's ID, so correcting it changes only this.
	Shown []clue.Entry
	// Likelihood is the chance that this is the right one of the corrections listed.
	Likelihood float64
}

// Apply returns the view with its entries in force corrected. Its history stays as it was.
func (c Correction) Apply(v clue.View) clue.View {
	entries := make([]clue.Entry, 0, len(v.Entries))
	for _, e := range v.Entries {
		switch {
		case shownIn(e, c.Entry):
		case e.ID != c.Entry:
			entries = append(entries, e)
		case !c.Void:
			e.Event = c.Event
			entries = append(append(entries, e), c.Shown...)
		}
	}
	return v.With(entries)
}

func shownIn(e clue.Entry, turn clue.EntryID) bool { return e.Kind == clue.Shown && e.After == turn }

// Corrections returns every single correction that makes the whole view fit,
// likeliest first. It leaves out any that its budget cannot prove to fit.
func Corrections(ctx context.Context, chances *odds.Service, v clue.View, c Conflict) ([]Correction, error) {
	var list []Correction
	err := chances.Exactly(ctx, func(exact odds.Exact) (err error) {
		list, err = fitting(exact, v, c)
		if err != nil {
			return err
		}
		return rank(exact, v, list)
	})
	if err != nil {
		return nil, err
	}
	return list, nil
}

// fitting lists the corrections that fit, each with the chance of its slip.
func fitting(exact odds.Exact, v clue.View, c Conflict) ([]Correction, error) {
	var list []Correction
	j, slips := judge{exact: exact}, SlipsIn(v)
	for _, e := range c.Suspects(v) {
		// No change to an entry can help if doing without it does not.
		if j.decide(v.Without(e.ID)) != fits {
			continue
		}
		for _, candidate := range slips.Of(e) {
			if candidate.Void || j.searches < maxSearches && j.decide(candidate.Apply(v)) == fits {
				list = append(list, candidate)
			}
		}
	}
	return list, j.err
}

// Suspects returns the entries whose correction touches the conflict, newest
// first: its own, and the turns of its shown cards.
func (c Conflict) Suspects(v clue.View) []clue.Entry {
	touches := map[clue.EntryID]bool{}
	for _, e := range v.Entries {
		if slices.Contains(c.Entries, e.ID) {
			touches[e.ID] = true
			if e.Kind == clue.Shown {
				touches[e.After] = true
			}
		}
	}
	var entries []clue.Entry
	for _, e := range slices.Backward(v.Entries) {
		if touches[e.ID] && !shownIn(e, e.ID) {
			entries = append(entries, e)
		}
	}
	return entries
}

// rank weighs each slip by the deals that fit its correction, where they can be counted, and sorts.
func rank(exact odds.Exact, v clue.View, list []Correction) error {
	deals, err := countAll(exact, v, list)
	if err != nil && !errors.Is(err, solver.ErrTooLarge) {
		return err
	}
	for i, n := range deals {
		list[i].Likelihood *= n
	}
	trustEyes(v, list)
	total := 0.0
	for _, c := range list {
		total += c.Likelihood
	}
	for i := range list {
		list[i].Likelihood /= total
	}
	slices.SortStableFunc(list, func(a, b Correction) int { return cmp.Compare(b.Likelihood, a.Likelihood) })
	return nil
}
