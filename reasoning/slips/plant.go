package slips

import (
	"slices"

	"cluebot/clue"
	"cluebot/internal/seeded"
	"cluebot/reasoning/conflict"
)

// Of 100 planted slips in a turn whose card the viewer saw, about how many are of each kind.
// They are not the weights that the odds assume, and nothing here draws on that list of slips.
const (
	plantedCards   = 45
	plantedShowers = 35
	plantedAskers  = 6
	plantedHands   = 6
	plantedSeen    = 8
)

// Plant returns a true view as it would be with one slip: in a suggestion, counted from 0, in the card seen
// in it, or in the viewer's hand. It also returns the correction that undoes the slip. A seed makes the same slip
// however long the log has grown, and a slip in a suggestion that is still to come changes nothing.
func Plant(v clue.View, suggestion int, seed seeded.Seed) (clue.View, conflict.Correction) {
	p := planter{view: v, rng: seed.Fast()}
	slip, ok := p.slipAt(suggestion)
	if !ok {
		return v, conflict.Correction{}
	}
	truth, _ := v.Entry(slip.Entry)
	slipped := slip.Apply(v)
	slipped.History = slipped.Entries
	return slipped.WithNextPlayer(v.NextPlayer()),
		conflict.Correction{Entry: truth.ID, Event: truth.Event, Shown: p.shownIn(truth.ID)}
}

type planter struct {
	view clue.View
	rng  seeded.Fast
}

func (p *planter) slipAt(suggestion int) (conflict.Correction, bool) {
	lot := func(share, among int) bool { return p.rng.Unit()*float64(among) < float64(share) }
	hand := slices.IndexFunc(p.view.Entries, func(e clue.Entry) bool { return e.Kind == clue.Hand && e.Cards != 0 })
	if lot(plantedHands, 100) && hand >= 0 {
		e := p.view.Entries[hand]
		return p.swapped(e, seeded.Bit(&p.rng, e.Cards), p.view.Deck.Cards())
	}
	turns := slices.DeleteFunc(slices.Clone(p.view.Entries), func(e clue.Entry) bool {
		return e.Kind != clue.Suggestion
	})
	if suggestion >= len(turns) {
		return conflict.Correction{}, false
	}
	turn := turns[suggestion]
	shown := p.shownIn(turn.ID)
	isAsker := turn.Holder == p.view.Viewer
	askers := p.view.Seats() &^ turn.Shows &^ turn.Holder.Set() &^ p.view.Viewer.Set()
	unseen := turn.Cards
	for _, card := range shown {
		unseen &^= card.Cards
	}
	switch {
	case lot(plantedSeen, 100-plantedHands) && isAsker && len(shown) > 0:
		return p.swapped(shown[0], shown[0].Cards, turn.Cards)
	case lot(plantedAskers, plantedAskers+plantedCards+plantedShowers) && !isAsker && askers != 0:
		turn.Holder = p.oneOf(askers)
	case lot(plantedCards, plantedCards+plantedShowers) && unseen != 0:
		out := seeded.Bit(&p.rng, unseen)
		return p.swapped(turn, out, p.view.Deck.Groups()[p.view.Deck.CategoryOf(out.First())])
	default:
		return p.misanswered(turn), true
	}
	turn.Passes = p.view.Passes(turn.Holder, turn.Shows)
	return conflict.Correction{Entry: turn.ID, Event: turn.Event, Shown: shown}, true
}

func (p *planter) shownIn(turn clue.EntryID) []clue.Entry {
	return slices.DeleteFunc(slices.Clone(p.view.Entries), func(e clue.Entry) bool {
		return e.Kind != clue.Shown || e.After != turn
	})
}

func (p *planter) oneOf(seats clue.HolderSet) clue.Holder {
	return clue.Holder(seeded.Bit(&p.rng, clue.CardSet(seats)).First())
}

func (p *planter) swapped(e clue.Entry, out, among clue.CardSet) (conflict.Correction, bool) {
	if among&^e.Cards == 0 {
		return conflict.Correction{}, false
	}
	e.Cards ^= out | seeded.Bit(&p.rng, among&^e.Cards)
	return conflict.Correction{Entry: e.ID, Event: e.Event, Shown: p.shownIn(e.ID)}, true
}

// misanswered has another player show, or nobody. An asker notes the card under whoever is said to have shown it.
func (p *planter) misanswered(turn clue.Entry) conflict.Correction {
	shown, others := p.shownIn(turn.ID), p.view.Seats()&^turn.Holder.Set()
	if p.view.Rule == clue.AllAnswer {
		turn.Shows ^= p.oneOf(others).Set()
	} else {
		// A shower's own place in the draw stands for nobody.
		turn.Shows = p.oneOf(others).Set() &^ turn.Shows
		if turn.Holder == p.view.Viewer && turn.Shows != 0 && len(shown) > 0 {
			shown[0].Holder = turn.Shows.First()
		}
	}
	turn.Passes = p.view.Passes(turn.Holder, turn.Shows)
	shown = slices.DeleteFunc(shown, func(card clue.Entry) bool { return !turn.Shows.Has(card.Holder) })
	return conflict.Correction{Entry: turn.ID, Event: turn.Event, Shown: shown}
}
