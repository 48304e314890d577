package render

import (
	"strings"

	"cluebot/clue"
	"cluebot/solver"
)

// Sheet is the table as paper would have it: the cards that the viewer has seen, and nothing deduced.
func Sheet(v clue.View) []Section {
	var t solver.Table
	for card := range v.Deck.Cards().All() {
		t.Possible[card] = v.Holders() &^ clue.FaceUp.Set()
		if v.Viewer.IsSeat() {
			t.Possible[card] &^= v.Viewer.Set()
		}
	}
	place := func(holder clue.Holder, cards clue.CardSet) {
		for card := range cards.All() {
			t.Possible[card] = holder.Set()
		}
	}
	place(clue.FaceUp, v.FaceUp)
	for _, e := range v.Entries {
		if e.ID.IsPrivate() {
			place(e.Holder, e.Cards)
		}
	}
	return Marks(v, &t)
}

// Hands tells where every card lay.
func Hands(s *clue.Setup, deal clue.Deal) Section {
	section := Section{Heading: "The deal", Lines: []string{"The envelope: **" + Cards(s, deal[clue.Envelope]) + "**"}}
	for holder := range (s.Holders() &^ clue.Envelope.Set()).All() {
		cards := "no cards"
		if deal[holder] != 0 {
			cards = Cards(s, deal[holder])
		}
		section.Lines = append(section.Lines, subject(s, holder)+": "+cards)
	}
	return section
}

// Seal gives the hash of a deal that is still secret.
func Seal(seal string) Section { return Say("Seal of the deal: `" + seal + "`") }

// Proof gives the text whose hash the seal is.
func Proof(seal, proof string) []Section {
	return []Section{
		{Heading: "Check the deal", Lines: []string{"The seal shown from the start, `" + seal + "`, is the SHA-256 of this line:"}},
		{Lines: []string{proof}, Code: true},
	}
}

// Unanswered tells a suggestion whose cards have not all been shown yet.
func Unanswered(s *clue.Setup, e clue.Entry) string {
	return strings.TrimSuffix(Entry(s, e), "showed a card.") + "must show a card."
}
