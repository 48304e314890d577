package render

import (
	"fmt"
	"strings"

	"cluebot/clue"
)

// Event tells an event in whole sentences, with its cards in full.
func Event(s *clue.Setup, e clue.Event) string {
	who, cards := subject(s, e.Holder), Cards(s, e.Cards)
	switch e.Kind {
	case clue.Suggestion:
		return fmt.Sprintf("%s suggested %s. %s", who, cards, Answers(s, e))
	case clue.Accusation:
		if e.Correct {
			return fmt.Sprintf("%s accused %s, and was right.", who, cards)
		}
		return fmt.Sprintf("%s accused %s, and was wrong.", who, cards)
	case clue.Hand:
		if e.Cards == 0 {
			return who + " holds no cards."
		}
		return fmt.Sprintf("%s holds exactly %s.", who, cards)
	case clue.Lacks:
		if e.Cards.Len() > 1 {
			return fmt.Sprintf("%s has none of %s.", who, cards)
		}
		return fmt.Sprintf("%s does not have %s.", who, cards)
	case clue.OneOf:
		return fmt.Sprintf("%s has at least one of %s.", who, cards)
	case clue.Published:
		return who + " published their notebook for the review."
	case clue.Shown:
		return fmt.Sprintf("%s showed %s.", who, cards)
	default:
		return fmt.Sprintf("%s has %s.", who, cards)
	}
}

// Answers tells who passed and who showed, in the order of answering.
func Answers(s *clue.Setup, e clue.Event) string {
	inOrder := func(seats clue.HolderSet) string {
		var names []string
		for seat := range s.After(e.Holder) {
			if seats.Has(seat) {
				names = append(names, Holder(s, seat))
			}
		}
		return List(names, "and")
	}
	var sentences []string
	if e.Passes != 0 {
		sentences = append(sentences, inOrder(e.Passes)+" passed.")
	}
	switch {
	case e.Shows.Len() > 1:
		sentences = append(sentences, inOrder(e.Shows)+" each showed a card.")
	case e.Shows != 0:
		sentences = append(sentences, inOrder(e.Shows)+" showed a card.")
	case e.Passes|e.Holder.Set() == s.Seats():
		sentences = append(sentences, "Nobody showed a card.")
	case e.Passes == 0:
		sentences = append(sentences, "No answers are recorded.")
	}
	return strings.Join(sentences, " ")
}

// Entry tells an entry under its number.
func Entry(s *clue.Setup, e clue.Entry) string {
	text := Event(s, e.Event)
	if e.Kind == clue.Shown && e.After != e.ID {
		text = fmt.Sprintf("%s in turn %s.", strings.TrimSuffix(text, "."), e.After)
	}
	switch {
	case e.Void:
		text = "~~" + text + "~~ (void)"
	case e.SetAside:
		text = "~~" + text + "~~ (set aside: that turn was changed)"
	}
	return fmt.Sprintf("**%s** · %s", e.ID, text)
}

// Setup tells what everybody knows before the first turn.
func Setup(s *clue.Setup) Section {
	hands := make([]string, len(s.Players))
	for seat := range s.Seats().All() {
		hands[seat] = Holder(s, seat) + " " + HandSize(s, seat)
	}
	lines := []string{Box(s), "Cards in hand: " + strings.Join(hands, ", ") + "."}
	if s.FaceUp != 0 {
		lines = append(lines, "Face up: "+Cards(s, s.FaceUp)+".")
	}
	if s.FaceDown > 0 {
		lines = append(lines, Plural(s.FaceDown, "card")+" face down.")
	}
	return Section{Heading: "Setup", Lines: lines}
}

// HandSize writes how many cards a seat holds, like "5" or "4 or 5".
func HandSize(s *clue.Setup, seat clue.Holder) string {
	least, most := s.Size(seat)
	if most > least {
		return fmt.Sprintf("%d or %d", least, most)
	}
	return fmt.Sprint(least)
}

// Box names the deck and the answering rule.
func Box(s *clue.Setup) string {
	name := "Custom deck"
	for _, edition := range clue.Editions() {
		if edition.ID == s.Edition {
			name = edition.Name
		}
	}
	rule := "Answers stop at the first card shown."
	if s.Rule == clue.AllAnswer {
		rule = "Everyone answers."
	}
	return fmt.Sprintf("%s, %d cards. %s", name, s.Deck.Len(), rule)
}
