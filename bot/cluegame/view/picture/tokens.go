package picture

import (
	"image"

	"cluebot/bot/canvas"
	"cluebot/bot/cluegame/view/render"
	"cluebot/clue"
	"cluebot/clue/mansion"
)

const (
	pawnRadius = 24
	ringRadius = 30
)

var pawnLetters = canvas.Bold(26)

// A livery is the colour of a pawn, and of its letters.
type livery struct{ fill, letters canvas.Color }

// liveries are by starting square.
var liveries = [mansion.MaxPawns]livery{
	{0xd11f35, white}, {0xf0bd2c, night}, {white, night}, {0x17803f, white}, {0x1c68cf, white}, {0x8a3cb5, white},
}

// A pawn is round if someone plays it, and square if not.
type pawn struct {
	mansion.Pawn
	livery
	mark   string
	toPlay bool
}

func (h *house) castPawns() (pawns []pawn) {
	var suspects []clue.Player
	for i, p := range h.board.Pawns {
		if p.Present {
			pawns = append(pawns, pawn{Pawn: p, livery: liveries[i], toPlay: p.Seat.IsSeat() && p.Seat == h.turn})
			suspects = append(suspects, clue.Player{Name: drawable(h.setup.Deck.Short(p.Suspect))})
		}
	}
	// Pawns need what a grid's columns do: two letters each that no other has.
	marks := render.Words{Printer: h.Printer}.ColumnHeads(suspects)
	for i := range pawns {
		pawns[i].mark = marks[i]
	}
	return pawns
}

// size is the space that a pawn takes in a room. A ring may lap over the gaps round it.
func (p pawn) size() image.Point {
	if p.toPlay {
		return image.Pt(2*ringRadius-2, 2*ringRadius-4)
	}
	return image.Pt(2*pawnRadius+2, 2*pawnRadius+1)
}

func (p pawn) draw(c surface, at image.Point) {
	if p.toPlay {
		c.Disc(at, ringRadius, night)
		c.Disc(at, ringRadius-2, amber)
	}
	if p.Seat.IsSeat() {
		c.Disc(at, pawnRadius, night)
		c.Disc(at, pawnRadius-1, white)
		c.Disc(at, pawnRadius-3, p.fill)
	} else {
		tile := image.Rectangle{at, at}.Inset(-21)
		drawRounded(c, tile, 3, night)
		drawRounded(c, tile.Inset(2), 2, p.fill)
	}
	c.Centered(pawnLetters, at.Add(image.Pt(0, 1)), p.letters, p.mark)
}

func drawRounded(c surface, r image.Rectangle, radius int, tone canvas.Color) {
	in := image.Rectangle{r.Min, r.Max.Sub(image.Pt(1, 1))}.Inset(radius)
	for _, corner := range []image.Point{in.Min, in.Max, {in.Min.X, in.Max.Y}, {in.Max.X, in.Min.Y}} {
		c.Line(canvas.Stroke{Ink: tone, Width: 2*radius + 1}, corner, corner)
	}
	c.Fill(image.Rect(in.Min.X, r.Min.Y, in.Max.X+1, r.Max.Y), tone)
	c.Fill(image.Rect(r.Min.X, in.Min.Y, r.Max.X, in.Max.Y+1), tone)
}

func drawDie(c surface, at image.Point, face uint8) {
	drawRounded(c, image.Rectangle{at, at.Add(image.Pt(1, 1))}.Inset(-24), 8, cream)
	if face%2 == 1 {
		c.Disc(at, 5, night)
	}
	// The other pips come in opposite pairs.
	for i, pip := range []image.Point{{13, -13}, {13, 13}, {13, 0}} {
		if i < int(face/2) {
			c.Disc(at.Add(pip), 5, night)
			c.Disc(at.Sub(pip), 5, night)
		}
	}
}

func drawSealed(c surface, at image.Point) {
	r := image.Rect(-50, -33, 51, 34).Add(at)
	drawRounded(c, r, 4, paleTile)
	c.Line(canvas.Stroke{Ink: grout, Width: 2}, at.Add(image.Pt(-47, 30)),
		at.Add(image.Pt(0, -6)), at.Add(image.Pt(47, 30)))
	c.Fill(image.Rect(-14, -8, 15, 0).Add(at), paleTile)
	c.Line(canvas.Stroke{Ink: brass, Width: 3}, at.Add(image.Pt(-47, -30)),
		at.Add(image.Pt(0, 6)), at.Add(image.Pt(47, -30)))
	c.Disc(at.Add(image.Pt(0, 3)), 17, crimson)
	c.Centered(bold, at.Add(image.Pt(0, 4)), cream, "?")
}

// An icon is a thing drawn in a few strokes, about its centre. Without any it is a diamond.
type icon []struct {
	width  int
	points []image.Point
}

func (shape icon) drawAt(c surface, at image.Point, scale int, tone canvas.Color) {
	if shape == nil {
		shape = icon{{3, []image.Point{{0, -7}, {6, 0}, {0, 7}, {-6, 0}, {0, -7}}}}
	}
	for _, stroke := range shape {
		points := make([]image.Point, len(stroke.points))
		for i, p := range stroke.points {
			points[i] = at.Add(p.Mul(scale))
		}
		c.Line(canvas.Stroke{Ink: tone, Width: stroke.width * scale}, points...)
	}
}

var classicIcons = []struct {
	weapon string
	shape  icon
}{
	{
		"Knife", icon{
			{3, []image.Point{{-8, 8}, {-3, 3}}}, {2, []image.Point{{-7, -1}, {1, 7}}},
			{3, []image.Point{{-3, 1}, {3, -6}, {9, -9}, {6, -3}, {-1, 3}, {6, -6}}},
		},
	},
	{
		"Candlestick", icon{
			{3, []image.Point{{0, -10}, {0, -8}}}, {5, []image.Point{{0, -2}, {0, 2}}},
			{2, []image.Point{{-5, 3}, {5, 3}}}, {3, []image.Point{{0, 3}, {0, 9}, {-6, 9}, {6, 9}}},
		},
	},
	{
		"Revolver", icon{
			{3, []image.Point{{-7, -7}, {-5, -5}, {10, -5}}},
			{5, []image.Point{{1, -3}, {-5, -3}, {-8, 6}}}, {1, []image.Point{{2, 0}, {1, 4}, {-5, 4}}},
		},
	},
	{"Lead Pipe", icon{{5, []image.Point{{-8, 8}, {1, -5}, {8, -6}}}, {3, []image.Point{{8, -10}, {9, -2}}}}},
	{"Rope", icon{{3, []image.Point{{-8, 9}, {3, 2}, {6, -3}, {4, -8}, {0, -9}, {-4, -8}, {-6, -3}, {-3, 2}, {8, 9}}}}},
	{
		"Wrench", icon{
			{5, []image.Point{{-7, 7}, {1, -1}}}, {4, []image.Point{{3, -9}, {-1, -6}, {0, 0}, {6, 1}, {9, -3}}},
		},
	},
}

// weaponIcons finds the classic weapons in a deck, under any of their names.
func weaponIcons(deck *clue.Deck) map[clue.Card]icon {
	icons := map[clue.Card]icon{}
	for _, classic := range classicIcons {
		if card, found := deck.Counterpart(classic.weapon, deck.Weapons()); found {
			icons[card] = classic.shape
		}
	}
	return icons
}
