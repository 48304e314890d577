package mansion

import "sync"

// RoomsAt returns the room that a spot is, and none for a square.
func RoomsAt(s Spot) RoomSet {
	if r, inside := s.Room(); inside {
		return r.Set()
	}
	return 0
}

// Stride returns where a roll ends on the shortest way into a room, with nobody in the way.
func Stride(from Spot, to Room, roll int) Spot { return strides()[from][to][roll] }

var strides = sync.OnceValue(func() *[Spots][Rooms][MaxRoll + 1]Spot {
	var ends [Spots][Rooms][MaxRoll + 1]Spot
	for from := range Spot(Spots) {
		for to := range AllRooms.All() {
			at := from
			for roll := range MaxRoll + 1 {
				ends[from][to][roll], at = at, stepToward(at, to)
			}
		}
	}
	return &ends
})

func stepToward(at Spot, to Room) Spot {
	for _, next := range neighbours()[at] {
		if Distance(next, to) == Distance(at, to)-1 && (next.IsCorridor() || next == to.Spot()) {
			return next
		}
	}
	return at
}
