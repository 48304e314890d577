package render

import (
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/reasoning/odds"
	"cluebot/solver"
)

var standings = map[odds.Standing]i18n.Sentence{
	odds.Known:      "{fact} **You know that already.**",
	odds.Impossible: "~~{fact}~~ **That cannot be.**",
	odds.Implied:    "{fact} **That follows from the above.**",
	odds.Excluded:   "~~{fact}~~ **That cannot be, given the above.**",
}

// Supposed lists suppositions, and says which of them are settled.
func (w Words) Supposed(v clue.View, weighed []odds.Weighed) ui.Section {
	section := ui.Section{Heading: w.Say("Only supposed, not recorded")}
	for _, s := range weighed {
		line := w.Event(&v.Setup, s.Event())
		if s.Standing != odds.Open {
			line = w.Say(standings[s.Standing], line)
		}
		section.Lines = append(section.Lines, line)
	}
	return section
}

// WhatIf tells what would follow from some suppositions and, if withOdds is set, how likely they are.
func (w Words) WhatIf(v clue.View, outcome odds.WhatIf, withOdds bool) []ui.Section {
	supposed, taken := w.Supposed(v, outcome.Weighed), outcome.Taken()
	if len(taken) == 0 {
		return []ui.Section{supposed}
	}
	var chance ui.Section
	if withOdds {
		chance = ui.Say(w.supposedChance(outcome))
	}
	news := w.news(v, w.Say("It would follow that"), granting(*outcome.Before, taken), outcome.After)
	envelope := w.Envelope(v, outcome.After, withOdds)
	envelope.Heading = w.Say("The envelope, if so")
	if withOdds && outcome.After.Sampled {
		envelope.Heading = w.Say("The envelope, if so (estimated)")
	}
	return []ui.Section{supposed, chance, news, envelope}
}

func (w Words) supposedChance(outcome odds.WhatIf) string {
	chance, taken := w.Percent(outcome.Chance), outcome.Taken()
	switch {
	case len(taken) < len(outcome.Weighed) && outcome.Estimated:
		return w.Say("The rest is **{chance}** likely, by an estimate.", chance)
	case len(taken) < len(outcome.Weighed):
		return w.Say("The rest is **{chance}** likely.", chance)
	case outcome.Estimated:
		return w.Say("{n|That is|Together they are} **{chance}** likely, by an estimate.", len(taken), chance)
	}
	return w.Say("{n|That is|Together they are} **{chance}** likely.", len(taken), chance)
}

// granting marks the suppositions in a table, so that they are not told as their own consequences.
func granting(t solver.Table, taken []odds.Supposition) *solver.Table {
	for _, s := range taken {
		if others := t.Possible[s.Card] &^ s.Holder.Set(); s.Has {
			t.Possible[s.Card] = s.Holder.Set()
		} else if others.Len() > 1 { // a card left with one place is news
			t.Possible[s.Card] = others
		}
	}
	return &t
}
