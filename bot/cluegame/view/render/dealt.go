package render

import (
	"cluebot/bot/ui"
	"cluebot/clue"
)

// Hands tells where every card lay, but for the envelope's.
func (w Words) Hands(s *clue.Setup, deal clue.Deal) ui.Section {
	section := ui.Section{Heading: w.Say("The hands")}
	for holder := range (s.Holders() &^ clue.Envelope.Set()).All() {
		cards := w.Say("no cards")
		if deal[holder] != 0 {
			cards = w.shortCards(s, deal[holder])
		}
		section.Lines = append(section.Lines, w.labelled(w.Subject(s, holder), cards))
	}
	return section
}

// Seal gives the hash of a deal that is still secret.
func (w Words) Seal(seal string) ui.Section { return ui.Say(w.Say("Seal of the deal: `{seal}`", seal)) }

// Proof gives the text whose hash the seal is. It must stay one line, so it is inline code, which wraps.
func (w Words) Proof(seal, proof string) []ui.Section {
	return []ui.Section{
		{
			Heading: w.Say("Check the deal"), Lines: []string{
				w.Say("The seal shown from the start, `{seal}`, is the SHA-256 of this line:", seal),
			},
		},
		ui.Say("`" + proof + "`"),
	}
}

// Unanswered tells a suggestion whose cards have not all been shown yet.
func (w Words) Unanswered(s *clue.Setup, e clue.Entry) string {
	return numbered(e.ID, sentences(w.Suggested(s, e.Event), w.passed(s, e.Event)))
}
