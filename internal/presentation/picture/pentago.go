package picture

import (
	"fmt"
	"image"
	"math"
	"strings"

	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/canvas"
	"cluebot/internal/presentation/render"
	"cluebot/internal/presentation/text"
	"cluebot/internal/rules/pentago"
)

// A LastMove is marked on a Pentago board.
type LastMove struct {
	// Marble is where the marble is now.
	Marble pentago.Cell
	// Twist counts only if Turned is set.
	Twist  pentago.Twist
	Turned bool
}

const (
	boardEdge   = 60
	cellPitch   = 104
	quadrantGap = 16
	marbleSize  = 40

	quadrantWood canvas.Color = 0x8a3b32
	emptyHole    canvas.Color = 0x6e2c25
)

var coordinates = canvas.Bold(30)

// Pentago draws a board. A ring marks the last marble, and an arrow the last turn.
func Pentago(p *text.Printer, board pentago.Position, last *LastMove) (chat.File, error) {
	data, err := canvas.Draw(width, width, paper, func(c *canvas.Canvas) { drawBoard(c, board, last) })
	return chat.File{Name: "pentago.png", Alt: pentagoAlt(p, board, last), Data: data}, err
}

func drawBoard(c surface, board pentago.Position, last *LastMove) {
	for i := range pentago.Size {
		centre := cellCentre(pentago.At(i, i))
		c.Centered(coordinates, image.Pt(centre.X, boardEdge/2), ink, string(rune('a'+i)))
		c.Centered(coordinates, image.Pt(boardEdge/2, centre.Y), ink, fmt.Sprint(i+1))
	}
	for q := range pentago.BottomRight + 1 {
		c.Fill(quadrantArea(q), quadrantWood)
	}
	if last != nil && last.Turned {
		drawTwist(c, last.Twist)
	}
	for cell := range (board.Empty() | board[pentago.White] | board[pentago.Black]).All() {
		drawCell(c, board, cell, last != nil && last.Marble == cell)
	}
}

func cellCentre(cell pentago.Cell) image.Point {
	along := func(i int) int { return boardEdge + i*cellPitch + cellPitch/2 + i/3*quadrantGap }
	column, row := cell.Place()
	return image.Pt(along(column), along(row))
}

func quadrantArea(q pentago.Quadrant) image.Rectangle {
	middle := cellCentre(pentago.At(int(q%2)*3+1, int(q/2)*3+1))
	return image.Rectangle{middle, middle}.Inset(-3 * cellPitch / 2)
}

func drawCell(c surface, board pentago.Position, cell pentago.Cell, latest bool) {
	centre, fill, mark := cellCentre(cell), white, ink
	switch {
	case board.Empty().Has(cell):
		c.Disc(centre, marbleSize*3/4, emptyHole)
		c.Centered(body, centre, rule, cell.String())
		return
	case board[pentago.Black].Has(cell):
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
func drawTwist(c surface, t pentago.Twist) {
	const head = 11
	area, sense := quadrantArea(t.Quadrant()).Inset(-4), 1.0
	if t.Direction() == pentago.Anticlockwise {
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

func pentagoAlt(p *text.Printer, board pentago.Position, last *LastMove) string {
	alt := p.Say("A Pentago board.")
	for side, marbles := range board {
		var cells []string
		for cell := range marbles.All() {
			cells = append(cells, cell.String())
		}
		if len(cells) > 0 {
			alt += " " + p.Say("{side}: {cells}.", render.Words{Printer: p}.Side(pentago.Side(side)), strings.Join(cells, ", "))
		}
	}
	if last != nil {
		alt += " " + p.Say("The last marble is on {cell}.", last.Marble)
	}
	return alt
}
