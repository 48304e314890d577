package conflict

import (
	"errors"

	"cluebot/clue"
	"cluebot/reasoning/odds"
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
	exact               odds.Exact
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

// habits say how reliably a viewer notes shown cards. For one who always does,
// a turn with no card noted hints that the viewer saw none.
type habits struct {
	viewer          clue.Holder
	received, given tally
}

type tally struct{ seen, unnoted int }

// missRate starts at a half, and follows the evidence.
func (t tally) missRate() float64 { return float64(t.unnoted+1) / float64(t.seen+2) }

func habitsOf(v clue.View) habits {
	h := habits{viewer: v.Viewer}
	noted := map[clue.EntryID]clue.HolderSet{}
	for _, e := range v.Entries {
		if e.Kind == clue.Shown {
			noted[e.After] |= e.Holder.Set()
		}
	}
	for _, e := range v.Entries {
		showers, t := h.seenIn(e.Event)
		t.seen += showers.Len()
		t.unnoted += (showers &^ noted[e.ID]).Len()
	}
	return h
}

// seenIn returns the seats whose card the viewer saw in a turn, and the tally that they belong to.
func (h *habits) seenIn(turn clue.Event) (clue.HolderSet, *tally) {
	if turn.Holder == h.viewer {
		return turn.Shows, &h.received
	}
	return turn.Shows & h.viewer.Set(), &h.given
}

// chanceUnnoted is the chance that the viewer left out the cards of a turn that are not among shown.
func (h *habits) chanceUnnoted(turn clue.Event, shown []clue.Entry) float64 {
	showers, t := h.seenIn(turn)
	for _, e := range shown {
		showers &^= e.Holder.Set()
	}
	chance := 1.0
	for range showers.Len() {
		chance *= t.missRate()
	}
	return chance
}
