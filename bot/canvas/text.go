package canvas

import (
	"image"
	"image/color"
	"strings"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// A Font is a Go font at one size. It keeps the glyphs that it has drawn, so
// make it once and share it. It is safe for concurrent use.
type Font struct {
	ttf    []byte
	size   int
	step   int      // between the shades that its edges use
	glyphs sync.Map // rune to *glyph, for the few hundred that the font has

	mu   sync.Mutex // a face has scratch buffers
	face func() font.Face
}

type glyph struct {
	advance int
	dots    []dot
}

// A dot is an inked pixel, placed from the glyph's origin on the baseline.
type dot struct {
	x, y  int16
	cover uint8
}

// Medium returns Go Medium at a size in pixels.
func Medium(size int) *Font { return newFont(gomedium.TTF, size) }

// Bold returns Go Bold at a size in pixels.
func Bold(size int) *Font { return newFont(gobold.TTF, size) }

// Coarse returns the font with unsmoothed edges, which compress better.
func (f *Font) Coarse() *Font {
	coarse := newFont(f.ttf, f.size)
	coarse.step = shades
	return coarse
}

func newFont(ttf []byte, size int) *Font {
	return &Font{ttf: ttf, size: size, step: 1, face: sync.OnceValue(func() font.Face {
		parsed, err := opentype.Parse(ttf)
		if err != nil {
			panic(err) // The font is compiled in.
		}
		face, err := opentype.NewFace(parsed,
			&opentype.FaceOptions{Size: float64(size), DPI: 72, Hinting: font.HintingFull})
		if err != nil {
			panic(err)
		}
		return face
	})}
}

// glyph returns nil if the font lacks the character.
func (f *Font) glyph(r rune) *glyph {
	if g, ok := f.glyphs.Load(r); ok {
		return g.(*glyph)
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if _, ok := f.face().GlyphAdvance(r); !ok {
		return nil
	}
	bounds, mask, corner, advance, _ := f.face().Glyph(fixed.Point26_6{}, r)
	g := &glyph{advance: advance.Round()}
	for y := range bounds.Dy() {
		for x := range bounds.Dx() {
			alpha := color.AlphaModel.Convert(mask.At(corner.X+x, corner.Y+y)).(color.Alpha).A
			if cover := (int(alpha)*shades/f.step + 127) / 255 * f.step; cover > 0 {
				g.dots = append(g.dots, dot{int16(bounds.Min.X + x), int16(bounds.Min.Y + y), uint8(cover)})
			}
		}
	}
	f.glyphs.Store(r, g)
	return g
}

// Has reports whether the font can draw a character. Those it lacks are skipped.
func (f *Font) Has(r rune) bool { return f.glyph(r) != nil }

// Width measures text in pixels.
func (f *Font) Width(text string) (width int) {
	for _, r := range text {
		width += f.advance(r)
	}
	return width
}

func (f *Font) advance(r rune) int {
	if g := f.glyph(r); g != nil {
		return g.advance
	}
	return 0
}

// Prefix returns as much of the start of text as fits a width.
func (f *Font) Prefix(text string, width int) string {
	for i, r := range text {
		width -= f.advance(r)
		if width < 0 {
			return strings.TrimSpace(text[:i])
		}
	}
	return text
}

// Fit shortens text to a width, with an ellipsis if anything is lost.
func (f *Font) Fit(text string, width int) string {
	if f.Width(text) <= width {
		return text
	}
	return f.Prefix(text, width-f.advance('…')) + "…"
}

// Text writes rightwards from a point, level with the middle of the capitals,
// and returns the x at which it ended.
func (c *Canvas) Text(f *Font, at image.Point, ink Color, text string) int {
	p, baseline := c.pen(ink), at.Y+f.size*3/8
	for _, r := range text {
		if g := f.glyph(r); g != nil {
			for _, d := range g.dots {
				c.dab(at.X+int(d.x), baseline+int(d.y), p, d.cover)
			}
			at.X += g.advance
		}
	}
	return at.X
}

// Centered writes text around a point.
func (c *Canvas) Centered(f *Font, at image.Point, ink Color, text string) {
	c.Text(f, at.Sub(image.Pt(f.Width(text)/2, 0)), ink, text)
}

// Middle returns the centre of a rectangle.
func Middle(r image.Rectangle) image.Point { return r.Min.Add(r.Max).Div(2) }
