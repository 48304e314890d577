package picture

import (
	"errors"
	"image"
	"slices"
	"strings"

	"cluebot/bot/canvas"
	"cluebot/bot/chat"
	"cluebot/bot/cluegame/stored"
	"cluebot/bot/cluegame/view/render"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/solver"
)

// A Sheet is a table to draw, as one reader may know it.
type Sheet struct {
	View   clue.View
	Table  *solver.Table
	Detail Detail
	Pencil []stored.Pencilled
	// Caption goes in the corner.
	Caption string
}

// A Detail is how much of the odds a sheet shows.
type Detail uint8

// The details.
const (
	// NoOdds has only what a player would pencil in.
	NoOdds Detail = iota
	// Shaded also darkens the likelier cells, and gives the envelope's chances.
	Shaded
	// AllOdds has a chance in every open cell, in place of the turns' numbers.
	AllOdds
)

const (
	headHeight     = 50
	keyHeight      = 42
	categoryGap    = 10
	stripWidth     = 8
	envelopeWidth  = 88
	minColumnWidth = 42
	maxNameWidth   = 300
	// Above manyCards the rows are lower, so that the sheet stays on one screen.
	manyCards = 24
	// Above manyCells, smaller and unsmoothed text keeps the file small.
	manyCells = 400
)

// rowFonts are for a sheet's digits, the cards that the envelope may hold, and the others.
type rowFonts struct{ digits, open, closed *canvas.Font }

var (
	tallRows   = rowFonts{smallBold, bold, body}
	lowRows    = rowFonts{smallBold, smallBold, small}
	coarseRows = rowFonts{canvas.Medium(21).Coarse(), canvas.Bold(23).Coarse(), canvas.Medium(23).Coarse()}
)

// HeatMap draws each card against each holder. The table must be consistent.
func HeatMap(p *i18n.Printer, s Sheet) (chat.File, error) {
	if !s.Table.Consistent {
		return chat.File{}, errors.New("no heat map: no deal fits the view")
	}
	m := newHeatMap(p, s)
	return file("heatmap.png", m.alt(), m.keyTop()+len(m.key)*keyHeight+margin/2, paper, m.draw)
}

// A heatMap is a sheet laid out.
type heatMap struct {
	*i18n.Printer
	Sheet
	columns                           []clue.Holder
	nameWidth, columnWidth, rowHeight int
	fonts                             rowFonts
	cards, seats                      []label
	clauses                           []render.Clause
	// seen has the viewer's cards that each seat has been shown.
	seen [clue.MaxHolders]clue.CardSet
	key  []shelf
}

func newHeatMap(p *i18n.Printer, s Sheet) *heatMap {
	v := s.View
	m := &heatMap{Printer: p, Sheet: s, fonts: tallRows, rowHeight: 38}
	m.columns = append(slices.Collect((v.Holders() &^ clue.FaceUp.Set() &^ clue.Envelope.Set()).All()), clue.Envelope)
	if v.Deck.Len() > manyCards {
		m.fonts, m.rowHeight = lowRows, 30
	}
	if v.Deck.Len()*len(m.columns) > manyCells {
		m.fonts = coarseRows
	}
	names := 0
	for c := range v.Deck.Cards().All() {
		names = max(names, m.fonts.open.Width(v.Deck.Short(c))+2*stripWidth+margin)
	}
	room, hands := width-margin-envelopeWidth, len(m.columns)-1
	m.columnWidth = max(minColumnWidth, (room-min(names, maxNameWidth))/hands)
	m.nameWidth = room - m.columnWidth*hands
	m.cards = cardLabels(v.Deck, m.fonts.open, m.nameWidth-2*stripWidth-4)
	m.seats = seatLabels(p, v.Players, m.columnWidth-4, m.faceDownHead())
	if s.Detail != AllOdds {
		m.clauses = render.OpenClauses(v, s.Table)
	}
	if v.Viewer.IsSeat() {
		for seat := range v.After(v.Viewer) {
			m.seen[seat] = v.SeenBy(seat)
		}
	}
	m.key = shelve(width-2*margin, m.keyPieces()...)
	return m
}

