// Package mansion is the board of Clue: its plan, where the pawns stand, and how they walk.
//
// Everything here is public knowledge at the table. The dealer says when a pawn may move.
package mansion

import (
	"iter"
	"math/bits"
	"strings"
	"sync"
)

// The size of the plan.
const (
	Columns  = 24
	Rows     = 25
	Rooms    = 9
	MaxPawns = 6
	// MaxRoll is the most that two dice give.
	MaxRoll = 12
)

// A Room is a place on the plan, named as in the classic box. [Board.Rooms] says which card lies there.
type Room uint8

// The rooms, clockwise from the top left.
const (
	Kitchen Room = iota
	Ballroom
	Conservatory
	BilliardRoom
	Library
	Study
	Hall
	Lounge
	DiningRoom
)

// A RoomSet holds one bit for each room.
type RoomSet uint16

// AllRooms is the set of all nine.
const AllRooms RoomSet = 1<<Rooms - 1

// Set returns the set of this room alone.
func (r Room) Set() RoomSet { return 1 << r }

// Has reports whether r is in the set.
func (s RoomSet) Has(r Room) bool { return s&r.Set() != 0 }

// All yields the rooms in order.
func (s RoomSet) All() iter.Seq[Room] {
	return func(yield func(Room) bool) {
		for rest := s; rest != 0 && yield(Room(bits.TrailingZeros16(uint16(rest)))); {
			rest &= rest - 1
		}
	}
}

// Passage returns the room at the other end of a corner room's secret passage.
func (r Room) Passage() (_ Room, found bool) {
	for _, ends := range [...][2]Room{{Kitchen, Study}, {Conservatory, Lounge}} {
		for i, end := range ends {
			if end == r {
				return ends[1-i], true
			}
		}
	}
	return 0, false
}

// A Spot is where a pawn can be: a square, or a room as a whole.
type Spot uint16

const (
	squares = Columns * Rows
	// Spots is the length of an array indexed by [Spot].
	Spots = squares + Rooms
)

// Square returns a square, counted from zero at the top left.
func Square(column, row int) Spot { return Spot(row*Columns + column) }

// Spot returns the inside of the room.
func (r Room) Spot() Spot { return squares + Spot(r) }

// Room returns the room that a spot is. A square is none.
func (s Spot) Room() (_ Room, inside bool) { return Room(s - squares), s >= squares }

// Place returns the column and row of a square.
func (s Spot) Place() (column, row int) { return int(s) % Columns, int(s) / Columns }

// In the grid a dot is a corridor, # is closed, and a letter of roomLetters is a room's floor.
const roomLetters = "kbcplshod"

var grid = strings.Join([]string{
	"#########.####.#########",
	"kkkkkk#...bbbb...#cccccc",
	"kkkkkk..bbbbbbbb..cccccc",
	"kkkkkk..bbbbbbbb..cccccc",
	"kkkkkk..bbbbbbbb..cccccc",
	"kkkkkk..bbbbbbbb...cccc#",
	"#kkkkk..bbbbbbbb........",
	"........bbbbbbbb.......#",
	"#.................pppppp",
	"ddddd.............pppppp",
	"dddddddd..#####...pppppp",
	"dddddddd..#####...pppppp",
	"dddddddd..#####...pppppp",
	"dddddddd..#####........#",
	"dddddddd..#####...lllll#",
	"dddddddd..#####..lllllll",
	"#.........#####..lllllll",
	".................lllllll",
	"#........hhhhhh...lllll#",
	"ooooooo..hhhhhh.........",
	"ooooooo..hhhhhh........#",
	"ooooooo..hhhhhh..sssssss",
	"ooooooo..hhhhhh..sssssss",
	"ooooooo..hhhhhh..sssssss",
	"oooooo#.#hhhhhh#.#ssssss",
}, "")

