package render

import (
	"slices"

	"cluebot/clue"
	"cluebot/reasoning/explain"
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
func (w Words) whyRecorded(s *clue.Setup, steps []explain.Step) []string {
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
		lines[i] = "• " + w.whyRun(s, run)
	}
	return lines
}

func mergeRuns(runs []recordedRun, alike func(a, b recordedRun) bool) []recordedRun {
	var merged []recordedRun
	for _, b := range runs {
		i := slices.IndexFunc(merged, func(a recordedRun) bool {
			return a.rule == b.rule && a.has == b.has && alike(a, b)
		})
		if i < 0 {
			merged = append(merged, b)
			continue
		}
		a := &merged[i]
		a.holders, a.cards, a.entries = a.holders|b.holders, a.cards|b.cards, slices.Concat(a.entries, b.entries)
	}
	return merged
}

func (w Words) whyRun(s *clue.Setup, r recordedRun) string {
	h, cards, ids := r.holders.First(), allCards(s, r.cards), explain.Sorted(r.entries)
	switch r.rule {
	case explain.Passed:
		return w.Say("{players} {count|passed|passed} on {cards} in {n|entry|entries} {numbers}.",
			w.Holders(s, r.holders), r.holders.Len(), cards, len(ids), w.entryNumbers(ids))
	case explain.Seen:
		return w.Say("{who} showed {cards} ({entries}).", w.Subject(s, h), cards, w.Entries(ids))
	case explain.WholeHand:
		return w.Say("All that {who} holds is listed in {n|entry|entries} {numbers}, with no {cards}.",
			w.Holder(s, h), len(ids), w.entryNumbers(ids), noCard(s, r.cards))
	case explain.FaceUp:
		if !r.has {
			return w.Say("{cards} {n|is|is} not among the face-up cards.", cards, r.cards.Len())
		}
		return w.Say("{cards} {n|lies|lie} face up.", cards, r.cards.Len())
	default:
		return w.Say("{fact} ({entries}).", w.whyFact(s, w.Subject(s, h), h, r.has, r.cards), w.Entries(ids))
	}
}
