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
	rivals.ClosesIn:     "{who} seems to ask about the cards that have the fewest possible holders.",
}

// Habits has a line on each rival whose play can be read.
func (w Words) Habits(v clue.View, r rivals.Report) ui.Section {
	read := ui.Section{Heading: w.Say("How they play")}
	var unread clue.HolderSet
	for seat := range (v.Seats() &^ v.Viewer.Set()).All() {
		line := w.Say(habits[r.Habits[seat]], w.Holder(&v.Setup, seat))
		switch {
		case r.DiceRooms.Has(seat):
			read.Lines = append(read.Lines, sentences(line, w.Say("Their rooms seem left to the dice.")))
		case r.Habits[seat] == rivals.Unread:
			unread |= seat.Set()
		default:
			read.Lines = append(read.Lines, line)
		}
	}
	if unread != 0 {
		read.Lines = append(read.Lines, w.Say("Too soon to tell: {who}.", w.Holders(&v.Setup, unread)))
	}
	return read
}

// Weighted tells the odds that allow for those habits.
func (w Words) Weighted(v clue.View, r rivals.Report) []ui.Section {
	envelope, grid := w.Envelope(v, r.Likely, true), w.Odds(v, r.Likely)
	envelope.Heading, grid[0].Heading = w.Say("The envelope, weighted by habits"),
		w.Say("Every card, weighted by habits")
	return append([]ui.Section{envelope}, grid...)
}
