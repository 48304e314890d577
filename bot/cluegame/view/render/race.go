package render

import (
	"cmp"
	"math"
	"slices"

	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/reasoning/race"
)

const raceHeading i18n.Sentence = "Who solves it first"

// Race tells each seat's chance of solving first, the turns likely left, and what both rest on.
func (w Words) Race(v clue.View, r race.Result) []ui.Section {
	if r.Over {
		line := w.Say("Everyone has accused wrongly, so nobody can win.")
		if winner := v.Winner(); winner != clue.Nobody {
			line = w.Say("{who} has already solved the case.", w.Holder(&v.Setup, winner))
		}
		return []ui.Section{{Heading: w.Say(raceHeading), Lines: []string{line}}}
	}
	return []ui.Section{w.raceChances(v, r), w.raceTurns(r), w.raceMethod(v, r)}
}

func (w Words) raceChances(v clue.View, r race.Result) ui.Section {
	seats := slices.Collect(v.Seats().All())
	slices.SortStableFunc(seats, func(a, b clue.Holder) int { return cmp.Compare(r.Wins[b].Value, r.Wins[a].Value) })
	section := ui.Section{Heading: w.Say(raceHeading)}
	for _, seat := range seats {
		who, chance := w.Holder(&v.Setup, seat), w.Percent(r.Wins[seat].Value)
		line := w.labelled(who, chance)
		switch {
		case v.Eliminated().Has(seat):
			line = w.Say("{who}: out", who)
		case seat == v.NextPlayer():
			line = w.Say("{who}: {chance} (plays next)", who, chance)
		}
		section.Lines = append(section.Lines, line)
	}
	return section
}

func (w Words) raceTurns(r race.Result) ui.Section {
	section := ui.Section{Heading: w.Say("Turns left")}
	if r.Unfinished < 1 {
		turns, margin := w.Decimal(r.Turns.Value, 1), w.Decimal(max(1, math.Ceil(10*r.Turns.Margin))/10, 1)
		middle := w.Say("The middle half of the games took {low} to {high}.", r.Low, r.High)
		if r.Low == r.High {
			middle = w.Say("The middle half of the games took {n}.", r.Low)
		}
		section.Lines = []string{
			sentences(w.Say("About {turns} (±{margin}), counting everyone's.", turns, margin), middle),
		}
	}
	if r.Unfinished > 0 {
		section.Lines = append(section.Lines,
			w.Say("Still unsolved after {n} turns, and not counted here: {share} of the games.",
				race.TurnCap, w.Percent(r.Unfinished)))
	}
	return section
}

func (w Words) raceMethod(v clue.View, r race.Result) ui.Section {
	section := ui.Say(
		w.Say("Chances are to {margin} (95%), from {n} sampled {n|deal|deals} played to the end.",
			w.Points(r.Margin()), i18n.Count(r.Playouts)),
		w.Say("This assumes that each rival keeps playing in the style read from their turns so far, "+
			"and weighs the deals by it."))
	if r.Walked {
		section.Lines = append(section.Lines,
			w.Say("Each player walks from where they stand, toward the nearest room that they still doubt."))
	}
	if v.FaceDown > 0 {
		section.Lines = append(section.Lines, w.Say("An unanswered suggestion earns a peek at one face-down card."))
	}
	return section
}
