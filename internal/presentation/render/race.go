package render

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"cluebot/clue"
	"cluebot/internal/reasoning/race"
)

const raceHeading = "Who solves it first"

// Race tells each seat's chance of solving first, the turns likely left, and what both rest on.
func Race(v clue.View, r race.Result) []Section {
	if r.Over {
		line := "Everyone has accused wrongly, so nobody can win."
		if winner := v.Winner(); winner != clue.Nobody {
			line = Holder(&v.Setup, winner) + " has already solved the case."
		}
		return []Section{{Heading: raceHeading, Lines: []string{line}}}
	}
	return []Section{raceChances(v, r), raceTurns(r), raceMethod(v, r)}
}

func raceChances(v clue.View, r race.Result) Section {
	seats := slices.Collect(v.Seats().All())
	slices.SortStableFunc(seats, func(a, b clue.Holder) int { return cmp.Compare(r.Wins[b].Value, r.Wins[a].Value) })
	section := Section{Heading: raceHeading}
	for _, seat := range seats {
		chance := Percent(r.Wins[seat].Value)
		switch {
		case v.Eliminated().Has(seat):
			chance = "out"
		case seat == v.NextPlayer():
			chance += " (plays next)"
		}
		section.Lines = append(section.Lines, Holder(&v.Setup, seat)+": "+chance)
	}
	return section
}

func raceTurns(r race.Result) Section {
	section := Section{Heading: "Turns left"}
	if r.Unfinished < 1 {
		middle := fmt.Sprintf("%d to %d", r.Low, r.High)
		if r.Low == r.High {
			middle = fmt.Sprint(r.Low)
		}
		section.Lines = []string{fmt.Sprintf("About %.1f (±%.1f), counting everyone's. The middle half of the games took %s.",
			r.Turns.Value, max(1, math.Ceil(10*r.Turns.Margin))/10, middle)}
	}
	if r.Unfinished > 0 {
		section.Lines = append(section.Lines,
			fmt.Sprintf("Still unsolved after %d turns, and not counted here: %s of the games.", race.TurnCap, Percent(r.Unfinished)))
	}
	return section
}

func raceMethod(v clue.View, r race.Result) Section {
	section := Say(
		fmt.Sprintf("Chances are to %s (95%%), from %s played to the end.", Points(r.Margin()), Plural(r.Playouts, "sampled deal")),
		"This assumes that everyone deduces almost perfectly, suggests random cards that may be in the envelope, "+
			"shows a card again when they can, and accuses only when certain.")
	if v.FaceDown > 0 {
		section.Lines = append(section.Lines, "An unanswered suggestion earns a peek at one face-down card.")
	}
	return section
}
