package race

import (
	"slices"

	"cluebot/clue"
	"cluebot/solver"
)

// A start is what all the playouts of one view share. None of them changes it.
type start struct {
	clue.View
	limits
	// public is what everybody knows, and own is what the viewer knows.
	public, own notebook
	shows       []show
	// peekers has a seat for each unanswered suggestion, bar the viewer's, who has seen the cards in peeked.
	peekers []clue.Holder
	peeked  clue.CardSet
	first   clue.Holder
	out     clue.HolderSet
}

// A show is a card that changed hands before the playouts begin.
type show struct {
	by, to clue.Holder
	// among is the cards suggested, or just the one shown if the view has it.
	among clue.CardSet
}

func newStart(v clue.View) *start {
	s := &start{View: v, first: v.NextPlayer(), out: v.Eliminated()}
	public := slices.DeleteFunc(slices.Clone(v.Entries), func(e clue.Entry) bool { return e.ID.IsPrivate() })
	var k solver.Knowledge
	k.Learn(v.With(public))
	s.limits = limits{holders: slices.Collect(k.Holders.All()), cards: k.Cards, groups: k.Groups, least: k.Least, most: k.Most}
	s.public = s.newNotebook(&k)
	k.Learn(v)
	s.own = s.newNotebook(&k)
	for _, e := range public {
		for seat := range e.Shows.All() {
			s.shows = append(s.shows, show{seat, e.Holder, shownIn(v, e, seat)})
		}
		if e.Passes|e.Holder.Set() == v.Seats() && e.Holder != v.Viewer {
			s.peekers = append(s.peekers, e.Holder)
		}
	}
	for _, e := range v.Entries {
		if e.Kind == clue.Has && e.Holder == clue.FaceDown {
			s.peeked |= e.Cards
		}
	}
	return s
}

func shownIn(v clue.View, turn clue.Entry, by clue.Holder) clue.CardSet {
	for _, e := range v.Entries {
		if e.Kind == clue.Shown && e.After == turn.ID && e.Holder == by && e.Cards&turn.Cards != 0 {
			return e.Cards & turn.Cards
		}
	}
	return turn.Cards
}

func (l *limits) newNotebook(k *solver.Knowledge) notebook {
	n := notebook{may: k.May}
	k.ClausesByHolder(&n.clauses)
	(&reasoner{limits: l}).settle(&n)
	return n
}
