package picture

import (
	"image"
	"math"

	"cluebot/internal/presentation/canvas"
	"cluebot/internal/presentation/render"
)

// scale has a step for each ten points. It is one hue that darkens steadily,
// so it keeps its order with any colour vision.
var scale = [...]canvas.Color{
	0xe6f0fa, 0xcde1f5, 0xb0d0ee, 0x90bce5, 0x6ea6da,
	0x3473b8, 0x2a65a8, 0x225797, 0x1b4a86, 0x153d74,
}

// shade returns the colours of a cell and of its number.
func shade(p float64) (fill, text canvas.Color) {
	step := min(int(math.Round(100*p))/10, len(scale)-1)
	if step < len(scale)/2 {
		return scale[step], ink
	}
	return scale[step], white
}

func drawOdds(c surface, box image.Rectangle, font *canvas.Font, p float64) {
	fill, text := shade(p)
	c.Fill(box, fill)
	c.Centered(font, canvas.Middle(box), text, render.Cell(p))
}

func drawCertain(c surface, box image.Rectangle) {
	at := canvas.Middle(box)
	c.Fill(box, navy)
	c.Line(canvas.Stroke{Ink: white, Width: 4}, at.Add(image.Pt(-9, 0)), at.Add(image.Pt(-3, 6)), at.Add(image.Pt(9, -7)))
}

func drawImpossible(c surface, box image.Rectangle) {
	c.Centered(body, canvas.Middle(box), 0x868d97, "×")
}

func drawUnsettled(c surface, box image.Rectangle) {
	c.Fill(box, rule)
	c.Centered(bold, canvas.Middle(box), ink, "?")
}

func drawEnvelope(c surface, at image.Point) {
	r := image.Rect(-13, -9, 13, 9).Add(at)
	c.Fill(r, white)
	c.Frame(r, 2, ink)
	c.Line(canvas.Stroke{Ink: ink, Width: 2}, r.Min.Add(image.Pt(1, 1)), at.Add(image.Pt(0, 2)), at.Add(image.Pt(11, -8)))
}
