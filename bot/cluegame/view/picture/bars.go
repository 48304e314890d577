package picture

import (
	"cmp"
	"image"
	"math"
	"slices"
	"strings"

	"cluebot/bot/canvas"
	"cluebot/bot/chat"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/solver"
)

const (
	barHeight  = 48
	posterTop  = 96
	posterEdge = 20
)

// A bar is a name and its chance. The leader's is gilt and bold.
type bar struct {
	name   string
	chance float64
	leads  bool
}

func (b bar) draw(c surface, p *i18n.Printer, area image.Rectangle) {
	const numberWidth = 96
	font, tone, fill := body, cream, canvas.Color(0x3d5a80)
	if b.leads {
		font, tone, fill = bold, gilt, 0x8a6414
	}
	track := image.Rect(area.Min.X, area.Min.Y+3, area.Max.X-numberWidth, area.Max.Y-3)
	c.Fill(track, dusk)
	track.Max.X = track.Min.X + int(math.Ceil(b.chance*float64(track.Dx())))
	c.Fill(track, fill)
	level := canvas.Middle(area).Y
	c.Text(font, image.Pt(area.Min.X+12, level), cream, b.name)
	if b.chance > 0 {
		rightAligned(c, font, image.Pt(area.Max.X, level), tone, percent(p, b.chance))
	}
}

func drawPosterTitle(c surface, title string) {
	c.Centered(headline, image.Pt(width/2, posterTop/2+2), gilt, headline.Fit(title, width-2*margin))
}

// A poster shows the envelope's likeliest cards, with a band for each category.
type poster struct {
	*i18n.Printer
	deck  *clue.Deck
	odds  [clue.MaxCards]float64
	cards []label
}

const (
	barsInBand = 4
	bandHeight = (barsInBand+1)*barHeight + 8
	faceWidth  = 190
	barsLeft   = posterEdge + faceWidth + 16
)

// Poster draws what the envelope most likely holds. The table must be consistent.
func Poster(p *i18n.Printer, deck *clue.Deck, t *solver.Table) (chat.File, error) {
	po := newPoster(p, deck, t)
	alt := describe(p, envelopeVerdicts(p, deck, t))
	return file("odds.png", alt, posterTop+len(deck.Groups())*bandHeight, night, po.draw)
}

func newPoster(p *i18n.Printer, deck *clue.Deck, t *solver.Table) *poster {
	const nameRoom = 350
	return &poster{p, deck, envelopeOdds(t), cardLabels(deck, bold, nameRoom)}
}

func (po *poster) draw(c surface) {
	drawPosterTitle(c, po.Say("What is in the envelope?"))
	for i := range po.deck.Groups() {
		po.drawBand(c, i, posterTop+i*bandHeight)
	}
}

func (po *poster) drawBand(c surface, category, top int) {
	open := openCards(po.deck.Groups()[category], &po.odds)
	best := leaders(open, &po.odds)
	caption := categoryLabel(po.Printer, po.deck, category, 2*faceWidth)
	faceOf(po.deck, open[0], caption).draw(c, image.Rect(posterEdge, top+3, posterEdge+faceWidth, top+bandHeight-20))
	row := image.Rect(barsLeft, top, width-posterEdge, top+barHeight)
	for _, card := range open[:min(len(open), barsInBand)] {
		bar{po.cards[card].text, po.odds[card], len(best) == 1 && card == best[0]}.draw(c, po.Printer, row)
		row = row.Add(image.Pt(0, barHeight))
	}
	rest := unlisted(po.Printer, po.deck.Groups()[category], open, barsInBand)
	c.Text(small, image.Pt(barsLeft+12, row.Min.Y+20), mist, small.Fit(rest, row.Dx()-12))
}

// openCards ranks those that the envelope may still hold.
func openCards(group clue.CardSet, odds *[clue.MaxCards]float64) []clue.Card {
	return slices.DeleteFunc(likeliest(group, odds), func(c clue.Card) bool { return odds[c] <= 0 })
}

// unlisted accounts for the cards of a category after its first few.
func unlisted(p *i18n.Printer, group clue.CardSet, open []clue.Card, listed int) string {
	var parts []string
	if len(open) > listed {
		parts = append(parts, p.Say("{n} more", len(open)-listed))
	}
	if group.Len() > len(open) {
		parts = append(parts, p.Say("{n} ruled out", group.Len()-len(open)))
	}
	return strings.Join(parts, " · ")
}

// Race draws each seat's chance of solving the case first.
func Race(p *i18n.Printer, s *clue.Setup, chances []float64) (chat.File, error) {
	const nameRoom = 440
	seats, names := slices.Collect(s.Seats().All()), seatLabels(p, s.Players, nameRoom)
	slices.SortStableFunc(seats, func(a, b clue.Holder) int { return cmp.Compare(chances[b], chances[a]) })
	title := p.Say("Who solves it first?")
	sentences := []string{title}
	for _, seat := range seats {
		sentences = append(sentences, p.Say("{label}: {value}", s.HolderName(seat), p.Percent(chances[seat]))+".")
	}
	return file("race.png", describe(p, sentences), posterTop+len(seats)*barHeight+posterEdge, night, func(c surface) {
		drawPosterTitle(c, title)
		for i, seat := range seats {
			row := image.Rect(posterEdge, 0, width-posterEdge, barHeight).Add(image.Pt(0, posterTop+i*barHeight))
			bar{names[seat].text, chances[seat], i == 0}.draw(c, p, row)
		}
	})
}
