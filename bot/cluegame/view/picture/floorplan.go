package picture

import (
	"cmp"
	"image"
	"slices"

	"cluebot/bot/canvas"
	"cluebot/clue/mansion"
)

const (
	grout    canvas.Color = 0xbfae88
	paleTile canvas.Color = 0xefe4c8
	warmTile canvas.Color = 0xe5d7b4

	wallWidth = 4
)

// A flooring is two close tones, laid as tiles or as boards.
type flooring struct {
	base, grain canvas.Color
	tiled       bool
}

// Rooms share floorings, since each one takes palette entries for the edges of what stands on it.
var (
	slate  = flooring{0x27485f, 0x2c4f68, true}
	moss   = flooring{0x1f5140, 0x245947, true}
	walnut = flooring{0x553722, 0x4a2f1c, false}
	claret = flooring{0x5e2433, 0x531e2c, false}
	violet = flooring{0x413361, 0x48396a, true}

	floorings = [mansion.Rooms]flooring{slate, violet, moss, slate, claret, walnut, violet, moss, claret}
)

// cells are a block of squares: the first column and row, and those after the last.
type cells struct{ left, top, right, bottom int }

func (b cells) outline() image.Rectangle {
	return image.Rect(b.left*square, b.top*square, b.right*square, b.bottom*square).Add(image.Pt(margin, planTop))
}

func squareArea(s mansion.Spot) image.Rectangle {
	column, row := s.Place()
	return cells{column, row, column + 1, row + 1}.outline()
}

var sides = [...]image.Point{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}}

// edge is a strip just inside one side of a square.
func edge(area image.Rectangle, side image.Point, depth int) image.Rectangle {
	return area.Intersect(area.Add(side.Mul(square - depth)))
}

// indoors reports whether a room covers the square beside another.
func indoors(s mansion.Spot, side image.Point) bool {
	at := side.Add(image.Pt(s.Place()))
	if !at.In(image.Rect(0, 0, mansion.Columns, mansion.Rows)) {
		return false
	}
	_, covered := mansion.Square(at.X, at.Y).Floor()
	return covered
}

func drawFloors(c surface, lit mansion.RoomSet) {
	for s := range mansion.Spot(mansion.Columns * mansion.Rows) {
		area := squareArea(s)
		column, row := s.Place()
		odd := (column + row) % 2
		switch r, covered := s.Floor(); {
		case covered && lit&r.Set() != 0:
			c.Fill(area, amber)
		case covered:
			drawFlooring(c, area, floorings[r], odd == 1)
		case s.IsCorridor():
			c.Fill(area, grout)
			c.Fill(area.Inset(1), [...]canvas.Color{paleTile, warmTile}[odd])
		}
	}
}

func drawFlooring(c surface, area image.Rectangle, f flooring, odd bool) {
	c.Fill(area, f.base)
	if f.tiled {
		if odd {
			c.Fill(area, f.grain)
		}
		return
	}
	for i, board := range []image.Rectangle{
		image.Rect(0, 0, square, square/2), image.Rect(0, square/2, square, square),
	} {
		board = board.Add(area.Min)
		c.Fill(image.Rect(board.Min.X, board.Min.Y, board.Max.X, board.Min.Y+1), f.grain)
		if odd == (i == 0) {
			c.Fill(image.Rect(board.Min.X, board.Min.Y, board.Min.X+1, board.Max.Y), f.grain)
		}
	}
}

func drawWalls(c surface) {
	// A broad brass band under a narrower dark one leaves a line of brass inside each wall.
	for _, band := range []canvas.Stroke{{Ink: brass, Width: wallWidth + 1}, {Ink: night, Width: wallWidth - 1}} {
		for s := range mansion.Spot(mansion.Columns * mansion.Rows) {
			if !indoors(s, image.Point{}) {
				continue
			}
			for i, side := range sides {
				strip, next := edge(squareArea(s), side, band.Width), sides[(i+1)%len(sides)]
				if !indoors(s, side) {
					c.Fill(strip, band.Ink)
				} else if !indoors(s, side.Add(next)) {
					c.Fill(edge(squareArea(s), next, band.Width).Intersect(strip), band.Ink)
				}
			}
		}
	}
	for _, door := range mansion.Doors() {
		drawDoor(c, door)
	}
}

