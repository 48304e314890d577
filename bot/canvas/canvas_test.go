package canvas

import (
	"bytes"
	"image"
	"image/png"
	"testing"
)

func drawn(t *testing.T, paint func(*Canvas)) func(x, y int) Color {
	t.Helper()
	data, err := Draw(300, 40, 0xffffff, paint)
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return func(x, y int) Color {
		r, g, b, _ := picture.At(x, y).RGBA()
		return Color(r>>8<<16 | g>>8<<8 | b>>8)
	}
}

func TestShapesAreClipped(t *testing.T) {
	at := drawn(t, func(c *Canvas) {
		c.Fill(image.Rect(-5, -5, 5, 5), 0xff0000)
		c.Disc(image.Pt(298, 38), 8, 0x00ff00)
		c.Line(Stroke{Ink: 0x0000ff, Width: 3}, image.Pt(10, -10), image.Pt(70, 50))
		c.Line(Stroke{Width: 3, Dash: 10, Gap: 10}, image.Pt(100, 20), image.Pt(200, 20))
	})
	for p, want := range map[image.Point]Color{
		{4, 4}: 0xff0000, {5, 5}: 0xffffff, {293, 38}: 0x00ff00, {291, 31}: 0xffffff,
		{40, 20}: 0x0000ff, {45, 20}: 0xffffff, {125, 20}: 0, {115, 20}: 0xffffff,
	} {
		if got := at(p.X, p.Y); got != want {
			t.Errorf("%v is %06x, want %06x", p, got, want)
		}
	}
}

func TestFullPaletteGivesTheNearestColor(t *testing.T) {
	at := drawn(t, func(c *Canvas) {
		for x := range 256 {
			c.Fill(image.Rect(x, 0, x+1, 1), Color(x))
		}
	})
	if got := at(255, 0); got != 254 {
		t.Errorf("got %06x", got)
	}
}

func TestFit(t *testing.T) {
	f := Medium(20)
	if !f.Has('é') || f.Has('美') {
		t.Error("the font should have accents and lack CJK")
	}
	if got := f.Fit("Conservatory", f.Width("Cons…")); got != "Cons…" {
		t.Errorf("got %q", got)
	}
}
