package render

import (
	"fmt"

	"cluebot/clue"
	"cluebot/internal/reasoning/advisor"
)

// Hint says what to suggest and why, best first, and whether to accuse.
func Hint(v clue.View, a advisor.Advice) []Section {
	accusation := Say(hintVerdict(v, a.Accusation))
	if a.Accusation.Accuse || a.Accusation.Certain || len(a.Suggestions) == 0 {
		return []Section{accusation}
	}
	others := Section{Heading: "The best for each other room"}
	if a.Room != 0 {
		others.Heading = "Next best"
	}
	for _, s := range a.Suggestions[1:] {
		others.Lines = append(others.Lines, hintLine(v, s))
	}
	best := Section{Heading: "Suggest", Lines: []string{hintLine(v, a.Suggestions[0])}}
	return []Section{best, accusation, others}
}

func hintLine(v clue.View, s advisor.Suggestion) string {
	const worthSaying, quiet = 0.2, 0.25
	why := "clears about " + Percent(s.Narrows) + " of the doubt"
	switch {
	case s.Narrows < 0.01:
		why = "tells you little"
	case s.Settles > 0.95:
		why = "should all but settle the case"
	case s.Settles >= worthSaying:
		why = "about " + Percent(s.Settles) + " likely to all but settle the case"
	}
	if hand, _ := v.Hand(); s.Cards&hand != 0 {
		why += ", with your own " + List(v.Deck.Names(s.Cards&hand), "and") + " as cover"
	} else if s.Leak < quiet*s.Bits {
		why += ", and gives little away"
	}
	return fmt.Sprintf("**%s**: %s.", Cards(&v.Setup, s.Cards), Escape(why))
}

func hintVerdict(v clue.View, verdict advisor.Verdict) string {
	cards := Cards(&v.Setup, verdict.Cards)
	switch {
	case verdict.Certain && verdict.Accuse:
		return fmt.Sprintf("**Accuse %s** on your turn. It is certain.", cards)
	case verdict.Certain:
		return fmt.Sprintf("The envelope holds **%s**.", cards)
	case v.Eliminated().Has(v.Viewer):
		return "You accused wrongly, so you cannot accuse again."
	case verdict.Accuse:
		return fmt.Sprintf("**Gamble now: accuse %s.** Its chance is %s on the cards alone, and %s if the others seldom name "+
			"cards they hold or have seen. The risk that someone wins before your next turn is roughly %s. If you are wrong, you are out.",
			cards, Percent(verdict.Chance), Percent(verdict.Hunch), Percent(verdict.Danger))
	case verdict.Cards == 0:
		return "Do not accuse yet."
	}
	return fmt.Sprintf("Do not accuse yet: the best guess is %s (%s). Ask again once the answer to your suggestion is in your notebook.",
		cards, Percent(verdict.Chance))
}

// ShowAdvice says which card to show in answer to a turn, and why.
func ShowAdvice(v clue.View, turn clue.Entry, c advisor.Choice) string {
	asker := Holder(&v.Setup, turn.Holder)
	why := "it should help them least"
	switch c.Reason {
	case advisor.OnlyMatch:
		why = "it is your only match"
	case advisor.AlreadySeen:
		why = "they have seen it before"
	case advisor.SeenByOthers:
		why = "you have already shown it to someone else"
	case advisor.LeastTelling:
	}
	return fmt.Sprintf("Show %s **%s**: %s.", asker, Cards(&v.Setup, c.Card.Set()), why)
}