func (m *heatMap) faceDownHead() string {
	for _, head := range []string{m.Say("Face down"), m.Say("Down")} {
		if smallBold.Width(head) <= m.columnWidth-4 {
			return head
		}
	}
	return m.Say("Dn")
}

func (m *heatMap) rowTop(card clue.Card) int {
	return headHeight + int(card)*m.rowHeight + m.View.Deck.CategoryOf(card)*categoryGap
}

func (m *heatMap) keyTop() int {
	return m.rowTop(clue.Card(m.View.Deck.Len()-1)) + m.rowHeight + margin
}

// box returns a column's part of a row.
func (m *heatMap) box(column, top, height int) image.Rectangle {
	left := m.nameWidth + column*m.columnWidth
	if m.columns[column] == clue.Envelope {
		return image.Rect(left+4, top, width-6, top+height)
	}
	return image.Rect(left, top, left+m.columnWidth, top+height)
}

func (m *heatMap) draw(c surface) {
	c.Text(small, image.Pt(2*stripWidth, headHeight/2+2), muted, small.Fit(m.Caption, m.nameWidth-3*stripWidth))
	for card := range m.View.Deck.Cards().All() {
		m.drawRow(c, card)
	}
	for column, h := range m.columns {
		m.drawHead(c, h, m.box(column, 4, headHeight-4))
	}
	drawShelves(c, image.Rect(0, m.keyTop(), width, m.keyTop()+len(m.key)*keyHeight), m.key)
}

// drawHead names a column, and frames the envelope's and the viewer's.
func (m *heatMap) drawHead(c surface, h clue.Holder, box image.Rectangle) {
	at, whole := canvas.Middle(box), image.Rect(box.Min.X-1, box.Min.Y, box.Max.X+1, m.keyTop()-margin+3)
	switch h {
	case clue.Envelope:
		c.Fill(box, amber)
		c.Frame(whole, 4, amber)
		drawEnvelope(c, at)
	case clue.FaceDown:
		c.Centered(smallBold, at, muted, m.faceDownHead())
	case m.View.Viewer:
		c.Fill(box, ink)
		c.Frame(whole, 3, ink)
		c.Centered(smallBold, at, white, m.seats[h].text)
	default:
		c.Centered(smallBold, at, ink, m.seats[h].text)
	}
}

func (m *heatMap) drawRow(c surface, card clue.Card) {
	top, places := m.rowTop(card), m.Table.Possible[card]
	name := image.Pt(2*stripWidth, top+m.rowHeight/2)
	c.Fill(image.Rect(0, top, width, top+1), rule)
	font, tone := m.fonts.open, ink
	if places == clue.Envelope.Set() {
		c.Fill(image.Rect(0, top+1, m.nameWidth-3, top+m.rowHeight), amber)
	} else if !places.Has(clue.Envelope) {
		font, tone = m.fonts.closed, muted
	}
	c.Fill(image.Rect(0, top, stripWidth, top+m.rowHeight), categoryTones[m.View.Deck.CategoryOf(card)])
	c.Text(font, name, tone, m.cards[card].text)
	if m.View.FaceUp.Has(card) {
		band := m.box(0, top, m.rowHeight).Union(m.box(len(m.columns)-2, top, m.rowHeight))
		c.Fill(band.Inset(1), rule)
		c.Centered(small, canvas.Middle(band), ink, m.Say("face up"))
		return
	}
	for column, h := range m.columns {
		m.drawCell(c, card, h, m.box(column, top, m.rowHeight).Inset(1))
	}
}

func (m *heatMap) drawCell(c surface, card clue.Card, h clue.Holder, box image.Rectangle) {
	switch places := m.Table.Possible[card]; {
	case places == h.Set():
		drawCertain(c, box)
	case m.seen[h].Has(card):
		drawEye(c, canvas.Middle(box))
	case !places.Has(h):
		drawImpossible(c, box)
	default:
		m.drawOpenCell(c, card, h, box)
	}
}

