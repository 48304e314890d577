package picture

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"cluebot/bot/canvas"
	"cluebot/bot/chat"
	"cluebot/clue"
	"cluebot/internal/i18n"
)

// A face is a playing card of one category, with its emblem and a caption.
type face struct {
	tone    canvas.Color
	emblem  icon
	caption string
}

var (
	suspectEmblem = icon{
		{9, []image.Point{{0, -7}, {0, -7}}}, {5, []image.Point{{0, -3}, {-4, 8}, {4, 8}, {0, -3}, {0, 8}}},
		{3, []image.Point{{-7, 10}, {7, 10}}},
	}
	roomEmblem = icon{
		{2, []image.Point{{-9, 10}, {-6, 10}, {-6, -10}, {6, -10}, {6, 10}, {9, 10}, {-6, 10}}},
		{3, []image.Point{{3, 1}, {3, 1}}},
	}
)

// faceOf shows a card's own weapon where there is a drawing of it.
func faceOf(deck *clue.Deck, card clue.Card, caption string) face {
	f := face{tone: categoryTones[deck.CategoryOf(card)], caption: caption}
	switch {
	case deck.Suspects().Has(card):
		f.emblem = suspectEmblem
	case deck.Rooms().Has(card):
		f.emblem = roomEmblem
	default:
		f.emblem = weaponIcons(deck)[card]
	}
	return f
}

func (f face) draw(c surface, area image.Rectangle) {
	const lineHeight = 32
	drawRounded(c, area, 12, cream)
	room := area.Dx() - 12
	lines := wrapped(smallBold, f.caption, room)
	lines = lines[:min(len(lines), 3)]
	top := area.Inset(8)
	top.Max.Y -= len(lines)*lineHeight + 4
	drawRounded(c, top, 6, f.tone)
	f.emblem.drawAt(c, canvas.Middle(top), min(top.Dx(), top.Dy())/28, cream)
	for i, line := range lines {
		c.Centered(smallBold, image.Pt(canvas.Middle(area).X, top.Max.Y+22+i*lineHeight), ink, line)
	}
}

// Reveal draws the envelope's cards, under the name of whoever found them.
func Reveal(p *i18n.Printer, s *clue.Setup, envelope clue.CardSet, winner clue.Holder) (chat.File, error) {
	const across, top, cardHeight, gap = 3, 110, 310, 14
	const cardWidth = (width - (across+1)*gap) / across
	title, alt := p.Say("The case stays unsolved"), p.Say("The case stays unsolved")
	if winner.IsSeat() {
		const nameRoom = 240
		title = p.Say("{who} solved it!", seatLabels(p, s.Players, nameRoom)[winner].text)
		alt = p.Say("{who} solved it!", s.HolderName(winner))
	}
	cards, labels := slices.Collect(envelope.All()), cardLabels(s.Deck, smallBold, cardWidth)
	rows := (len(cards) + across - 1) / across
	alt += " " + strings.Join(s.Deck.Names(envelope), ", ")
	return file("reveal.png", alt, top+rows*(cardHeight+gap)+gap, night, func(c surface) {
		c.Centered(headline, image.Pt(width/2, top/2), gilt, headline.Fit(title, width-2*margin))
		for i, card := range cards {
			inRow := min(across, len(cards)-i/across*across)
			left := (width-inRow*(cardWidth+gap)+gap)/2 + i%across*(cardWidth+gap)
			area := image.Rect(0, 0, cardWidth, cardHeight).Add(image.Pt(left, top+i/across*(cardHeight+gap)))
			faceOf(s.Deck, card, cmp.Or(drawable(s.Deck.Name(card)), labels[card].text)).draw(c, area)
		}
	})
}
