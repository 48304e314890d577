package render

import (
	"slices"

	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/reasoning/explain"
)

// CaseLines tells a daily case to its solver: the seats, the hand, and then a line for each turn.
func CaseLines(p *i18n.Printer, v clue.View) []string {
	w, s := Words{p}, &v.Setup
	var rivals, hand, turns []string
	for seat := range s.After(v.Viewer) {
		rivals = append(rivals, w.Say("{who} ({n} {n|card|cards})", w.Holder(s, seat), s.Players[seat].HandSize))
	}
	for _, e := range v.Entries {
		switch e.Kind {
		case clue.Hand:
			hand = append(hand, w.Say("You hold **{cards}**.", allCards(s, e.Cards)))
		case clue.Suggestion:
			turns = append(turns,
				numbered(e.ID, sentences(w.caseSuggested(v, e), w.casePassed(v, e), w.caseShown(v, e))))
		}
	}
	return slices.Concat([]string{w.Say("You play against {rivals}.", w.And(rivals))}, hand, turns)
}

func (w Words) caseSuggested(v clue.View, e clue.Entry) string {
	if e.Holder == v.Viewer {
		return w.Say("You suggested {cards}.", w.ByRole(&v.Setup, e.Cards))
	}
	return w.Suggested(&v.Setup, e.Event)
}

func (w Words) casePassed(v clue.View, e clue.Entry) string {
	switch rivals := e.Passes &^ v.Viewer.Set(); {
	case e.Shows == 0:
		return w.Say("Everyone else passed.")
	case rivals == e.Passes:
		return w.passed(&v.Setup, e.Event)
	case rivals == 0:
		return w.Say("You passed.")
	default:
		// With at most four seats, only one rival can pass beside you before a card is shown.
		return w.Say("You and {who} passed.", w.Holders(&v.Setup, rivals))
	}
}

func (w Words) caseShown(v clue.View, e clue.Entry) string {
	s := &v.Setup
	if e.Shows == 0 {
		return ""
	}
	if e.Shows.Has(v.Viewer) {
		return w.Say("You showed a card.")
	}
	for _, seen := range v.Entries {
		if seen.Kind == clue.Shown && seen.After == e.ID {
			return w.Say("{who} showed you **{card}**.", w.Subject(s, seen.Holder), Cards(s, seen.Cards))
		}
	}
	return w.Say("{who} showed a card.", w.Holders(s, e.Shows))
}

// CaseSteps tells the proof of a daily case, in steps that can be handed out one
// at a time. None merely repeats the log, and the first names no card as the envelope's.
func CaseSteps(p *i18n.Printer, v clue.View, proof []explain.Step) (steps []string) {
	w := Words{p}
	for i, a := range w.inferences(v, proof) {
		if i == 0 && a.Fact.Holder == clue.Envelope && a.Fact.Has && !a.Supposed {
			steps = append(steps, w.caseNudge(v.Deck, a.Fact.Card))
		}
		steps = append(steps, w.caseStep(v, proof, a))
	}
	return steps
}

// caseNudge stands before a proof that would begin by giving a card away.
func (w Words) caseNudge(deck *clue.Deck, card clue.Card) string {
	switch {
	case deck.Suspects().Has(card):
		return w.Say(
			"Start with the suspects: the passes and the cards that you have seen are enough to find the right one.")
	case deck.Weapons().Has(card):
		return w.Say(
			"Start with the weapons: the passes and the cards that you have seen are enough to find the right one.")
	}
	return w.Say("Start with the rooms: the passes and the cards that you have seen are enough to find the right one.")
}

func (w Words) caseStep(v clue.View, proof []explain.Step, a inference) string {
	s := &v.Setup
	step, card := w.whyInference(s, a), Cards(s, a.settled)
	grounds, covered := w.caseGrounds(v, proof, a.Step)
	switch a.Rule {
	case explain.Suppose:
		return w.Say("Suppose that the envelope has {card}, and see what follows.", card)
	case explain.Refuted:
		for _, i := range a.Premises {
			// The usual sentence would name you as it names a rival.
			if premise := proof[i]; premise.Fact.Holder == v.Viewer || premise.Holders == v.Viewer.Set() {
				return w.Say("But you hold {card}, so the envelope does not have {supposed}.",
					Cards(s, premise.Fact.Card.Set()), card)
			}
		}
		step = sentences(grounds, step)
	case explain.OnlyPlace:
		step = sentences(grounds, step)
	case explain.LastOfClause:
		// The log is in sight, so the suggestion need not be repeated.
		who, others := w.Holder(s, a.Fact.Holder), a.Cards&^a.Fact.Card.Set()
		if covered == others {
			step = sentences(grounds,
				w.Say("So the card that {who} showed in entry {entry} was {card}.", who, a.Entries[0], card))
		} else {
			step = sentences(grounds, w.Say("{who} cannot have {others}, so showed {card} in entry {entry}.",
				who, noCard(s, others), card, a.Entries[0]))
		}
	}
	if a.Supposed {
		return "→ " + step
	}
	return step
}

// caseGrounds points to the passes that a step rests on or, without any, to the solver's
// hand, and returns the cards named. It holds only for passes of one card or by one seat.
func (w Words) caseGrounds(v clue.View, proof []explain.Step, step explain.Step) (string, clue.CardSet) {
	s, passes := &v.Setup, recordedRun{rule: explain.Passed}
	var held clue.CardSet
	for _, i := range step.Premises {
		switch premise := proof[i]; {
		case premise.Rule == explain.Passed:
			passes.holders |= premise.Fact.Holder.Set()
			passes.cards |= premise.Fact.Card.Set()
			passes.entries = append(passes.entries, premise.Entries...)
		case premise.Rule == explain.HeldElsewhere && premise.Holders.Has(v.Viewer):
			held |= premise.Fact.Card.Set()
		}
	}
	switch {
	case passes.holders != 0:
		return w.whyRun(s, passes), passes.cards
	case held != 0:
		return w.Say("You hold {cards}.", allCards(s, held)), held
	}
	return "", 0
}
