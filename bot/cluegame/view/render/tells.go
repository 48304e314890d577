package render

import (
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/reasoning/rivals"
)

var habits = map[rivals.Habit]i18n.Sentence{
	rivals.Unread:       "{who} {n|has|have} given too little away to read.",
	rivals.Straight:     "{who} {n|seems|seem} to ask only about cards still in doubt.",
	rivals.CoversSolved: "{who} {n|seems|seem} to name their own cards only in a category they have solved.",
	rivals.NamesOwn:     "{who} {n|seems|seem} to name their own cards.",
	rivals.FillsTwo:     "{who} {n|seems|seem} to name two of their own cards to test another.",
	rivals.Misleads:     "{who} {n|seems|seem} to name their own and random cards, to mislead.",
	rivals.Overlooks:    "{who} {n|seems|seem} to ask about cards they could have ruled out.",
	rivals.ClosesIn:     "{who} {n|seems|seem} to ask about the cards that have the fewest possible holders.",
}

// Habits has a line for each way in which some rivals play.
func (w Words) Habits(v clue.View, r rivals.Report) ui.Section {
	read := ui.Section{Heading: w.Say("How they play")}
	left := v.Seats() &^ v.Viewer.Set()
	var unread clue.HolderSet
	for left != 0 {
		seat := left.First()
		alike := playAlike(r, seat) & left
		left &^= alike
		line := w.Say(habits[r.Habits[seat]], w.Holders(&v.Setup, alike), alike.Len())
		switch {
		case r.DiceRooms.Has(seat):
			read.Lines = append(read.Lines, sentences(line, w.Say("Their rooms seem left to the dice.")))
		case r.Habits[seat] == rivals.Unread:
			unread = alike
		default:
			read.Lines = append(read.Lines, line)
		}
	}
	if unread != 0 {
		read.Lines = append(read.Lines, w.Say("Too soon to tell: {who}.", w.Holders(&v.Setup, unread)))
	}
	return read
}

// playAlike returns the seats of which the same is to be said as of one.
func playAlike(r rivals.Report, seat clue.Holder) (alike clue.HolderSet) {
	for i, habit := range r.Habits {
		other := clue.Holder(i)
		if habit == r.Habits[seat] && r.DiceRooms.Has(other) == r.DiceRooms.Has(seat) {
			alike |= other.Set()
		}
	}
	return alike
}

// Weighted tells the odds that allow for those habits.
func (w Words) Weighted(v clue.View, r rivals.Report) []ui.Section {
	envelope, grid := w.Envelope(v, r.Likely, true), w.Odds(v, r.Likely)
	envelope.Heading, grid[0].Heading = w.Say("The envelope, weighted by habits"),
		w.Say("Every card, weighted by habits")
	return append([]ui.Section{envelope}, grid...)
}
