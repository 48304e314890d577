package render

import (
	"slices"
	"strings"

	"cluebot/bot/chat"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/reasoning/explain"
)

// An inference is one line: a reason, and the cards that it settles for a holder.
type inference struct {
	explain.Step
	reason  string
	settled clue.CardSet
}

// whyInferred tells the deductions in order.
func (w Words) whyInferred(v clue.View, steps []explain.Step) (lines []string) {
	for _, a := range w.inferences(v, steps) {
		mark := "• "
		if a.Supposed && a.Rule != explain.Suppose {
			mark = "→ "
		}
		lines = append(lines, mark+w.whyInference(&v.Setup, a))
	}
	return lines
}

// inferences groups the deductions that share a reason. That a card is in only
// one place goes without saying, unless it is the last step.
func (w Words) inferences(v clue.View, steps []explain.Step) []inference {
	var inferences []inference
	start := 0 // Lines never merge across the ends of a supposition.
	for i, step := range steps {
		if step.Rule <= explain.Passed || step.Rule == explain.HeldElsewhere && i < len(steps)-1 {
			continue
		}
		if step.Rule == explain.Suppose || step.Rule == explain.Refuted {
			start = len(inferences)
		}
		next := inference{step, w.whyReason(v, steps, step), step.Fact.Card.Set()}
		if j := slices.IndexFunc(inferences[start:], next.repeats); j >= 0 {
			inferences[start+j].settled |= next.settled
		} else {
			inferences = append(inferences, next)
		}
	}
	return inferences
}

func (a inference) repeats(b inference) bool {
	return a.Rule == b.Rule && a.reason == b.reason && (a.Fact.Holder == b.Fact.Holder || a.Rule == explain.SharedCards)
}

func (w Words) whyInference(s *clue.Setup, a inference) string {
	fact := w.whyFact(s, w.Holder(s, a.Fact.Holder), a.Fact.Holder, a.Fact.Has, a.settled)
	switch a.Rule {
	case explain.Suppose:
		return w.Say("Suppose {fact}. Then:", fact)
	case explain.Shortage:
		return w.Say("{reason}.", a.reason)
	case explain.SharedCards:
		return a.reason
	}
	return w.Say("{reason}, so {fact}.", a.reason, fact)
}

// whyReason is a clause that stands by itself, or for shared cards the whole line.
func (w Words) whyReason(v clue.View, steps []explain.Step, step explain.Step) string {
	s := &v.Setup
	h, card := step.Fact.Holder, step.Fact.Card
	who, cards := w.Subject(s, h), allCards(s, step.Cards)
	switch step.Rule {
	case explain.HeldElsewhere:
		return w.Say("A card is in only one place")
	case explain.OnlyPlace:
		return w.Say("There is no other place left for {card}", Cards(s, card.Set()))
	case explain.HandFull:
		if step.Cards == 0 {
			return w.Say("{who} holds no cards", who)
		}
		return w.Say("{who} has room for only {n} {n|card|cards} ({cards})", who, step.Cards.Len(), cards)
	case explain.HandNeeds:
		return w.Say("{who} needs {n} {n|card|cards}, and everything but {cards} is ruled out",
			who, step.Cards.Len(), cards)
	case explain.CategoryFilled:
		return w.Say("The envelope's one {category} is {card}", w.whyCategory(s, card), cards)
	case explain.LastOfCategory:
		return w.Say("Every other {category} is ruled out of the envelope", w.whyCategory(s, card))
	case explain.LastOfClause:
		return w.whyLastOf(v, step)
	case explain.WrongAccusation:
		return w.whyWrong(s, step)
	case explain.SharedCards:
		return sentences(w.whyClauses(s, step.Clauses),
			w.Say("Between them they hold {cards}, so those cards are nowhere else.", cards))
	case explain.ClausesFill:
		return w.whyFilled(s, step)
	case explain.Counting, explain.Shortage:
		return w.whyCounted(s, step)
	case explain.Refuted:
		return w.whyImpossible(s, steps, step)
	}
	return ""
}

func (w Words) whyCategory(s *clue.Setup, card clue.Card) string {
	return chat.Escape(w.CategoryWithin(s.Deck.Categories()[s.Deck.CategoryOf(card)].Name))
}

