// Package slips reasons about a log that was typed at a real table, and so may hold a mistake.
//
// Each single slip that package conflict can list is a version of the log. A version weighs the chance
// of its slip times the deals that then fit, and the log as it stands is a version too. If no single
// slip explains a conflict, the versions are the log without two or three of its entries.
//
// The bot needs three calls. Each depends on the view alone, and its answer is cached and shared, so
// nobody may change it. None may be called from a pool task.
//
//   - [Odds] gives the tolerant odds, whether the log fits or not.
//   - [Questions] gives what to ask about a log that conflicts, best first.
//   - [CheckProof] says what a proved envelope rests on.
//
// [Weigh] gives the versions themselves, for the advisor, and [Plant] makes a slip, for measurements.
package slips

import (
	"context"
	"math"

	"cluebot/clue"
	"cluebot/reasoning/odds"
	"cluebot/solver"
)

// A Report is the tolerant odds of a view.
type Report struct {
	// Table is always Consistent, and counts no Deals. A cell is certain or impossible only if it is so in
	// every version. In a log that fits, any entry may be the wrong one, so that is true of few cells.
	Table *solver.Table
	// Conflicts is true if no deal fits the log as it stands.
	Conflicts bool
	// Several is true if no single slip explains the conflict.
	Several bool
	// Cut is true if the work ran out, so that some slips were weighed roughly or not at all.
	Cut bool
}

// Odds weighs the log as it stands together with every single slip in it.
func Odds(ctx context.Context, chances *odds.Service, v clue.View) (Report, error) {
	return odds.Remember(ctx, chances, v, func() (Report, error) {
		w, err := Weigh(ctx, chances, v)
		if err != nil {
			return Report{}, err
		}
		return w.Report, nil
	})
}

// unweighedShare is what the slips that nobody weighed count for, all together.
const unweighedShare = 0.02

var almostOne = math.Nextafter(1, 0)

// blend adds up the tables of the versions.
func (w *Weighing) blend() *solver.Table {
	t := &solver.Table{Consistent: true}
	add := func(part *solver.Table, share float64) {
		t.Sampled, t.Margin = t.Sampled || part.Sampled, max(t.Margin, part.Margin)
		for card := range w.view.Deck.Cards().All() {
			t.Possible[card] |= part.Possible[card]
			for h := range part.Possible[card].All() {
				t.Odds[card][h] += share * part.Odds[card][h]
			}
		}
	}
	for _, version := range w.distinct {
		add(version.table, version.weight*w.weighedShare())
	}
	if w.isPartial {
		add(beforePlay(&w.view.Setup), unweighedShare)
	}
	for card := range w.view.Deck.Cards().All() {
		for h := range t.Possible[card].All() {
			t.Odds[card][h] = min(t.Odds[card][h], almostOne)
			if t.Possible[card] == h.Set() {
				t.Odds[card][h] = 1
			}
		}
	}
	return t
}

func (w *Weighing) weighedShare() float64 {
	if w.isPartial {
		return 1 - unweighedShare
	}
	return 1
}

// beforePlay is roughly the odds that the setup alone gives. A large deck has too many deals to count them.
func beforePlay(s *clue.Setup) *solver.Table {
	t, hands := &solver.Table{}, s.Holders()&^clue.Envelope.Set()&^clue.FaceUp.Set()
	var room [clue.MaxHolders]float64
	allRoom := 0.0
	for h := range hands.All() {
		_, most := s.Size(h)
		room[h] = float64(most)
		allRoom += room[h]
	}
	set := func(card clue.Card, h clue.Holder, chance float64) {
		if chance > 0 {
			t.Possible[card] |= h.Set()
			t.Odds[card][h] = chance
		}
	}
	for card := range s.FaceUp.All() {
		set(card, clue.FaceUp, 1)
	}
	for card := range (s.Deck.Cards() &^ s.FaceUp).All() {
		hidden := 1 / float64((s.Deck.Groups()[s.Deck.CategoryOf(card)] &^ s.FaceUp).Len())
		set(card, clue.Envelope, hidden)
		for h := range hands.All() {
			set(card, h, (1-hidden)*room[h]/max(allRoom, 1))
		}
	}
	return t
}
