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

// A piece is something in a room: a line of its name, a pawn or a weapon.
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

// furnish arranges a room as fully as it has space for. The weapons' names give way
// first, then their icons, and then the room's own name is cut. Named is false if any weapon's name did.
func (h *house) furnish(r mansion.Room) (shelves []shelf, named bool) {
	area, weapons := interiors[r].area(), h.board.Weapons[r]
	var pawns, tags, icons, count []piece
	for _, p := range h.pawns {
		if p.At == r.Spot() {
			pawns = append(pawns, piece{p.size(), p.draw})
		}
	}
	for weapon := range weapons.All() {
		tags = append(tags, weaponPiece(h.icons[weapon], h.label(weapon), area.Dx()))
		icons = append(icons, weaponPiece(h.icons[weapon], "", area.Dx()))
	}
	if weapons != 0 {
		count = append(count, weaponPiece(nil, h.Say("×{n}", weapons.Len()), area.Dx()))
	}
	for _, title := range h.titles(r) {
		for i, contents := range [][]shelf{
			append(shelve(area.Dx(), pawns...), shelve(area.Dx(), tags...)...),
			append(shelve(area.Dx(), pawns...), shelve(area.Dx(), icons...)...),
			shelve(area.Dx(), slices.Concat(pawns, count)...),
		} {
			shelves, named = slices.Concat(title, contents), i == 0 || weapons == 0
			if stackHeight(shelves) <= area.Dy() {
				return shelves, named
			}
		}
	}
	return shelves, named
}

// titles are the ways to write a room's name, from the fullest to its label.
func (h *house) titles(r mansion.Room) (titles [][]shelf) {
	card, room := h.board.Rooms[r], interiors[r].area().Dx()-6
	add := func(font *canvas.Font, height int, lines ...string) {
		var pieces []piece
		for _, line := range lines {
			pieces = append(pieces, piece{image.Pt(room, height), func(c surface, at image.Point) {
				c.Centered(font, at, cream, line)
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
		add(bold, 26, name)
	case smallBold.Width(name) <= room:
		add(smallBold, 24, name)
	default:
		add(tinyBold, 20, wrapped(tinyBold, name, room)...)
	}
	add(tinyBold, 20, h.label(card))
	return titles
}

// weaponPiece is an icon and a caption, which may be empty. A long caption takes the icon's place.
func weaponPiece(shape icon, caption string, room int) piece {
	lead := iconWidth
	if lead+tiny.Width(caption) > room {
		lead = 0
	}
	size := image.Pt(lead+tiny.Width(caption), lineHeight)
	const gap = 6
	return piece{image.Pt(min(size.X+gap*min(len(caption), 1), room), size.Y), func(c surface, at image.Point) {
		left := at.X - size.X/2
		if lead > 0 {
			shape.draw(c, image.Pt(left+iconWidth/2-2, at.Y))
		}
		c.Text(tiny, image.Pt(left+lead, at.Y), gilt, caption)
	}}
}
