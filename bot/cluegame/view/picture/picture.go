// Package picture draws a view's odds as PNG files that read on a phone. Its
// functions are deterministic and safe for concurrent use.
package picture

import (
	"image"
	"math"

	"cluebot/bot/canvas"
	"cluebot/bot/chat"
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

// A phone shows a picture at about a third of this width, so text is 26 px or more wherever it fits.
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
	body      = canvas.Medium(31)
	bold      = canvas.Bold(31)
	small     = canvas.Medium(27)
	smallBold = canvas.Bold(27)
	headline  = canvas.Bold(44)
)

// categoryTones tell the categories apart, in the deck's order.
var categoryTones = [...]canvas.Color{0xc2334d, 0x5a6b80, 0x2e8b57, 0x8a5cd0, 0xc77a1a}

// file draws a picture of the usual width.
func file(name, alt string, height int, ground canvas.Color, draw func(surface)) (chat.File, error) {
	data, err := canvas.Draw(width, height, ground, func(c *canvas.Canvas) { draw(c) })
	return chat.File{Name: name, Alt: alt, Data: data}, err
}

// rightAligned writes text that ends at a point.
func rightAligned(c surface, f *canvas.Font, end image.Point, tone canvas.Color, text string) {
	c.Text(f, end.Sub(image.Pt(f.Width(text), 0)), tone, text)
}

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

func drawTick(c surface, at image.Point, tone canvas.Color) {
	c.Line(
		canvas.Stroke{Ink: tone, Width: 5},
		at.Add(image.Pt(-12, 0)),
		at.Add(image.Pt(-4, 8)),
		at.Add(image.Pt(12, -9)),
	)
}

func drawCross(c surface, at image.Point, reach int, pen canvas.Stroke) {
	c.Line(pen, at.Add(image.Pt(-reach, -reach)), at.Add(image.Pt(reach, reach)))
	c.Line(pen, at.Add(image.Pt(-reach, reach)), at.Add(image.Pt(reach, -reach)))
}

func drawEye(c surface, at image.Point) {
	for _, lid := range []int{-1, 1} {
		c.Line(canvas.Stroke{Ink: ink, Width: 3}, at.Add(image.Pt(-18, 0)), at.Add(image.Pt(-9, 8*lid)),
			at.Add(image.Pt(0, 10*lid)), at.Add(image.Pt(9, 8*lid)), at.Add(image.Pt(18, 0)))
	}
	c.Disc(at, 5, ink)
}

func drawEnvelope(c surface, at image.Point) {
	r := image.Rect(-21, -14, 21, 14).Add(at)
	c.Fill(r, white)
	c.Frame(r, 3, ink)
	c.Line(
		canvas.Stroke{Ink: ink, Width: 3},
		r.Min.Add(image.Pt(2, 2)),
		at.Add(image.Pt(0, 3)),
		at.Add(image.Pt(18, -12)),
	)
}