// IsCorridor reports whether a spot is a square that pawns walk on.
func (s Spot) IsCorridor() bool { return s < squares && grid[s] == '.' }

// Floor returns the room that covers a square of the plan.
func (s Spot) Floor() (_ Room, covered bool) {
	i := strings.IndexByte(roomLetters, grid[s])
	return Room(i), i >= 0
}

// A Door joins a square of a room's floor to the corridor square outside it.
type Door struct {
	Room            Room
	Inside, Outside Spot
}

// Doors returns all seventeen.
func Doors() []Door {
	door := func(r Room, column, row, right, down int) Door {
		return Door{r, Square(column, row), Square(column+right, row+down)}
	}
	return []Door{
		door(Kitchen, 4, 6, 0, 1),
		door(Ballroom, 8, 5, -1, 0), door(Ballroom, 9, 7, 0, 1),
		door(Ballroom, 14, 7, 0, 1), door(Ballroom, 15, 5, 1, 0),
		door(Conservatory, 18, 4, 0, 1),
		door(BilliardRoom, 18, 9, -1, 0), door(BilliardRoom, 22, 12, 0, 1),
		door(Library, 20, 14, 0, -1), door(Library, 17, 16, -1, 0),
		door(Study, 17, 21, 0, -1),
		door(Hall, 11, 18, 0, -1), door(Hall, 12, 18, 0, -1), door(Hall, 14, 20, 1, 0),
		door(Lounge, 6, 19, 0, -1),
		door(DiningRoom, 7, 12, 1, 0), door(DiningRoom, 6, 15, 0, 1),
	}
}

// starts are in the order of [Board.Pawns].
var starts = [MaxPawns]Spot{Square(7, 24), Square(0, 17), Square(9, 0), Square(14, 0), Square(23, 6), Square(23, 19)}

// neighbours lists the spots one step from each.
var neighbours = sync.OnceValue(func() *[Spots][]Spot {
	var next [Spots][]Spot
	join := func(a, b Spot) { next[a], next[b] = append(next[a], b), append(next[b], a) }
	for s := range Spot(squares) {
		if column, _ := s.Place(); s.IsCorridor() && column+1 < Columns && (s + 1).IsCorridor() {
			join(s, s+1)
		}
		if s.IsCorridor() && (s + Columns).IsCorridor() {
			join(s, s+Columns)
		}
	}
	for _, door := range Doors() {
		join(door.Room.Spot(), door.Outside)
	}
	return &next
})

// NoWay is the distance to a place that cannot be reached.
const NoWay = 255

// A field holds the steps between one spot and every other.
type field [Spots]uint8

// A closed set marks the squares that cannot be stepped on.
type closed [Spots]bool

// spread measures from a spot. No route crosses a room.
func spread(from Spot, shut *closed) *field {
	var steps field
	for i := range steps {
		steps[i] = NoWay
	}
	next := neighbours()
	steps[from] = 0
	for queue := append(make([]Spot, 0, 256), from); len(queue) > 0; queue = queue[1:] {
		for _, to := range next[queue[0]] {
			if steps[to] != NoWay || shut[to] {
				continue
			}
			steps[to] = steps[queue[0]] + 1
			if to < squares {
				queue = append(queue, to)
			}
		}
	}
	return &steps
}

var emptyBoard = sync.OnceValue(func() (fields [Rooms]*field) {
	for r := range AllRooms.All() {
		fields[r] = spread(r.Spot(), &closed{})
	}
	return fields
})

// Distance counts the steps from a spot into a room, on foot and with nobody in the way.
func Distance(from Spot, to Room) int { return int(emptyBoard()[to][from]) }

// Nearest returns the closest of some rooms on foot, and the first of those that tie.
func Nearest(from Spot, among RoomSet) (nearest Room) {
	least := NoWay + 1
	for r := range among.All() {
		if steps := Distance(from, r); steps < least {
			nearest, least = r, steps
		}
	}
	return nearest
}
