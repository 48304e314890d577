package render

import (
	"fmt"
	"slices"
	"strings"

	"cluebot/clue"
	"cluebot/internal/reasoning/explain"
)

// An inference is one line: a reason, and the cards that it settles for a holder.
type inference struct {
	explain.Step
	reason  string
	settled clue.CardSet
}

// whyInferred tells the deductions in order. That a card is in only one place
// goes without saying, unless it is the last step.
func whyInferred(v clue.View, steps []explain.Step) []string {
	var told []inference
	start := 0 // Lines never merge across the ends of a supposition.
	for i, step := range steps {
		if step.Rule <= explain.Passed || step.Rule == explain.HeldElsewhere && i < len(steps)-1 {
			continue
		}
		if step.Rule == explain.Suppose || step.Rule == explain.Refuted {
			start = len(told)
		}
		next := inference{step, whyReason(v, steps, step), step.Fact.Card.Set()}
		if j := slices.IndexFunc(told[start:], next.repeats); j >= 0 {
			told[start+j].settled |= next.settled
		} else {
			told = append(told, next)
		}
	}
	lines := make([]string, len(told))
	for i, line := range told {
		lines[i] = line.tell(&v.Setup)
	}
	return lines
}

func (a inference) repeats(b inference) bool {
	return a.Rule == b.Rule && a.reason == b.reason && (a.Fact.Holder == b.Fact.Holder || a.Rule == explain.SharedCards)
}

func (a inference) tell(s *clue.Setup) string {
	fact, mark := whyFact(s, Holder, a.Fact, a.settled), "• "
	if a.Supposed {
		mark = "→ "
	}
	switch a.Rule {
	case explain.Suppose:
		return "• Suppose " + fact + ". Then:"
	case explain.Shortage:
		return mark + a.reason + "."
	case explain.SharedCards:
		return mark + a.reason + ", so those cards are nowhere else."
	}
	return mark + a.reason + ", so " + fact + "."
}

func whyReason(v clue.View, steps []explain.Step, step explain.Step) string {
	s := &v.Setup
	h, card := step.Fact.Holder, step.Fact.Card
	who, cards := subject(s, h), whyCards(s, step.Cards, "and")
	switch step.Rule {
	case explain.HeldElsewhere:
		return "A card is in only one place"
	case explain.OnlyPlace:
		return "There is no other place left for " + Cards(s, card.Set())
	case explain.HandFull:
		if step.Cards == 0 {
			return who + " holds no cards"
		}
		return fmt.Sprintf("%s has room for only %s (%s)", who, Plural(step.Cards.Len(), "card"), cards)
	case explain.HandNeeds:
		return fmt.Sprintf("%s needs %s, and everything but %s is ruled out", who, Plural(step.Cards.Len(), "card"), cards)
	case explain.CategoryFilled:
		return fmt.Sprintf("The envelope's one %s is %s", whyCategory(s, card), cards)
	case explain.LastOfCategory:
		return fmt.Sprintf("Every other %s is ruled out of the envelope", whyCategory(s, card))
	case explain.LastOfClause:
		return whyLastOf(v, step)
	case explain.WrongAccusation:
		return whyWrong(s, step)
	case explain.SharedCards:
		return whyClauses(s, step.Clauses) + ". Between them they hold " + cards
	case explain.ClausesFill:
		return whyFilled(s, step)
	case explain.Counting, explain.Shortage:
		return whyCounted(s, step)
	case explain.Refuted:
		return whyImpossible(s, steps, step)
	}
	return ""
}

func whyCategory(s *clue.Setup, card clue.Card) string {
	return Escape(strings.ToLower(s.Deck.Categories()[s.Deck.CategoryOf(card)].Name))
}

func whyLastOf(v clue.View, step explain.Step) string {
	s, verb := &v.Setup, "has"
	if slices.ContainsFunc(v.Entries, func(e clue.Entry) bool {
		return e.ID == step.Entries[0] && e.Shows.Has(step.Fact.Holder)
	}) {
		verb = "showed"
	}
	reason := fmt.Sprintf("%s %s one of %s (%s)", subject(s, step.Fact.Holder), verb, Cards(s, step.Cards), Entries(step.Entries))
	if others := step.Cards &^ step.Fact.Card.Set(); others != 0 {
		reason += " and cannot have " + whyCards(s, others, "or")
	}
	return reason
}

func whyWrong(s *clue.Setup, step explain.Step) string {
	reason := "The accusation in " + Entries(step.Entries) + " was wrong"
	if step.Cards != 0 {
		reason += ", yet right about " + whyCards(s, step.Cards, "and")
	}
	return reason
}

func whyClauses(s *clue.Setup, clauses []explain.Clause) string {
	sentences := make([]string, len(clauses))
	for i, c := range clauses {
		sentences[i] = subject(s, c.Holder) + " must have " + whyClause(s, c)
	}
	return strings.Join(sentences, ". ")
}

func whyClause(s *clue.Setup, c explain.Clause) string {
	if c.Entry == 0 {
		return whyCards(s, c.Cards, "or") + " as its " + whyCategory(s, c.Cards.First())
	}
	return fmt.Sprintf("%s (%s)", whyCards(s, c.Cards, "or"), Entries([]clue.EntryID{c.Entry}))
}

func whyFilled(s *clue.Setup, step explain.Step) string {
	var parts []string
	if step.Cards != 0 {
		parts = append(parts, whyCards(s, step.Cards, "and"))
	}
	for _, c := range step.Clauses {
		parts = append(parts, "one that must be "+whyClause(s, c))
	}
	return fmt.Sprintf("%s has room for only %s: %s. That takes every place", subject(s, step.Fact.Holder),
		Plural(step.Cards.Len()+len(step.Clauses), "card"), strings.Join(parts, "; "))
}

func whyCounted(s *clue.Setup, step explain.Step) string {
	var places []string
	for h := range step.Holders.All() {
		if h.IsSeat() {
			places = append(places, Holder(s, h)+"'s hand")
		} else {
			places = append(places, Holder(s, h))
		}
	}
	for _, c := range step.Clauses {
		places = append(places, "the envelope's "+whyCategory(s, c.Cards.First()))
	}
	reason := fmt.Sprintf("It takes at least %s to fill %s, and only %d can go there",
		Plural(step.Count, "card"), List(places, "and"), step.Cards.Len())
	if out := s.Deck.Cards() &^ step.Cards; out != 0 && out.Len() < step.Cards.Len() {
		reason += " (all but " + whyCards(s, out, "and") + ")"
	} else if out != 0 && step.Cards != 0 {
		reason += " (" + Cards(s, step.Cards) + ")"
	}
	if step.Rule == explain.Counting {
		reason += ". Each is needed there"
	}
	return reason
}

func whyImpossible(s *clue.Setup, steps []explain.Step, step explain.Step) string {
	if len(step.Premises) == 1 {
		return "That is too few"
	}
	has, lacks := steps[step.Premises[0]], steps[step.Premises[1]]
	if lacks.Fact.Has {
		has, lacks = lacks, has
	}
	card := Cards(s, has.Fact.Card.Set())
	if lacks.Rule == explain.HeldElsewhere {
		return fmt.Sprintf("But %s cannot both have %s", Holders(s, lacks.Holders|has.Fact.Holder.Set()), card)
	}
	return fmt.Sprintf("But %s cannot both have and not have %s", Holder(s, has.Fact.Holder), card)
}
