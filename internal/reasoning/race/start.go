package race

import (
	"cluebot/clue"
	"cluebot/internal/reasoning/notebook"
	"cluebot/internal/reasoning/rivals"
	"cluebot/internal/rules/mansion"
)

// A start is what all the playouts of one view share. None of them changes it.
type start struct {
	clue.View
	limits *notebook.Limits
	// public is what everybody knows, and own is what the viewer knows.
	public, own notebook.Notebook
	// peekers has a seat for each unanswered suggestion, bar the viewer's, who has seen the cards in peeked.
	peekers []clue.Holder
	peeked  clue.CardSet
	first   clue.Holder
	out     clue.HolderSet
	board   mansion.Board
}

func newStart(v clue.View, board mansion.Board) *start {
	s, public := &start{View: v, first: v.NextPlayer(), out: v.Eliminated(), board: board}, rivals.Public(v)
	s.public, s.limits = notebook.New(public)
	s.own, _ = notebook.New(v)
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
