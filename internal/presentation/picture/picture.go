// Package picture draws a view's odds as PNG files that read on a phone. Its
// functions are deterministic and safe for concurrent use.
package picture

import (
	"image"

	"cluebot/internal/presentation/canvas"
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
