// Package canvas draws text and shapes on an opaque picture of at most 256
// colours, and encodes it as a PNG. The same calls always give the same bytes.
package canvas

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"slices"
	"sync"
)

// A Color is opaque, and written 0xRRGGBB.
type Color uint32

// RGBA implements [color.Color].
func (c Color) RGBA() (r, g, b, a uint32) {
	return uint32(c>>16&0xff) * 0x101, uint32(c>>8&0xff) * 0x101, uint32(c&0xff) * 0x101, 0xffff
}

// mix lays some shades of ink over the colour.
func (c Color) mix(ink Color, cover uint8) Color {
	var mixed Color
	for shift := 0; shift < 24; shift += 8 {
		mixed |= ((c>>shift&0xff)*Color(shades-cover) + (ink>>shift&0xff)*Color(cover)) / shades << shift
	}
	return mixed
}

// shades is the steps from bare to fully inked. A few smooth an edge and spare the palette.
const shades = 4

// Blended edges stop short of filling the palette, so that later inks stay true.
const (
	maxColors = 256
	maxBlends = 224
)

// A Canvas is one picture being drawn, by one goroutine. It clips what falls outside.
type Canvas struct {
	image   image.Paletted
	colors  []Color
	pens    []pen
	encoder png.EncoderBuffer
	encoded bytes.Buffer
}

// A pen remembers what its ink makes of each palette entry. Zero is not worked out yet.
type pen struct {
	ink  Color
	over [maxColors][shades + 1]uint8
}

var spare = sync.Pool{New: func() any { return new(Canvas) }}

// Draw hands paint a blank canvas, which it must not keep, and returns the result as a PNG.
func Draw(width, height int, background Color, paint func(*Canvas)) ([]byte, error) {
	c := spare.Get().(*Canvas)
	defer spare.Put(c)
	pixels := slices.Grow(c.image.Pix[:0], width*height)[:width*height]
	clear(pixels)
	c.image = image.Paletted{
		Pix: pixels, Stride: width, Rect: image.Rect(0, 0, width, height), Palette: c.image.Palette[:0],
	}
	c.colors, c.pens = append(c.colors[:0], background), c.pens[:0]
	paint(c)
	return c.encode()
}

func (c *Canvas) encode() ([]byte, error) {
	for _, entry := range c.colors {
		c.image.Palette = append(c.image.Palette, entry)
	}
	// The encoder packs a palette of up to 16 colours pixel by pixel, which is slow.
	for len(c.image.Palette) <= 16 {
		c.image.Palette = append(c.image.Palette, color.Black)
	}
	c.encoded.Reset()
	encoder := png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: oneBuffer{&c.encoder}}
	if err := encoder.Encode(&c.encoded, &c.image); err != nil {
		return nil, fmt.Errorf("encoding a picture: %w", err)
	}
	return bytes.Clone(c.encoded.Bytes()), nil
}

type oneBuffer struct{ buffer *png.EncoderBuffer }

func (b oneBuffer) Get() *png.EncoderBuffer { return b.buffer }
func (oneBuffer) Put(*png.EncoderBuffer)    {}

// index finds or adds a palette entry. Once there are limit entries, it gives the nearest.
func (c *Canvas) index(want Color, limit int) uint8 {
	if i := slices.Index(c.colors, want); i >= 0 {
		return uint8(i)
	}
	if len(c.colors) < limit {
		c.colors = append(c.colors, want)
		return uint8(len(c.colors) - 1)
	}
	nearest := slices.MinFunc(c.colors, func(a, b Color) int { return a.distance(want) - b.distance(want) })
	return uint8(slices.Index(c.colors, nearest))
}

func (c Color) distance(other Color) (squared int) {
	for shift := 0; shift < 24; shift += 8 {
		d := int(c>>shift&0xff) - int(other>>shift&0xff)
		squared += d * d
	}
	return squared
}

// pen returns the pen of an ink, which is good until the next call.
func (c *Canvas) pen(ink Color) *pen {
	for i := range c.pens {
		if c.pens[i].ink == ink {
			return &c.pens[i]
		}
	}
	c.pens = append(c.pens, pen{ink: ink})
	return &c.pens[len(c.pens)-1]
}

// dab covers a pixel with 1 to all shades of ink.
func (c *Canvas) dab(x, y int, p *pen, cover uint8) {
	if !image.Pt(x, y).In(c.image.Rect) {
		return
	}
	pixel := &c.image.Pix[y*c.image.Stride+x]
	known := &p.over[*pixel][cover]
	if *known == 0 {
		limit := maxBlends
		if cover == shades {
			limit = maxColors
		}
		*known = c.index(c.colors[*pixel].mix(p.ink, cover), limit)
	}
	*pixel = *known
}
