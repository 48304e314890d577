package mansion

import "cmp"

// A Seeker is a pawn that makes for the nearest room that it wants.
type Seeker struct {
	At       Spot
	Summoned bool
	// Best are the wanted rooms that it prefers, when a roll gives the choice.
	Wanted, Best RoomSet
}

// Stays reports whether it was summoned to a room that it wants.
func (s Seeker) Stays() bool { return s.Summoned && s.Wanted&RoomsAt(s.At) != 0 }

// Passage returns the end of a secret passage, if that is wanted or shortens the way.
func (s Seeker) Passage() (end Room, takes bool) {
	here, inside := s.At.Room()
	end, takes = here.Passage()
	if !inside || !takes {
		return 0, false
	}
	first, _ := approach(s.At, s.elsewhere())
	return end, s.Wanted.Has(end) || first == here
}

// Goal is where to take a roll that can enter some rooms. Short of a wanted
// one, a room on the way gives a suggestion where a corridor gives none.
func (s Seeker) Goal(reach RoomSet) Room {
	wanted := s.elsewhere()
	if found := cmp.Or(reach&s.Best, reach&wanted); found != 0 {
		return Nearest(s.At, found)
	}
	first, least := approach(s.At, wanted)
	if first.Spot() == s.At {
		first = Nearest(s.At, wanted)
	}
	for r := range reach.All() {
		if _, steps := approach(r.Spot(), wanted); steps < least {
			first, least = r, steps
		}
	}
	return first
}

// Move returns where its turn ends, with nobody in the way.
func (s Seeker) Move(roll int) Spot {
	if s.Stays() {
		return s.At
	}
	if end, takes := s.Passage(); takes {
		return end.Spot()
	}
	return Stride(s.At, s.Goal(inReach(s.At, roll)), roll)
}

// elsewhere leaves out the room that it is in, which a move cannot end in.
func (s Seeker) elsewhere() RoomSet {
	here := RoomsAt(s.At)
	return cmp.Or(s.Wanted&^here, AllRooms&^here)
}

func inReach(from Spot, roll int) (reach RoomSet) {
	for r := range Room(Rooms) {
		if steps := Distance(from, r); steps > 0 && steps <= roll {
			reach |= r.Set()
		}
	}
	return reach
}

// passageSteps is what a secret passage costs a walker: a turn, and so an average roll.
const passageSteps = 7

// approach returns the steps to the closest of some rooms, and the room to head
// for: that one, or a corner whose passage shortens the way.
func approach(from Spot, wanted RoomSet) (first Room, steps int) {
	first = Nearest(from, wanted)
	steps = Distance(from, first)
	if steps <= passageSteps {
		return first, steps
	}
	for corner := range AllRooms.All() {
		if end, found := corner.Passage(); found {
			beyond := Distance(end.Spot(), Nearest(end.Spot(), wanted))
			if via := Distance(from, corner) + passageSteps + beyond; via < steps {
				first, steps = corner, via
			}
		}
	}
	return first, steps
}
