package render

import (
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/reasoning/rivals"
)

var habits = map[rivals.Habit]i18n.Sentence{
	rivals.Unread:       "{who} has given too little away to read.",
	rivals.Straight:     "{who} seems to ask only about cards still in doubt.",
	rivals.CoversSolved: "{who} seems to name their own cards only in a category they have solved.",
	rivals.NamesOwn:     "{who} seems to name their own cards.",
	rivals.FillsTwo:     "{who} seems to name two of their own cards to test another.",
	rivals.Misleads:     "{who} seems to name their own and random cards, to mislead.",
	rivals.Overlooks:    "{who} seems to ask about cards they could have ruled out.",
}

// Tells has a line on each rival, and the odds weighted by those habits.
func (w Words) Tells(v clue.View, r rivals.Report) []ui.Section {
	read := ui.Section{Heading: w.Say("How they play")}
	for seat := range (v.Seats() &^ v.Viewer.Set()).All() {
		line := w.Say(habits[r.Habits[seat]], w.Holder(&v.Setup, seat))
		if r.DiceRooms.Has(seat) {
			line = sentences(line, w.Say("Their rooms seem left to the dice."))
		}
		read.Lines = append(read.Lines, line)
	}
	envelope, grid := w.Envelope(v, r.Likely, true), w.Odds(v, r.Likely)
	envelope.Heading, grid[0].Heading = w.Say("The envelope, weighted by habits"),
		w.Say("Every card, weighted by habits")
	caveat := ui.Say(w.Say("These are not the plain odds: " +
		"they lean on a guess at how each rival plays. What is certain is the same in both."))
	return append([]ui.Section{read, caveat, envelope}, grid...)
}