func (w Words) whyLastOf(v clue.View, step explain.Step) string {
	s, h := &v.Setup, step.Fact.Holder
	var alone i18n.Sentence = "{who} has one of {cards} ({entries})"
	var withOthers i18n.Sentence = "{who} has one of {cards} ({entries}) and cannot have {others}"
	if slices.ContainsFunc(v.Entries, func(e clue.Entry) bool { return e.ID == step.Entries[0] && e.Shows.Has(h) }) {
		alone, withOthers = "{who} showed one of {cards} ({entries})",
			"{who} showed one of {cards} ({entries}) and cannot have {others}"
	}
	if others := step.Cards &^ step.Fact.Card.Set(); others != 0 {
		return w.Say(withOthers, w.Subject(s, h), Cards(s, step.Cards), w.Entries(step.Entries), noCard(s, others))
	}
	return w.Say(alone, w.Subject(s, h), Cards(s, step.Cards), w.Entries(step.Entries))
}

func (w Words) whyWrong(s *clue.Setup, step explain.Step) string {
	if step.Cards != 0 {
		return w.Say("The accusation in entry {entry} was wrong, yet right about {cards}",
			w.entryNumbers(step.Entries), allCards(s, step.Cards))
	}
	return w.Say("The accusation in entry {entry} was wrong", w.entryNumbers(step.Entries))
}

func (w Words) whyClauses(s *clue.Setup, clauses []explain.Clause) (all string) {
	for _, c := range clauses {
		who, cards := w.Subject(s, c.Holder), anyCard(s, c.Cards)
		if c.Entry == 0 {
			all = sentences(all,
				w.Say("{who} must have {cards} as its {category}.", who, cards, w.whyCategory(s, c.Cards.First())))
		} else {
			all = sentences(all, w.Say("{who} must have {cards} (entry {entry}).", who, cards, c.Entry))
		}
	}
	return all
}

func (w Words) whyFilled(s *clue.Setup, step explain.Step) string {
	var items []string
	if step.Cards != 0 {
		items = append(items, w.Names(allCards(s, step.Cards)))
	}
	for _, c := range step.Clauses {
		if c.Entry == 0 {
			items = append(items, w.Say("one that must be {cards} as its {category}",
				anyCard(s, c.Cards), w.whyCategory(s, c.Cards.First())))
		} else {
			items = append(items, w.Say("one that must be {cards} (entry {entry})", anyCard(s, c.Cards), c.Entry))
		}
	}
	return w.Say("{who} has room for only {n} {n|card|cards}: {list}. That takes every place",
		w.Subject(s, step.Fact.Holder), step.Cards.Len()+len(step.Clauses), strings.Join(items, "; "))
}

func (w Words) whyCounted(s *clue.Setup, step explain.Step) string {
	var places []string
	for h := range step.Holders.All() {
		if h.IsSeat() {
			places = append(places, w.Say("{who}'s hand", w.Holder(s, h)))
		} else {
			places = append(places, w.Holder(s, h))
		}
	}
	for _, c := range step.Clauses {
		places = append(places, w.Say("the envelope's {category}", w.whyCategory(s, c.Cards.First())))
	}
	reason := w.Say("It takes at least {n} {n|card|cards} to fill {places}, and only {fit} {fit|can|can} go there",
		step.Count, w.And(places), step.Cards.Len())
	if out := s.Deck.Cards() &^ step.Cards; out != 0 && out.Len() < step.Cards.Len() {
		reason = w.Say("{reason} (all but {cards})", reason, allCards(s, out))
	} else if out != 0 && step.Cards != 0 {
		reason += " (" + w.List(s, step.Cards) + ")"
	}
	if step.Rule == explain.Counting {
		return w.Say("{reason}. Each is needed there", reason)
	}
	return reason
}

func (w Words) whyImpossible(s *clue.Setup, steps []explain.Step, step explain.Step) string {
	if len(step.Premises) == 1 {
		return w.Say("That is too few")
	}
	has, lacks := steps[step.Premises[0]], steps[step.Premises[1]]
	if lacks.Fact.Has {
		has, lacks = lacks, has
	}
	card := Cards(s, has.Fact.Card.Set())
	if lacks.Rule == explain.HeldElsewhere {
		return w.Say("But {holders} cannot both have {card}", w.Holders(s, lacks.Holders|has.Fact.Holder.Set()), card)
	}
	return w.Say("But {who} cannot both have and not have {card}", w.Holder(s, has.Fact.Holder), card)
}
