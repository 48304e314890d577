package canvas

import (
	"image"
	"math"
)

// Fill paints a rectangle.
func (c *Canvas) Fill(r image.Rectangle, ink Color) {
	r = r.Intersect(c.image.Rect)
	if r.Empty() {
		return
	}
	index := c.index(ink, maxColors)
	first := c.image.Pix[c.image.PixOffset(r.Min.X, r.Min.Y):][:r.Dx()]
	for x := range first {
		first[x] = index
	}
	for y := r.Min.Y + 1; y < r.Max.Y; y++ {
		copy(c.image.Pix[c.image.PixOffset(r.Min.X, y):], first)
	}
}

// Frame paints a border just inside a rectangle.
func (c *Canvas) Frame(r image.Rectangle, width int, ink Color) {
	c.Fill(image.Rect(r.Min.X, r.Min.Y, r.Max.X, r.Min.Y+width), ink)
	c.Fill(image.Rect(r.Min.X, r.Max.Y-width, r.Max.X, r.Max.Y), ink)
	c.Fill(image.Rect(r.Min.X, r.Min.Y, r.Min.X+width, r.Max.Y), ink)
	c.Fill(image.Rect(r.Max.X-width, r.Min.Y, r.Max.X, r.Max.Y), ink)
}

// Disc paints a filled circle.
func (c *Canvas) Disc(center image.Point, radius int, ink Color) {
	c.Line(Stroke{Ink: ink, Width: 2 * radius}, center, center)
}

// A Stroke is a way to draw lines. With a Gap, they come in pieces of length Dash.
type Stroke struct {
	Ink       Color
	Width     int
	Dash, Gap int
}

// Line joins points with smooth, round-ended segments.
func (c *Canvas) Line(s Stroke, points ...image.Point) {
	travelled := 0.0
	for i := 1; i < len(points); i++ {
		travelled += c.segment(s, points[i-1], points[i], travelled)
	}
}

// segment inks each pixel by its distance from the segment, whose length it returns.
func (c *Canvas) segment(s Stroke, from, to image.Point, travelled float64) float64 {
	p, d := c.pen(s.Ink), to.Sub(from)
	squared := d.X*d.X + d.Y*d.Y
	length, edge, reach := math.Sqrt(float64(squared)), float64(s.Width+1)/2, (s.Width+1)/2
	for y := min(0, d.Y) - reach; y <= max(0, d.Y)+reach; y++ {
		left, right := min(0, d.X), max(0, d.X)
		if d.Y != 0 {
			a, b := (y-reach)*d.X/d.Y, (y+reach)*d.X/d.Y
			left, right = max(left, min(a, b)), min(right, max(a, b))
		}
		for x := left - reach; x <= right+reach; x++ {
			along := x*d.X + y*d.Y
			var distance float64
			switch {
			case along <= 0:
				distance = math.Sqrt(float64(x*x + y*y))
			case along >= squared:
				distance = math.Sqrt(float64((x-d.X)*(x-d.X) + (y-d.Y)*(y-d.Y)))
			default:
				distance = math.Abs(float64(x*d.Y-y*d.X)) / length
			}
			cover := min(shades, int((edge-distance)*shades+0.5))
			if cover > 0 && (s.Gap == 0 || int(travelled+float64(along)/max(length, 1))%(s.Dash+s.Gap) < s.Dash) {
				c.dab(from.X+x, from.Y+y, p, uint8(cover))
			}
		}
	}
	return length
}
