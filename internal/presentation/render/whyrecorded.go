package render

import (
	"fmt"
	"slices"

	"cluebot/clue"
	"cluebot/internal/reasoning/explain"
)

// A recordedRun is like steps that one sentence can tell.
type recordedRun struct {
	rule    explain.Rule
	has     bool
	holders clue.HolderSet
	cards   clue.CardSet
	entries []clue.EntryID
}

// whyRecorded tells the steps that are read straight from the log or the setup.
func whyRecorded(s *clue.Setup, steps []explain.Step) []string {
	var runs []recordedRun
	for _, step := range steps {
		if step.Rule > explain.Passed {
			continue
		}
		run := recordedRun{step.Rule, step.Fact.Has, step.Fact.Holder.Set(), step.Fact.Card.Set(), step.Entries}
		if run.rule == explain.FaceUp {
			run.has, run.holders = s.FaceUp.Has(step.Fact.Card), clue.FaceUp.Set()
		}
		runs = append(runs, run)
	}
	runs = mergeRuns(runs, func(a, b recordedRun) bool { return a.holders == b.holders })
	runs = mergeRuns(runs, func(a, b recordedRun) bool { return a.rule == explain.Passed && a.cards == b.cards })
	slices.SortStableFunc(runs, func(a, b recordedRun) int { return int(a.rule - b.rule) })
	lines := make([]string, len(runs))
	for i, run := range runs {
		lines[i] = "• " + run.tell(s)
	}
	return lines
}

func mergeRuns(runs []recordedRun, alike func(a, b recordedRun) bool) []recordedRun {
	var merged []recordedRun
	for _, b := range runs {
		i := slices.IndexFunc(merged, func(a recordedRun) bool { return a.rule == b.rule && a.has == b.has && alike(a, b) })
		if i < 0 {
			merged = append(merged, b)
			continue
		}
		a := &merged[i]
		a.holders, a.cards, a.entries = a.holders|b.holders, a.cards|b.cards, slices.Concat(a.entries, b.entries)
	}
	return merged
}

func (r recordedRun) tell(s *clue.Setup) string {
	h, cards, cited := r.holders.First(), whyCards(s, r.cards, "and"), Entries(explain.Sorted(r.entries))
	switch r.rule {
	case explain.Passed:
		return fmt.Sprintf("%s passed on %s in %s.", Holders(s, r.holders), cards, cited)
	case explain.Seen:
		return fmt.Sprintf("%s showed %s (%s).", subject(s, h), cards, cited)
	case explain.WholeHand:
		return fmt.Sprintf("All that %s holds is listed in %s, with no %s.", Holder(s, h), cited, whyCards(s, r.cards, "or"))
	case explain.FaceUp:
		switch {
		case !r.has:
			return cards + " is not among the face-up cards."
		case r.cards.Len() > 1:
			return cards + " lie face up."
		}
		return cards + " lies face up."
	default:
		return fmt.Sprintf("%s (%s).", whyFact(s, subject, explain.Fact{Holder: h, Has: r.has}, r.cards), cited)
	}
}
