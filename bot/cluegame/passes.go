package cluegame

import (
	"slices"

	"cluebot/bot/cluegame/action"
	"cluebot/clue"
)

// notePasses keeps whether a turn's passes were given.
func (g *Game) notePasses(id clue.EntryID, d action.Draft) {
	g.Stated = slices.DeleteFunc(g.Stated, func(stated clue.EntryID) bool { return stated == id })
	if d.Literal && id > 0 {
		g.Stated = append(g.Stated, id)
	}
}

// inferredTurns are those whose passes follow from the seating and the rule.
func (g *Game) inferredTurns() (ids []clue.EntryID) {
	v := g.Clue.PublicView()
	for _, e := range v.History {
		if e.Kind == clue.Suggestion && !slices.Contains(g.Stated, e.ID) && e.Event == inferPasses(v, e.Event) {
			ids = append(ids, e.ID)
		}
	}
	return ids
}

// inferPasses leaves a seat without cards as it was, since it may have joined after the turn.
func inferPasses(v clue.View, e clue.Event) clue.Event {
	inferred := action.Draft{Event: e}.Final(v)
	for seat := range v.Seats().All() {
		if v.Players[seat].HandSize == 0 {
			inferred.Passes = inferred.Passes&^seat.Set() | e.Passes&seat.Set()
		}
	}
	return inferred
}

// reworkPasses works out again the passes of some turns, and counts those that changed.
func (g *Game) reworkPasses(ids []clue.EntryID) (changed int, _ error) {
	v := g.Clue.PublicView()
	for _, id := range ids {
		e, _ := v.Entry(id)
		reworked := inferPasses(v, e.Event)
		if reworked == e.Event {
			continue
		}
		err := g.Clue.Edit("", id, reworked)
		if err == nil && e.Void {
			err = g.Clue.Void("", id)
		}
		if err != nil {
			return 0, err
		}
		changed++
	}
	return changed, nil
}
