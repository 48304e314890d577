// Package picture draws a view's odds as PNG files that read on a phone. Its
// functions are deterministic and safe for concurrent use.
package picture

import (
	"image"
	"math"

	"cluebot/bot/canvas"
	"cluebot/bot/cluegame/view/render"
)

// A surface is a [canvas.Canvas], or something that watches one.
type surface interface {
	Text(f *canvas.Font, at image.Point, ink canvas.Color, text string) int
	Centered(f *canvas.Font, at image.Point, ink canvas.Color, text string)
	Fill(r image.Rectangle, ink canvas.Color)
	Frame(r image.Rectangle, width int, ink canvas.Color)
	Disc(centre image.Point, radius int, ink canvas.Color)
	Line(s canvas.Stroke, points ...image.Point)
}

// A phone shows a picture at about half this width, so all sizes are doubled.
const (
	width  = 720
	margin = 12
)

const (
	paper canvas.Color = 0xfafaf7
	white canvas.Color = 0xffffff
	ink   canvas.Color = 0x14181f
	muted canvas.Color = 0x555c66
	faint canvas.Color = 0xa3a9b1
	rule  canvas.Color = 0xdfe1e3
	navy  canvas.Color = 0x0a2148
	amber canvas.Color = 0xf2b632
)

var (
	body      = canvas.Medium(23)
	bold      = canvas.Bold(23)
	small     = canvas.Medium(20)
	smallBold = canvas.Bold(20)
)

// rowFonts are for a heat map's digits, the cards that the envelope may hold, and the others.
type rowFonts struct{ digits, open, closed *canvas.Font }

var (
	smoothRows = rowFonts{body, bold, body}
	coarseRows = rowFonts{canvas.Medium(21).Coarse(), bold.Coarse(), body.Coarse()}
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
	c.Line(canvas.Stroke{Ink: white, Width: 4}, at.Add(image.Pt(-9, 0)),
		at.Add(image.Pt(-3, 6)), at.Add(image.Pt(9, -7)))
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
	c.Line(canvas.Stroke{Ink: ink, Width: 2}, r.Min.Add(image.Pt(1, 1)),
		at.Add(image.Pt(0, 2)), at.Add(image.Pt(11, -8)))
}
