package conflict

import (
	"errors"

	"cluebot/clue"
	"cluebot/internal/reasoning/analysis"
	"cluebot/solver"
)

// The budgets of one call. They count searches, not time, so that the answer
// is the same on every machine.
const (
	maxUndecided = 2
	maxSearches  = 5000
)

// A verdict says whether some deal fits a view.
type verdict int

const (
	undecided verdict = iota
	fits
	contradicts
)

// A judge searches for deals. After an error, or too many searches that ran
// out of steps, it leaves every view undecided.
type judge struct {
	exact               analysis.Exact
	err                 error
	searches, undecided int
	// deals are the latest ones found. Similar views often share one, which saves a search.
	deals [8]*clue.Deal
	found int
}

func (j *judge) tired() bool { return j.err != nil || j.undecided >= maxUndecided }

func (j *judge) decide(v clue.View) verdict {
	for _, deal := range j.deals {
		if deal != nil && allFit(v.Entries, deal) {
			return fits
		}
	}
	if j.tired() {
		return undecided
	}
	j.searches++
	deal, found, err := j.exact.Witness(v)
	switch {
	case errors.Is(err, solver.ErrUndecided):
		j.undecided++
		return undecided
	case err != nil:
		j.err = err
		return undecided
	case !found:
		return contradicts
	}
	j.deals[j.found%len(j.deals)] = &deal
	j.found++
	return fits
}

func allFit(entries []clue.Entry, deal *clue.Deal) bool {
	for i := range entries {
		if !entries[i].Fits(deal) {
			return false
		}
	}
	return true
}
