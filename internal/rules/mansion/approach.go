package mansion

// passageSteps is what a secret passage costs a walker: a turn, and so an average roll.
const passageSteps = 7

// Approach returns the steps to the closest of some rooms on an empty board, and the
// room to head for: that one, or a corner whose passage shortens the way.
func Approach(from Spot, wanted RoomSet) (first Room, steps int) {
	first = Nearest(from, wanted)
	steps = Distance(from, first)
	for corner := range AllRooms.All() {
		if end, found := corner.Passage(); found {
			if via := Distance(from, corner) + passageSteps + Distance(end.Spot(), Nearest(end.Spot(), wanted)); via < steps {
				first, steps = corner, via
			}
		}
	}
	return first, steps
}

// RoomsAt returns the room that a spot is, and none for a square.
func RoomsAt(s Spot) RoomSet {
	if r, inside := s.Room(); inside {
		return r.Set()
	}
	return 0
}
