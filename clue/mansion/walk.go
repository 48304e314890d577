package mansion

import (
	"cmp"
	"slices"

	"cluebot/clue"
)

// A Path is the spots of one move, from where it began. The zero value is no move.
type Path struct {
	Len   int               `json:"len"`
	Spots [MaxRoll + 1]Spot `json:"spots"`
}

// All returns the spots in order.
func (p Path) All() []Spot { return p.Spots[:p.Len] }

// End returns where the move stopped.
func (p Path) End() Spot { return p.Spots[p.Len-1] }

// Between returns the path of a secret passage.
func Between(from, to Room) Path { return Path{2, [MaxRoll + 1]Spot{from.Spot(), to.Spot()}} }

// A Walker is a pawn about to move, among the others as they stand.
type Walker struct {
	from Spot
	// shut has the squares that are taken now, and lasting those that will stay so.
	shut, lasting closed
	// steps are the fewest to each spot.
	steps *field
}

// Walker looks at the board from a seat's pawn.
func (b *Board) Walker(seat clue.Holder) *Walker {
	w := &Walker{from: b.Pawn(seat).At}
	for _, p := range b.Pawns {
		w.shut[p.At] = w.shut[p.At] || p.Present && p.At < squares
		w.lasting[p.At] = w.shut[p.At] && p.Retired
	}
	w.steps = spread(w.from, &w.shut)
	return w
}

// Steps counts those into a room, round the other pawns. It is 0 for the room that the pawn is in, or [NoWay].
func (w *Walker) Steps(to Room) int { return int(w.steps[to.Spot()]) }

// HemmedIn reports whether the pawn cannot take a single step.
func (w *Walker) HemmedIn() bool { return !slices.Contains(w.steps[:], 1) }

// Rooms returns those that a roll can enter.
func (w *Walker) Rooms(roll int) (rooms RoomSet) {
	for r := range AllRooms.All() {
		if steps := w.Steps(r); steps > 0 && steps <= roll {
			rooms |= r.Set()
		}
	}
	return rooms
}

// Squares returns those on which a roll can end.
func (w *Walker) Squares(roll int) []Spot {
	return slices.DeleteFunc(w.within(roll), func(s Spot) bool { return w.path(s, roll).Len == 0 })
}

// Toward returns the best use of a roll for reaching a room: into it, or else to
// the square nearest to it. The whole roll must be walked, so there is none if
// every way ends in another room. A pawn with no whole move walks as far as it can.
func (w *Walker) Toward(to Room, roll int) (_ Path, found bool) {
	rooms := w.Rooms(roll)
	if rooms.Has(to) {
		return w.path(to.Spot(), w.Steps(to)), true
	}
	left := spread(to.Spot(), &w.lasting)
	for ; roll > 0; roll-- {
		ends := w.within(roll)
		slices.SortStableFunc(ends, func(a, b Spot) int { return cmp.Compare(left[a], left[b]) })
		for _, end := range ends {
			if path := w.path(end, roll); path.Len > 0 {
				return path, true
			}
		}
		if rooms != 0 {
			break
		}
	}
	return Path{}, false
}

func (w *Walker) within(roll int) (near []Spot) {
	for s := range Spot(squares) {
		if steps := int(w.steps[s]); steps > 0 && steps <= roll {
			near = append(near, s)
		}
	}
	return near
}

// path finds a walk of just so many steps that visits no square twice.
func (w *Walker) path(to Spot, steps int) Path {
	left, used, next := spread(to, &w.shut), w.shut, neighbours()
	path := Path{Len: steps + 1}
	var extend func(at Spot, taken int) bool
	extend = func(at Spot, taken int) bool {
		path.Spots[taken] = at
		if taken == steps || at == to || taken > 0 && at >= squares {
			return taken == steps && at == to
		}
		used[at] = true
		defer func() { used[at] = w.shut[at] }()
		return slices.ContainsFunc(next[at], func(step Spot) bool {
			spare := steps - taken - 1 - int(left[step])
			// Between two squares every detour adds an even number of steps.
			return !used[step] && spare >= 0 && (spare%2 == 0 || to >= squares) && extend(step, taken+1)
		})
	}
	if !extend(w.from, 0) {
		return Path{}
	}
	return path
}
