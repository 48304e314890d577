package render

import (
	"fmt"
	"slices"

	"cluebot/clue"
	"cluebot/internal/reasoning/explain"
)

// Why tells an explanation: the conclusion, and then what it rests on.
func Why(v clue.View, e explain.Explanation) []Section {
	if !e.Certain() {
		return whyOdds(v, e)
	}
	last := e.Steps[len(e.Steps)-1]
	conclusion := "**" + whyFact(&v.Setup, subject, last.Fact, last.Fact.Card.Set()) + ".**"
	if e.Searched() {
		return whySearched(v, e, conclusion)
	}
	if last.Rule == explain.Stated {
		return []Section{Say(conclusion, "It is recorded in "+Entries(last.Entries)+".")}
	}
	return []Section{Say(conclusion), Say(whyRecorded(&v.Setup, e.Steps)...), Say(whyInferred(v, e.Steps)...)}
}

// whyFact states a fact of several cards at once, naming its holder by name.
func whyFact(s *clue.Setup, name func(*clue.Setup, clue.Holder) string, f explain.Fact, cards clue.CardSet) string {
	if f.Has {
		return name(s, f.Holder) + " has " + whyCards(s, cards, "and")
	}
	return name(s, f.Holder) + " does not have " + whyCards(s, cards, "or")
}

func whyCards(s *clue.Setup, cards clue.CardSet, conjunction string) string {
	return Escape(List(s.Deck.Names(cards), conjunction))
}

func whySearched(v clue.View, e explain.Explanation, conclusion string) []Section {
	ids := e.Entries()
	if len(ids) == 0 {
		return []Section{Say(conclusion, "No other deal fits the hand sizes.")}
	}
	reason := "I found no short argument, but no other deal fits the hand sizes and " + Entries(ids) + "."
	if !e.Unpruned && len(ids) > 1 {
		reason += " Each of them is needed."
	}
	var cited []string
	for _, entry := range v.Entries {
		if slices.Contains(ids, entry.ID) {
			cited = append(cited, Entry(&v.Setup, entry))
		}
	}
	return []Section{Say(conclusion, reason), Say(cited...)}
}

func whyOdds(v clue.View, e explain.Explanation) []Section {
	s := &v.Setup
	head := Say(fmt.Sprintf("**%s may have %s: %s.**", subject(s, e.Holder), Cards(s, e.Card.Set()), Percent(e.Odds)))
	if e.Sampled {
		head.Lines = append(head.Lines, "The odds are estimated from a sample of deals, "+Points(e.Margin)+".")
	}
	if e.Unsettled {
		head.Lines = append(head.Lines, "I found no deal that puts it there, but could not rule one out.")
	}
	moved := Section{Heading: "What moved the odds most"}
	for _, influence := range e.Influences {
		for _, entry := range v.Entries {
			if entry.ID == influence.Entry {
				moved.Lines = append(moved.Lines, Entry(s, entry))
			}
		}
		moved.Lines = append(moved.Lines, whyWithout(influence))
	}
	switch {
	case e.Partial && len(e.Influences) == 0:
		return []Section{head, Say("I compared only the entries closest to this card and holder, and none clearly moves the odds by itself.")}
	case e.Partial:
		return []Section{head, moved, Say("I compared only the entries closest to this card and holder.")}
	case len(e.Influences) == 0:
		return []Section{head, Say("No single entry moves these odds much.")}
	}
	return []Section{head, moved}
}

func whyWithout(i explain.Influence) string {
	if i.Sampled {
		return "→ Without it: " + Percent(i.Without) + " (estimated)."
	}
	return "→ Without it: " + Percent(i.Without) + "."
}
