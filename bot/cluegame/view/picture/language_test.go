package picture

import (
	"image"
	"strings"
	"testing"

	"cluebot/bot/canvas"
	"cluebot/bot/cluegame/view/render"
	"cluebot/internal/i18n/i18ntest"
)

// A transcriber notes the text that is drawn on a canvas.
type transcriber struct {
	*canvas.Canvas
	drawn []string
}

func (t *transcriber) Text(f *canvas.Font, at image.Point, ink canvas.Color, text string) int {
	t.drawn = append(t.drawn, text)
	return t.Canvas.Text(f, at, ink, text)
}

func (t *transcriber) Centered(f *canvas.Font, at image.Point, ink canvas.Color, text string) {
	t.Text(f, at, ink, text)
}

func TestLabelsAndAltTextGoThroughThePrinter(t *testing.T) {
	p := i18ntest.Printer(t)
	check := func(name string, draw func(surface), alt string, names []string) {
		var seen transcriber
		must(canvas.Draw(1, 1, paper, func(c *canvas.Canvas) { seen.Canvas = c; draw(&seen) }))
		if len(seen.drawn) == 0 {
			t.Errorf("%s: no text was drawn", name)
		}
		for _, text := range append(seen.drawn, alt) {
			if leaks := i18ntest.Leaks(text, names...); len(leaks) > 0 && !isCutFrom(names, text) {
				t.Errorf("%s: %q went round the printer in %q", name, leaks, text)
			}
		}
	}
	for _, s := range scenes(t) {
		deck := s.view.Deck
		names := append(deck.Names(deck.Cards()), render.ShortNames(deck, deck.Cards())...)
		for _, category := range deck.Categories() {
			names = append(names, category.Name, strings.ToUpper(category.Name))
		}
		for _, player := range s.view.Players {
			names = append(names, player.Name)
		}
		m, ch := newHeatMap(p, s.sheet()), newChart(p, deck, s.history)
		check(s.name+" heat map", m.draw, m.alt(), names)
		check(s.name+" poster", newPoster(p, deck, s.table).draw, "", names)
		check(s.name+" chart", ch.draw, ch.alt(), names)
	}
}

// isCutFrom reports whether a label is part of a name, perhaps after a card's number.
func isCutFrom(names []string, label string) bool {
	return strings.Contains(strings.Join(names, "\n"), strings.Trim(label, "#0123456789 …"))
}
