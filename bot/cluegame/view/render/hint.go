package render

import (
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/reasoning/advisor"
)

// Hint gives the best suggestion and its reason, and says whether to accuse and what that would rest on.
func (w Words) Hint(v clue.View, a advisor.Advice, restsOn ...string) []ui.Section {
	verdict := sentences(w.hintVerdict(v, a.Accusation), w.threat(v, a.Accusation))
	accusation := ui.Say(append([]string{verdict}, restsOn...)...)
	if a.Accusation.Accuse || a.Accusation.Certain || len(a.Suggestions) == 0 {
		return []ui.Section{accusation}
	}
	best := a.Suggestions[0]
	if a.Accusation.Shaky {
		otherwise := w.Say("If you cannot check, suggest **{cards}**.", w.ByRole(&v.Setup, best.Cards))
		return []ui.Section{accusation, ui.Say(otherwise)}
	}
	return []ui.Section{ui.Say(w.hintLines(v, best)...), accusation}
}

func (w Words) threat(v clue.View, verdict advisor.Verdict) string {
	if verdict.Certain || verdict.Threat == v.Viewer || !v.Seats().Has(verdict.Threat) {
		return ""
	}
	return w.Say("{who} seems closest to solving it.", w.Holder(&v.Setup, verdict.Threat))
}

// hintLines are a suggestion, and then the reasons for it.
func (w Words) hintLines(v clue.View, s advisor.Suggestion) []string {
	const worthSaying, quiet = 0.2, 0.25
	var gain, cover string
	switch {
	case s.Narrows < 0.01:
		gain = w.Say("It tells you little.")
	case s.Settles > 0.95:
		gain = w.Say("It should all but settle the case.")
	case s.Settles >= worthSaying:
		gain = w.Say("It is about {chance} likely to all but settle the case.", w.Percent(s.Settles))
	default:
		gain = w.Say("It clears about {share} of the doubt.", w.Percent(s.Narrows))
	}
	hand, _ := v.Hand()
	if s.Cards&hand != 0 {
		cover = w.Say("From your own hand, as cover: {cards}.", Cards(&v.Setup, s.Cards&hand))
	} else if s.Leak < quiet*s.Bits {
		cover = w.Say("It gives little away.")
	}
	return []string{w.Say("Suggest **{cards}**.", w.ByRole(&v.Setup, s.Cards)), sentences(gain, cover)}
}

func (w Words) hintVerdict(v clue.View, verdict advisor.Verdict) string {
	cards := w.ByRole(&v.Setup, verdict.Cards)
	switch {
	case verdict.Certain && verdict.Accuse && verdict.Tolerant > 0:
		return w.Say("**Accuse {cards}** on your turn.", cards)
	case verdict.Certain && verdict.Accuse:
		return w.Say("**Accuse {cards}** on your turn. It is certain.", cards)
	case verdict.Certain:
		return w.Say("The envelope holds **{cards}**.", Cards(&v.Setup, verdict.Cards))
	case v.Eliminated().Has(v.Viewer):
		return w.Say("You are out, so you cannot accuse.")
	case verdict.Shaky && verdict.Accuse:
		return w.Say("**Accuse {cards}** on your turn. Allowing for slips, its chance is {chance}.",
			cards, w.Percent(verdict.Hunch))
	case verdict.Shaky:
		return w.Say("**Accuse {cards}**, once you have checked. Unchecked, its chance is {chance}.",
			cards, w.Percent(verdict.Tolerant))
	case verdict.Accuse:
		return w.Say("**Gamble now: accuse {cards}.** Going by how the others have played, its chance is {chance}. "+
			"If you are wrong, you are out. "+
			"If you wait, the risk that someone wins before your next turn is roughly {danger}.",
			cards, w.Percent(verdict.Hunch), w.Percent(verdict.Danger))
	case verdict.Cards == 0:
		return w.Say("Do not accuse yet.")
	}
	return w.Say("Do not accuse yet: the best guess is {cards} ({chance}).", cards, w.Percent(verdict.Chance))
}

// ShowAdvice says which card to show in answer to a turn, and why.
func (w Words) ShowAdvice(v clue.View, turn clue.Entry, c advisor.Choice) string {
	asker, card := w.Holder(&v.Setup, turn.Holder), Cards(&v.Setup, c.Card.Set())
	switch c.Reason {
	case advisor.OnlyMatch:
		return w.Say("Show {who} **{card}**: it is your only match.", asker, card)
	case advisor.SeenByAll:
		return w.Say("Show {who} **{card}**: everybody knows that you have it.", asker, card)
	case advisor.AlreadySeen:
		return w.Say("Show {who} **{card}**: they have seen it before.", asker, card)
	case advisor.SeenByOthers:
		return w.Say("Show {who} **{card}**: you have already shown it to someone else.", asker, card)
	case advisor.LeastTelling:
	}
	return w.Say("Show {who} **{card}**: it should help them least.", asker, card)
}
