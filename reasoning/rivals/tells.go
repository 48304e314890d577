package rivals

import (
	"context"
	"math"
	"slices"

	"cluebot/clue"
	"cluebot/reasoning/odds"
	"cluebot/solver"
)

// A Report is what the rivals' play gives away.
type Report struct {
	// Likely has the certainties of the plain odds, and other chances elsewhere.
	Likely *solver.Table
	Habits [clue.MaxSeats]Habit
	// DiceRooms are those whose rooms seem to be left to the dice.
	DiceRooms clue.HolderSet
}

const (
	tellDeals = 2500
	// plainWorth is how many weighted deals the plain odds count for. They keep every possible cell above 0.
	plainWorth = 3
)

// Tells reweighs a view's plain odds. Walking is as in [Options].
func Tells(ctx context.Context, chances *odds.Service, v clue.View, plain *solver.Table, walking bool) (Report, error) {
	report := Report{Likely: new(*plain)}
	if !plain.Consistent ||
		!slices.ContainsFunc(v.Entries, func(e clue.Entry) bool { return e.Kind == clue.Suggestion }) {
		return report, nil
	}
	end, err := odds.BeginReading(ctx, v)
	if err != nil {
		return Report{}, err
	}
	defer end()
	r, err := Read(ctx, chances, v, Options{Deals: tellDeals, Walking: walking})
	if err != nil {
		return Report{}, err
	}
	var weighted [clue.MaxCards][clue.MaxHolders]float64
	for h := range v.Holders().All() {
		for i, w := range r.weights {
			for card := range r.deals[i][h].All() {
				weighted[card][h] += w
			}
		}
	}
	trust := r.effective / (r.effective + plainWorth)
	for card := range v.Deck.Cards().All() {
		for h := range plain.Possible[card].All() {
			if cell := &report.Likely.Odds[card][h]; *cell < 1 {
				*cell = min(trust*weighted[card][h]+(1-trust)**cell, math.Nextafter(1, 0))
			}
		}
	}
	r.describe(&report)
	if walking {
		report.DiceRooms = 0 // it is no habit where the rules impose it
	}
	return report, nil
}

// describe names a habit only for a rival who has asked twice, and only when it is likelier than all the
// others together.
func (r *Reading) describe(report *Report) {
	const worlds = 400
	var counts [clue.MaxSeats][habits]int
	var asked, rolled [clue.MaxSeats]int
	for _, e := range r.view.Entries {
		if e.Kind == clue.Suggestion && e.Holder != r.view.Viewer {
			asked[e.Holder]++
		}
	}
	for _, w := range r.Worlds(worlds) {
		for seat, style := range w.Styles {
			counts[seat][style.manner().habit]++
			if style.roomDice() > 0.5 {
				rolled[seat]++
			}
		}
	}
	for seat := range r.view.Seats().All() {
		if asked[seat] < 2 {
			continue
		}
		if habit := slices.IndexFunc(counts[seat][:], func(n int) bool { return n > worlds/2 }); habit >= 0 {
			report.Habits[seat] = Habit(habit)
		}
		if rolled[seat] > worlds/2 {
			report.DiceRooms |= seat.Set()
		}
	}
}
