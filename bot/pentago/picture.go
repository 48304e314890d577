package pentago

import (
	"fmt"
	"image"
	"math"
	"strings"

	"cluebot/bot/canvas"
	"cluebot/bot/chat"
	"cluebot/internal/i18n"
)

// A lastMove is marked on a Pentago board.
type lastMove struct {
	// Marble is where the marble is now.
	Marble Cell
	// Twist counts only if Turned is set.
	Twist  Twist
	Turned bool
}

const (
	width       = 720
	boardEdge   = 60
	cellPitch   = 104
	quadrantGap = 16
	marbleSize  = 40

	paper        canvas.Color = 0xfafaf7
	white        canvas.Color = 0xffffff
	ink          canvas.Color = 0x14181f
	faint        canvas.Color = 0xa3a9b1
	rule         canvas.Color = 0xdfe1e3
	amber        canvas.Color = 0xf2b632
	quadrantWood canvas.Color = 0x8a3b32
	emptyHole    canvas.Color = 0x6e2c25
)

var coordinates, cellNames = canvas.Bold(36), canvas.Medium(32)

// picture draws a board. A ring marks the last marble, and an arrow the last turn.
func picture(p *i18n.Printer, board Position, last *lastMove) (chat.File, error) {
	data, err := canvas.Draw(width, width, paper, func(c *canvas.Canvas) { drawMarbles(c, board, last) })
	return chat.File{Name: "pentago.png", Alt: describe(p, board, last), Data: data}, err
}

func drawMarbles(c *canvas.Canvas, board Position, last *lastMove) {
	for i := range size {
		centre := cellCentre(at(i, i))
		c.Centered(coordinates, image.Pt(centre.X, boardEdge/2), ink, string(rune('a'+i)))
		c.Centered(coordinates, image.Pt(boardEdge/2, centre.Y), ink, fmt.Sprint(i+1))
	}
	for q := range bottomRight + 1 {
		c.Fill(quadrantArea(q), quadrantWood)
	}
	if last != nil && last.Turned {
		drawTwist(c, last.Twist)
	}
	for cell := range (board.Empty() | board[White] | board[black]).All() {
		drawCell(c, board, cell, last != nil && last.Marble == cell)
	}
}

func cellCentre(cell Cell) image.Point {
	along := func(i int) int { return boardEdge + i*cellPitch + cellPitch/2 + i/3*quadrantGap }
	column, row := cell.Place()
	return image.Pt(along(column), along(row))
}

func quadrantArea(q Quadrant) image.Rectangle {
	middle := cellCentre(at(int(q%2)*3+1, int(q/2)*3+1))
	return image.Rectangle{middle, middle}.Inset(-3 * cellPitch / 2)
}

func drawCell(c *canvas.Canvas, board Position, cell Cell, latest bool) {
	centre, fill, mark := cellCentre(cell), white, ink
	switch {
	case board.Empty().Has(cell):
		c.Disc(centre, marbleSize*7/8, emptyHole)
		c.Centered(cellNames, centre, rule, cell.String())
		return
	case board[black].Has(cell):
		fill, mark = ink, white
	}
	if latest {
		c.Disc(centre, marbleSize+10, amber)
		c.Disc(centre, marbleSize+2, ink)
	} else {
		c.Disc(centre, marbleSize+2, faint)
	}
	c.Disc(centre, marbleSize, fill)
	if board.Fives().Has(cell) {
		c.Centered(coordinates, centre, mark, "5")
	}
}

// drawTwist frames a quadrant, with an arrowhead on each side to show which way it went.
func drawTwist(c *canvas.Canvas, t Twist) {
	const head = 11
	area, sense := quadrantArea(t.Quadrant()).Inset(-4), 1.0
	if t.Direction() == anticlockwise {
		sense = -1
	}
	c.Frame(area, 6, amber)
	for side := range 4 {
		sin, cos := math.Sincos(float64(side) * math.Pi / 2)
		// The top side, turned into place. Arrowheads sit between two cells.
		at := func(along, out float64) image.Point {
			x, y := sense*(cellPitch/2+along), -float64(area.Dy()/2-3)-out
			return canvas.Middle(area).Add(image.Pt(int(math.Round(x*cos-y*sin)), int(math.Round(x*sin+y*cos))))
		}
		c.Line(canvas.Stroke{Ink: amber, Width: 7}, at(-head, head), at(head, 0), at(-head, -head))
	}
}

func describe(p *i18n.Printer, board Position, last *lastMove) string {
	alt := p.Say("A Pentago board.")
	for side, marbles := range board {
		var cells []string
		for cell := range marbles.All() {
			cells = append(cells, cell.String())
		}
		if len(cells) > 0 {
			alt += " " + p.Say("{side}: {cells}.", sideName(p, Side(side)), strings.Join(cells, ", "))
		}
	}
	if last != nil {
		alt += " " + p.Say("The last marble is on {cell}.", last.Marble)
	}
	return alt
}