func outward(door mansion.Door) image.Point {
	return image.Pt(door.Outside.Place()).Sub(image.Pt(door.Inside.Place()))
}

// drawDoor opens the wall with steps of the corridor's stone, which narrow into the room.
func drawDoor(c surface, door mansion.Door) {
	out := outward(door)
	along := image.Pt(out.Y*out.Y, out.X*out.X)
	for _, step := range []struct {
		depth, inset int
		tone         canvas.Color
	}{{13, 8, brass}, {9, 4, gilt}, {5, 1, paleTile}} {
		strip := edge(squareArea(door.Inside), out, step.depth)
		c.Fill(image.Rectangle{strip.Min.Add(along.Mul(step.inset)), strip.Max.Sub(along.Mul(step.inset))}.Add(out),
			step.tone)
	}
}

// drawPassage puts a corner room's stairs outside its wall, with where they lead. Those just taken are lit.
func (h *house) drawPassage(c surface, r mansion.Room) {
	to, found := r.Passage()
	if !found {
		return
	}
	const stairs, tallest = 32, 20
	card := h.board.Rooms[to]
	sign := small.Fit(h.Say("to {room}", cmp.Or(drawable(h.setup.Deck.Short(card)), h.label(card))), 9*square-stairs-10)
	plate := image.Rect(0, -10, stairs+small.Width(sign)+10, square-1).Add(image.Pt(margin, planTop))
	if interiors[r].left > 0 {
		plate = plate.Add(image.Pt(width-margin-plate.Max.X, 0))
	}
	if interiors[r].bottom > mansion.Rows/2 {
		plate = plate.Add(image.Pt(0, planBottom-planTop+11))
	}
	ground, tone := dusk, gilt
	if trail := h.board.Trail; isPassage(trail) && slices.Contains(trail.All(), r.Spot()) {
		ground, tone = gilt, night
	}
	drawRounded(c, plate, 4, ground)
	for step := range 4 {
		c.Fill(image.Rect(5*step, 5*step, 5*step+5, tallest).Add(plate.Min).Add(image.Pt(7, 9)), tone)
	}
	c.Text(small, image.Pt(plate.Min.X+stairs, canvas.Middle(plate).Y-1), tone, sign)
}

func isPassage(trail mansion.Path) bool {
	return trail.Len == 2 && !slices.ContainsFunc(trail.All(), mansion.Spot.IsCorridor)
}

// drawTrail runs from a ring to an arrowhead. At a room it stops in the doorway.
func drawTrail(c surface, trail mansion.Path) {
	spots := trail.All()
	if len(spots) < 2 || isPassage(trail) {
		return
	}
	points := make([]image.Point, len(spots))
	for i, s := range spots {
		points[i] = canvas.Middle(squareArea(s))
	}
	last := len(spots) - 1
	for _, door := range mansion.Doors() {
		for _, end := range [][2]int{{0, 1}, {last, last - 1}} {
			if spots[end[0]] == door.Room.Spot() && spots[end[1]] == door.Outside {
				points[end[0]] = points[end[1]].Sub(outward(door).Mul(square/2 + 3))
			}
		}
	}
	heading := points[last].Sub(points[last-1])
	heading = heading.Div(max(heading.X, -heading.X, heading.Y, -heading.Y, 1))
	if spots[last].IsCorridor() {
		points[last] = points[last].Sub(heading.Mul(pawnRadius + 2))
	}
	pen, back, wing := canvas.Stroke{Ink: crimson, Width: 7},
		points[last].Sub(heading.Mul(9)), image.Pt(heading.Y, heading.X).Mul(8)
	c.Line(pen, points...)
	c.Line(pen, back.Add(wing), points[last], back.Sub(wing))
	c.Disc(points[0], 8, crimson)
	c.Disc(points[0], 4, cream)
}
