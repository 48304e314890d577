package render

import (
	"cmp"
	"fmt"
	"strings"

	"cluebot/bot/ui"
	"cluebot/clue"
)

// Event tells an event in whole sentences, with its cards in full.
func (w Words) Event(s *clue.Setup, e clue.Event) string {
	who, cards := w.Subject(s, e.Holder), Cards(s, e.Cards)
	if e.Also|e.SeenBy != 0 {
		return w.factOfSeveral(s, e)
	}
	switch e.Kind {
	case clue.Suggestion:
		return sentences(w.Suggested(s, e), w.Answers(s, e))
	case clue.Accusation:
		if e.Correct {
			return w.Say("{who} accused {cards}, and was right.", who, w.ByRole(s, e.Cards))
		}
		return w.Say("{who} accused {cards}, and was wrong.", who, w.ByRole(s, e.Cards))
	case clue.Hand:
		if e.Cards == 0 {
			return w.Say("{who} holds no cards.", who)
		}
		return w.Say("{who} holds exactly {cards}.", who, cards)
	case clue.Lacks:
		if e.Cards.Len() > 1 {
			return w.Say("{who} has none of {cards}.", who, cards)
		}
		return w.lacks(who, e.Holder, cards) + "."
	case clue.OneOf:
		return w.Say("{who} has at least one of {cards}.", who, cards)
	case clue.Skipped:
		return w.Say("{who} made no suggestion.", who)
	case clue.Left:
		return w.Say("{who} left, and takes no more turns.", who)
	case clue.Published:
		return w.Say("{who} published their notebook for the review.", who)
	case clue.Shown:
		return w.Say("{who} showed {cards}.", who, cards)
	default:
		return w.has(who, e.Holder, cards) + "."
	}
}

func (w Words) factOfSeveral(s *clue.Setup, e clue.Event) string {
	players := w.Holders(s, e.Subjects())
	switch {
	case e.Kind == clue.Has:
		return w.Say("{who} showed {cards} to {players}.", players, Cards(s, e.Cards), w.Holders(s, e.SeenBy))
	case e.Kind == clue.OneOf:
		return w.Say("{players} each have at least one of {cards}.", players, Cards(s, e.Cards))
	case e.Subjects() == s.Seats():
		return w.Say("Nobody has {cards}.", noCard(s, e.Cards))
	}
	return w.Say("{players} do not have {cards}.", players, noCard(s, e.Cards))
}

// Suggested tells a suggestion without its answers.
func (w Words) Suggested(s *clue.Setup, e clue.Event) string {
	return w.Say("{who} suggested {cards}.", w.Subject(s, e.Holder), w.ByRole(s, e.Cards))
}

// Answers tells who passed and who showed, in the order of answering.
func (w Words) Answers(s *clue.Setup, e clue.Event) string {
	var shown string
	switch {
	case e.Shows.Len() > 1:
		shown = w.Say("{players} each showed a card.", w.inOrder(s, e.Holder, e.Shows))
	case e.Shows != 0:
		shown = w.Say("{who} showed a card.", w.inOrder(s, e.Holder, e.Shows))
	case e.Passes|e.Holder.Set() == s.Seats():
		shown = w.Say("Nobody showed a card.")
	case e.Passes == 0:
		shown = w.Say("No answers are recorded.")
	}
	return sentences(w.passed(s, e), shown)
}

func (w Words) passed(s *clue.Setup, e clue.Event) string {
	if e.Passes == 0 {
		return ""
	}
	return w.Say("{players} {n|passed|passed}.", w.inOrder(s, e.Holder, e.Passes), e.Passes.Len())
}

func (w Words) inOrder(s *clue.Setup, asker clue.Holder, seats clue.HolderSet) string {
	var names []string
	for seat := range s.After(asker) {
		if seats.Has(seat) {
			names = append(names, w.Holder(s, seat))
		}
	}
	return w.And(names)
}

// Brief tells an entry in a log, where a turn must be quick to scan. It leaves out passes that follow from the seating.
func (w Words) Brief(s *clue.Setup, e clue.Entry) string {
	if e.Kind != clue.Suggestion || !e.Counts() {
		return w.Entry(s, e)
	}
	answer := w.Say("{who} {n|showed|showed}", w.inOrder(s, e.Holder, e.Shows), e.Shows.Len())
	switch {
	case e.Passes != s.Passes(e.Holder, e.Shows):
		answer = w.Answers(s, e.Event)
	case e.Shows == 0:
		answer = w.Say("nobody showed")
	}
	return w.turnLine(s, e, answer)
}

func (w Words) turnLine(s *clue.Setup, e clue.Entry, answer string) string {
	return numbered(e.ID, w.labelled(w.Holder(s, e.Holder), w.shortCards(s, e.Cards))+" → "+answer)
}

// Entry tells an entry under its number.
func (w Words) Entry(s *clue.Setup, e clue.Entry) string {
	line := w.Event(s, e.Event)
	if e.Kind == clue.Shown && e.After != e.ID {
		line = w.Say("{who} showed {cards} in turn {turn}.", w.Subject(s, e.Holder), Cards(s, e.Cards), e.After)
	}
	switch {
	case e.Void:
		line = w.Say("~~{event}~~ (void)", line)
	case e.SetAside:
		line = w.Say("~~{event}~~ (set aside: that turn was changed)", line)
	}
	return numbered(e.ID, line)
}

func numbered(id clue.EntryID, line string) string { return "**" + id.String() + "** · " + line }

// Setup tells what everybody knows before the first turn.
func (w Words) Setup(s *clue.Setup) ui.Section {
	hands := make([]string, len(s.Players))
	for seat := range s.Seats().All() {
		hands[seat] = w.Holder(s, seat) + " " + w.HandSize(s, seat)
	}
	lines := []string{w.Box(s), w.Say("Cards in hand: {sizes}.", strings.Join(hands, ", "))}
	if s.FaceUp != 0 {
		lines = append(lines, w.Say("Face up: {cards}.", Cards(s, s.FaceUp)))
	}
	if s.FaceDown > 0 {
		lines = append(lines, w.Say("{n} {n|card|cards} face down.", s.FaceDown))
	}
	return ui.Section{Heading: w.Say("Setup"), Lines: lines}
}

// HandSize writes how many cards a seat holds, like "5" or "4 or 5".
func (w Words) HandSize(s *clue.Setup, seat clue.Holder) string {
	least, most := s.Size(seat)
	if most > least {
		return w.Say("{least} or {most}", least, most)
	}
	return fmt.Sprint(least)
}

// Box names the deck and the answering rule.
func (w Words) Box(s *clue.Setup) string {
	name := w.Say("Custom deck")
	for _, edition := range clue.Editions() {
		if edition.ID == s.Edition {
			name = w.EditionName(edition)
		}
	}
	rule := w.Say("Answers stop at the first card shown.")
	if s.Rule == clue.AllAnswer {
		rule = w.Say("Everyone answers.")
	}
	return w.Say("{edition}, {n} {n|card|cards}. {rule}", name, s.Deck.Len(), rule)
}

// SampleLine is a turn as one could type it at this table, for a code span: the first card of each category,
// shown by the second seat.
func SampleLine(s *clue.Setup) string {
	var words []string
	for _, group := range s.Deck.Groups() {
		words = append(words, fixedWidth(s.Deck.Short(group.First())))
	}
	return strings.ToLower(strings.Join(append(words, cmp.Or(fixedWidth(s.Players[1].Name), "2")), " "))
}
