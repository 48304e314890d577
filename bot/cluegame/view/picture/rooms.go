package picture

import (
	"image"
	"slices"
	"strings"

	"cluebot/bot/canvas"
	"cluebot/clue"
	"cluebot/clue/mansion"
)

// An interior is the part of a room's floor that holds its name and contents.
type interior cells

var interiors = [mansion.Rooms]interior{
	{0, 1, 6, 6}, {8, 2, 16, 8}, {18, 1, 24, 5}, {18, 8, 24, 13}, {18, 14, 23, 19},
	{18, 21, 24, 25}, {9, 18, 15, 25}, {0, 19, 7, 24}, {0, 10, 8, 16},
}

func (i interior) area() image.Rectangle { return cells(i).outline().Inset(wallWidth + 2) }

// labelRoom is the width of a card's label, which fits in the narrowest room.
const labelRoom = 5*square - 2*(wallWidth+2) - 6

// A piece is something to lay out: a line of a room's name, a pawn, a weapon or an item of a key.
type piece struct {
	size image.Point
	draw func(c surface, centre image.Point)
}

// A shelf is pieces side by side.
type shelf struct {
	size   image.Point
	pieces []piece
}

// shelve fills shelves from the left, and starts another when a piece would pass the width.
func shelve(room int, pieces ...piece) (shelves []shelf) {
	for _, p := range pieces {
		if len(shelves) == 0 || shelves[len(shelves)-1].size.X+p.size.X > room {
			shelves = append(shelves, shelf{})
		}
		s := &shelves[len(shelves)-1]
		s.size, s.pieces = image.Pt(s.size.X+p.size.X, max(s.size.Y, p.size.Y)), append(s.pieces, p)
	}
	return shelves
}

func stackHeight(shelves []shelf) (height int) {
	for _, s := range shelves {
		height += s.size.Y
	}
	return height
}

func drawShelves(c surface, area image.Rectangle, shelves []shelf) {
	middle := canvas.Middle(area)
	y := middle.Y - stackHeight(shelves)/2
	for _, s := range shelves {
		x := middle.X - s.size.X/2
		for _, p := range s.pieces {
			p.draw(c, image.Pt(x+p.size.X/2, y+s.size.Y/2))
			x += p.size.X
		}
		y += s.size.Y
	}
}

// furnish arranges a room as fully as it has space for. The weapons give way first, and then its name.
func (h *house) furnish(r mansion.Room) []shelf {
	area := interiors[r].area()
	var pawns, weapons []piece
	for _, p := range h.pawns {
		if p.At == r.Spot() {
			pawns = append(pawns, piece{p.size(), p.draw})
		}
	}
	for weapon := range h.board.Weapons[r].All() {
		weapons = append(weapons, piece{image.Pt(46, 46), func(c surface, at image.Point) {
			h.icons[weapon].drawAt(c, at, 2, h.toneIn(r, gilt))
		}})
	}
	for _, title := range h.titles(r) {
		for _, contents := range [][]piece{slices.Concat(pawns, weapons), pawns} {
			shelves := slices.Concat(title, shelve(area.Dx(), contents...))
			if stackHeight(shelves) <= area.Dy() {
				return shelves
			}
		}
	}
	const crowdAcross = 3
	for i := range pawns {
		pawns[i].size = image.Pt(area.Dx()/crowdAcross, 2*pawnRadius) // they stand shoulder to shoulder
	}
	return shelve(area.Dx(), pawns...)
}

// toneIn is the colour of what stands in a room, which is dark if the room is lit.
func (h *house) toneIn(r mansion.Room, unlit canvas.Color) canvas.Color {
	if h.reach&r.Set() != 0 {
		return night
	}
	return unlit
}

// titles are the ways to write a room's name, from the fullest to its label.
func (h *house) titles(r mansion.Room) (titles [][]shelf) {
	card, room := h.board.Rooms[r], interiors[r].area().Dx()-6
	add := func(font *canvas.Font, height int, lines ...string) {
		var pieces []piece
		for _, line := range lines {
			pieces = append(pieces, piece{image.Pt(room, height), func(c surface, at image.Point) {
				c.Centered(font, at, h.toneIn(r, cream), line)
			}})
		}
		titles = append(titles, shelve(room, pieces...))
	}
	name := drawable(h.setup.Deck.Name(card))
	// Names that differ only in what the font lacks are told apart by their labels.
	twin := slices.ContainsFunc(h.board.Rooms[:], func(other clue.Card) bool {
		return other != card && strings.EqualFold(drawable(h.setup.Deck.Name(other)), name)
	})
	switch {
	case name == "" || twin:
	case bold.Width(name) <= room:
		add(bold, 34, name)
	default:
		add(roomName, 27, wrapped(roomName, name, room)...)
	}
	add(roomName, 27, h.label(card))
	return titles
}
