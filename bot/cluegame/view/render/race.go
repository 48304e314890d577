package render

import (
	"cmp"
	"slices"

	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/reasoning/race"
)

// RaceChances tells each seat's chance of solving first.
func (w Words) RaceChances(v clue.View, r race.Result) ui.Section {
	seats := slices.Collect(v.Seats().All())
	slices.SortStableFunc(seats, func(a, b clue.Holder) int { return cmp.Compare(r.Wins[b].Value, r.Wins[a].Value) })
	section := ui.Section{Heading: w.Say("Who solves it first?")}
	for _, seat := range seats {
		who, chance := w.Holder(&v.Setup, seat), w.Percent(r.Wins[seat].Value)
		line := w.labelled(who, chance)
		switch {
		case v.Eliminated().Has(seat):
			line = w.labelled(who, w.Say("out"))
		case seat == v.NextPlayer():
			line = w.Say("{who}: {chance} (plays next)", who, chance)
		}
		section.Lines = append(section.Lines, line)
	}
	return section
}

// RaceTurns tells how long the game is likely to go on.
func (w Words) RaceTurns(r race.Result) (section ui.Section) {
	switch {
	case r.Unfinished == 1:
	case r.Low == r.High:
		section.Lines = []string{w.Say("About **{n} {n|turn|turns}** {n|is|are} left.", r.Low)}
	default:
		section.Lines = []string{w.Say("About **{turns} turns** are left, most often {low} to {high}.",
			w.Decimal(r.Turns.Value, 0), r.Low, r.High)}
	}
	if r.Unfinished > 0 {
		section.Lines = append(section.Lines,
			w.Say("Still unsolved after {n} turns, and not counted here: {share} of the games.",
				race.TurnCap, w.Percent(r.Unfinished)))
	}
	return section
}

// RaceMethod gives the race's margin, and what it assumes.
func (w Words) RaceMethod(r race.Result) string {
	method := w.Say("The race: {n} {n|game|games} played out, to {margin}, if everyone keeps their style.",
		i18n.Count(r.Playouts), w.Points(r.Margin()))
	if r.Walked {
		return sentences(method, w.Say("It counts the walks."))
	}
	return method
}
