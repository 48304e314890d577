package render

import (
	"slices"

	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/reasoning/explain"
)

// Why tells an explanation: the conclusion, and then what it rests on.
func (w Words) Why(v clue.View, e explain.Explanation) []ui.Section {
	if !e.Certain() {
		return w.whyOdds(v, e)
	}
	last := e.Steps[len(e.Steps)-1]
	s, fact := &v.Setup, last.Fact
	conclusion := w.Say("**{fact}.**", w.whyFact(s, w.Subject(s, fact.Holder), fact.Holder, fact.Has, fact.Card.Set()))
	if e.Searched() {
		return w.whySearched(v, e, conclusion)
	}
	if last.Rule == explain.Stated {
		return []ui.Section{
			ui.Say(conclusion, w.Say("It is recorded in {n|entry|entries} {numbers}.",
				len(last.Entries), w.entryNumbers(last.Entries))),
		}
	}
	return []ui.Section{
		ui.Say(conclusion), ui.Say(w.whyRecorded(&v.Setup, e.Steps)...), ui.Say(w.whyInferred(v, e.Steps)...),
	}
}

// whyFact states a fact of several cards at once, as a clause that stands by itself.
func (w Words) whyFact(s *clue.Setup, who string, h clue.Holder, has bool, cards clue.CardSet) string {
	if has {
		return w.has(who, h, allCards(s, cards))
	}
	return w.lacks(who, h, Cards(s, cards))
}

func (w Words) whySearched(v clue.View, e explain.Explanation, conclusion string) []ui.Section {
	ids := e.Entries()
	if len(ids) == 0 {
		return []ui.Section{ui.Say(conclusion, w.Say("No other deal fits the hand sizes."))}
	}
	reason := w.Say("I found no short argument, but no other deal fits the hand sizes and {n|entry|entries} {numbers}.",
		len(ids), w.entryNumbers(ids))
	if !e.Unpruned && len(ids) > 1 {
		reason = sentences(reason, w.Say("Each of them is needed."))
	}
	var cited []string
	for _, entry := range v.Entries {
		if slices.Contains(ids, entry.ID) {
			cited = append(cited, w.Entry(&v.Setup, entry))
		}
	}
	return []ui.Section{ui.Say(conclusion, reason), ui.Say(cited...)}
}

func (w Words) whyOdds(v clue.View, e explain.Explanation) []ui.Section {
	s := &v.Setup
	lead := i18n.Sentence("**{who} may have {card}: {chance}.**")
	if e.Holder == clue.Envelope {
		lead = "**{envelope} may have {card}: {chance}.**"
	}
	head := ui.Say(w.Say(lead, w.Subject(s, e.Holder), Cards(s, e.Card.Set()), w.Percent(e.Odds)))
	if e.Sampled {
		head.Lines = append(head.Lines,
			w.Say("The odds are estimated from a sample of deals, {margin}.", w.Points(e.Margin)))
	}
	if e.Unsettled {
		head.Lines = append(head.Lines, w.Say("I found no deal that puts it there, but could not rule one out."))
	}
	moved := ui.Section{Heading: w.Say("What moved the odds most")}
	for _, influence := range e.Influences {
		for _, entry := range v.Entries {
			if entry.ID == influence.Entry {
				moved.Lines = append(moved.Lines, w.Entry(s, entry))
			}
		}
		moved.Lines = append(moved.Lines, w.whyWithout(influence))
	}
	switch {
	case e.Partial && len(e.Influences) == 0:
		return []ui.Section{
			head, ui.Say(w.Say("I compared only the entries closest to this card and holder, " +
				"and none clearly moves the odds by itself.")),
		}
	case e.Partial:
		return []ui.Section{head, moved, ui.Say(w.Say("I compared only the entries closest to this card and holder."))}
	case len(e.Influences) == 0:
		return []ui.Section{head, ui.Say(w.Say("No single entry moves these odds much."))}
	}
	return []ui.Section{head, moved}
}

func (w Words) whyWithout(i explain.Influence) string {
	if i.Sampled {
		return w.Say("→ Without it: {chance} (estimated).", w.Percent(i.Without))
	}
	return w.Say("→ Without it: {chance}.", w.Percent(i.Without))
}
