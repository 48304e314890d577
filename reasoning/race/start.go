package race

import (
	"cluebot/clue"
	"cluebot/clue/mansion"
	"cluebot/reasoning/rivals"
	"cluebot/solver"
)

// A start is what all the playouts of one view share. None of them changes it.
type start struct {
	clue.View
	limits *solver.Limits
	// public is what everybody knows, and own is what the viewer knows.
	public, own solver.Notebook
	// peekers has a seat for each unanswered suggestion, bar the viewer's, who has seen the cards in peeked.
	peekers []clue.Holder
	peeked  clue.CardSet
	first   clue.Holder
	out     clue.HolderSet
	board   mansion.Board
}

func newStart(v clue.View, board mansion.Board) *start {
	s, public := &start{View: v, first: v.NextPlayer(), out: v.Eliminated(), board: board}, rivals.Public(v)
	s.public, s.limits = solver.NewNotebook(public)
	s.own, _ = solver.NewNotebook(v)
	for _, e := range public.Entries {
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
