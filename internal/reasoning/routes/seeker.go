// Package routes finds ways through the mansion: a [Seeker] makes for the nearest
// room that it wants, and an [Outlook] weighs what rooms are worth against the walk.
// It knows nothing of cards.
package routes

import (
	"cmp"

	"cluebot/internal/rules/mansion"
)

// A Seeker is a pawn that makes for the nearest room that it wants.
type Seeker struct {
	At       mansion.Spot
	Summoned bool
	// Best are the wanted rooms that it prefers, when a roll gives the choice.
	Wanted, Best mansion.RoomSet
}

// Stays reports whether it was summoned to a room that it wants.
func (s Seeker) Stays() bool { return s.Summoned && s.Wanted&mansion.RoomsAt(s.At) != 0 }

// Passage returns the end of a secret passage, if that is wanted or shortens the way.
func (s Seeker) Passage() (end mansion.Room, takes bool) {
	here, inside := s.At.Room()
	if end, takes = here.Passage(); !inside || !takes {
		return 0, false
	}
	first, _ := approach(s.At, s.elsewhere())
	return end, s.Wanted.Has(end) || first == here
}

// Goal is where to take a roll that can enter some rooms. Short of a wanted
// one, a room on the way gives a suggestion where a corridor gives none.
func (s Seeker) Goal(reach mansion.RoomSet) mansion.Room {
	wanted := s.elsewhere()
	if found := cmp.Or(reach&s.Best, reach&wanted); found != 0 {
		return mansion.Nearest(s.At, found)
	}
	first, least := approach(s.At, wanted)
	if first.Spot() == s.At {
		first = mansion.Nearest(s.At, wanted)
	}
	for r := range reach.All() {
		if _, steps := approach(r.Spot(), wanted); steps < least {
			first, least = r, steps
		}
	}
	return first
}

// Move returns where its turn ends, with nobody in the way.
func (s Seeker) Move(roll int) mansion.Spot {
	if s.Stays() {
		return s.At
	}
	if end, takes := s.Passage(); takes {
		return end.Spot()
	}
	return mansion.Stride(s.At, s.Goal(inReach(s.At, roll)), roll)
}

// elsewhere leaves out the room that it is in, which a move cannot end in.
func (s Seeker) elsewhere() mansion.RoomSet {
	here := mansion.RoomsAt(s.At)
	return cmp.Or(s.Wanted&^here, mansion.AllRooms&^here)
}

func inReach(from mansion.Spot, roll int) (reach mansion.RoomSet) {
	for r := range mansion.Room(mansion.Rooms) {
		if steps := mansion.Distance(from, r); steps > 0 && steps <= roll {
			reach |= r.Set()
		}
	}
	return reach
}

// passageSteps is what a secret passage costs a walker: a turn, and so an average roll.
const passageSteps = 7

// approach returns the steps to the closest of some rooms, and the room to head
// for: that one, or a corner whose passage shortens the way.
func approach(from mansion.Spot, wanted mansion.RoomSet) (first mansion.Room, steps int) {
	first = mansion.Nearest(from, wanted)
	if steps = mansion.Distance(from, first); steps <= passageSteps {
		return first, steps
	}
	for corner := range mansion.AllRooms.All() {
		if end, found := corner.Passage(); found {
			beyond := mansion.Distance(end.Spot(), mansion.Nearest(end.Spot(), wanted))
			if via := mansion.Distance(from, corner) + passageSteps + beyond; via < steps {
				first, steps = corner, via
			}
		}
	}
	return first, steps
}
