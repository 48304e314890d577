package render

import (
	"cluebot/clue"
	"cluebot/internal/presentation/text"
	"cluebot/internal/reasoning/advisor"
)

// Hint says what to suggest and why, best first, and whether to accuse.
func (w Words) Hint(v clue.View, a advisor.Advice) []Section {
	accusation := Say(w.hintVerdict(v, a.Accusation))
	if a.Accusation.Accuse || a.Accusation.Certain || len(a.Suggestions) == 0 {
		return []Section{accusation}
	}
	others := Section{Heading: w.Say("The best for each other room")}
	if a.Room != 0 {
		others.Heading = w.Say("Next best")
	}
	for _, s := range a.Suggestions[1:] {
		others.Lines = append(others.Lines, w.hintLine(v, s))
	}
	best := Section{Heading: w.Say("Suggest"), Lines: []string{w.hintLine(v, a.Suggestions[0])}}
	return []Section{best, accusation, others}
}

func (w Words) hintLine(v clue.View, s advisor.Suggestion) string {
	const worthSaying, quiet = 0.2, 0.25
	var line struct{ plain, covered, quiet text.Sentence }
	args := []any{Cards(&v.Setup, s.Cards)}
	switch {
	case s.Narrows < 0.01:
		line.plain = "**{cards}**: tells you little."
		line.covered = "**{cards}**: tells you little, with your own {own} as cover."
		line.quiet = "**{cards}**: tells you little, and gives little away."
	case s.Settles > 0.95:
		line.plain = "**{cards}**: should all but settle the case."
		line.covered = "**{cards}**: should all but settle the case, with your own {own} as cover."
		line.quiet = "**{cards}**: should all but settle the case, and gives little away."
	case s.Settles >= worthSaying:
		line.plain = "**{cards}**: about {chance} likely to all but settle the case."
		line.covered = "**{cards}**: about {chance} likely to all but settle the case, with your own {own} as cover."
		line.quiet = "**{cards}**: about {chance} likely to all but settle the case, and gives little away."
		args = append(args, w.Percent(s.Settles))
	default:
		line.plain = "**{cards}**: clears about {share} of the doubt."
		line.covered = "**{cards}**: clears about {share} of the doubt, with your own {own} as cover."
		line.quiet = "**{cards}**: clears about {share} of the doubt, and gives little away."
		args = append(args, w.Percent(s.Narrows))
	}
	if hand, _ := v.Hand(); s.Cards&hand != 0 {
		return w.Say(line.covered, append(args, w.allCards(&v.Setup, s.Cards&hand))...)
	} else if s.Leak < quiet*s.Bits {
		return w.Say(line.quiet, args...)
	}
	return w.Say(line.plain, args...)
}

func (w Words) hintVerdict(v clue.View, verdict advisor.Verdict) string {
	cards := Cards(&v.Setup, verdict.Cards)
	switch {
	case verdict.Certain && verdict.Accuse:
		return w.Say("**Accuse {cards}** on your turn. It is certain.", cards)
	case verdict.Certain:
		return w.Say("The envelope holds **{cards}**.", cards)
	case v.Eliminated().Has(v.Viewer):
		return w.Say("You accused wrongly, so you cannot accuse again.")
	case verdict.Accuse:
		return w.Say("**Gamble now: accuse {cards}.** Its chance is {chance} on the cards alone, and {hunch} if the others seldom name "+
			"cards they hold or have seen. The risk that someone wins before your next turn is roughly {danger}. If you are wrong, you are out.",
			cards, w.Percent(verdict.Chance), w.Percent(verdict.Hunch), w.Percent(verdict.Danger))
	case verdict.Cards == 0:
		return w.Say("Do not accuse yet.")
	}
	return w.Say("Do not accuse yet: the best guess is {cards} ({chance}). Ask again once the answer to your suggestion is in your notebook.",
		cards, w.Percent(verdict.Chance))
}

// ShowAdvice says which card to show in answer to a turn, and why.
func (w Words) ShowAdvice(v clue.View, turn clue.Entry, c advisor.Choice) string {
	asker, card := w.Holder(&v.Setup, turn.Holder), Cards(&v.Setup, c.Card.Set())
	switch c.Reason {
	case advisor.OnlyMatch:
		return w.Say("Show {who} **{card}**: it is your only match.", asker, card)
	case advisor.AlreadySeen:
		return w.Say("Show {who} **{card}**: they have seen it before.", asker, card)
	case advisor.SeenByOthers:
		return w.Say("Show {who} **{card}**: you have already shown it to someone else.", asker, card)
	case advisor.LeastTelling:
	}
	return w.Say("Show {who} **{card}**: it should help them least.", asker, card)
}