func (m *heatMap) drawOpenCell(c surface, card clue.Card, h clue.Holder, box image.Rectangle) {
	tone, text, chance := ink, m.turnNumbers(card, h, box.Dx()), m.Table.Odds[card][h]
	sign := stored.SignAt(m.Pencil, h, card)
	switch {
	case sign != "":
		drawSign(c, box, sign)
		return
	case m.Detail == NoOdds:
	case m.Table.Unsettled[card].Has(h):
		c.Fill(box, rule)
		text = "?"
	default:
		var fill canvas.Color
		fill, tone = shade(chance)
		c.Fill(box, fill)
		if h == clue.Envelope {
			text = percent(m.Printer, chance)
		} else if m.Detail == AllOdds {
			text = render.Cell(chance)
		}
	}
	c.Centered(m.fonts.digits, canvas.Middle(box), tone, text)
}

// turnNumbers lists the turns in which a holder may have shown a card, as far as they fit.
func (m *heatMap) turnNumbers(card clue.Card, h clue.Holder, room int) (text string) {
	for _, clause := range m.clauses {
		if clause.Holder != h || !clause.Cards.Has(card) {
			continue
		}
		longer := strings.TrimPrefix(text+"·"+clause.From.String(), "·")
		if text != "" && m.fonts.digits.Width(longer) > room {
			return text + "+"
		}
		text = longer
	}
	return text
}

func drawCertain(c surface, box image.Rectangle) {
	c.Fill(box, navy)
	drawTick(c, canvas.Middle(box), white)
}

func drawImpossible(c surface, box image.Rectangle) {
	drawCross(c, canvas.Middle(box), 6, canvas.Stroke{Ink: 0x868d97, Width: 3})
}

// drawSign is a player's own mark. Its ring tells it from what is known.
func drawSign(c surface, box image.Rectangle, sign stored.Sign) {
	at := canvas.Middle(box)
	c.Frame(box.Inset(1), 2, crimson)
	switch sign {
	case stored.Tick:
		drawTick(c, at, crimson)
	case stored.Cross:
		drawCross(c, at, 8, canvas.Stroke{Ink: crimson, Width: 4})
	case stored.Hunch:
		c.Centered(bold, at, crimson, string(sign))
	}
}

// keyPieces explain only the marks that the sheet has, and that do not speak for themselves.
func (m *heatMap) keyPieces() (pieces []piece) {
	const swatchWidth, gap = 46, 22
	add := func(caption string, swatch func(surface, image.Rectangle)) {
		size := image.Pt(swatchWidth+6+small.Width(caption)+gap, keyHeight)
		pieces = append(pieces, piece{size, func(c surface, at image.Point) {
			box := image.Rect(0, -16, swatchWidth, 16).Add(at.Sub(image.Pt(size.X/2, 0)))
			swatch(c, box)
			c.Text(small, image.Pt(box.Max.X+6, at.Y), muted, caption)
		}})
	}
	written := func(text string) func(surface, image.Rectangle) {
		return func(c surface, box image.Rectangle) {
			c.Frame(box, 1, faint)
			c.Centered(smallBold, canvas.Middle(box), ink, text)
		}
	}
	if len(m.clauses) > 0 {
		turn := m.clauses[0].From
		add(m.Say("maybe shown in turn {n}", turn), written(turn.String()))
	}
	if m.seen != [clue.MaxHolders]clue.CardSet{} {
		add(m.Say("has seen it"), func(c surface, box image.Rectangle) { drawEye(c, canvas.Middle(box)) })
	}
	if len(m.Pencil) > 0 {
		add(m.Say("your mark"), func(c surface, box image.Rectangle) { c.Frame(box, 2, crimson) })
	}
	if m.Detail == Shaded && len(pieces) == 0 {
		add(m.Say("likelier"), func(c surface, box image.Rectangle) { c.Fill(box, scale[len(scale)/2]) })
	}
	if m.View.FaceDown > 0 && m.faceDownHead() == m.Say("Dn") {
		add(m.Say("face down"), written(m.Say("Dn")))
	}
	if m.Detail != NoOdds && m.Table.Unsettled != [clue.MaxCards]clue.HolderSet{} {
		add(m.Say("not settled in time"), written("?"))
	}
	return pieces
}

// percent writes a chance in four characters at most.
func percent(p *i18n.Printer, chance float64) string {
	if chance >= 1 {
		return p.Percent(1)
	}
	return p.Say("{n}%", render.Cell(float64(rounded(chance))/1e6))
}
