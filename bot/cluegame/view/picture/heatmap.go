package picture

import (
	"errors"
	"image"
	"slices"

	"cluebot/bot/canvas"
	"cluebot/bot/chat"
	"cluebot/bot/cluegame/view/render"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/solver"
)

const (
	rowHeight      = 29
	categoryGap    = 8
	envelopeGap    = 8
	minColumnWidth = 43
	minNameWidth   = 160
	// Above manyCells, unsmoothed text keeps the file small.
	manyCells = 400
)

// HeatMap draws the odds of each card with each holder. The table must be consistent.
func HeatMap(p *i18n.Printer, v clue.View, t *solver.Table) (chat.File, error) {
	if !t.Consistent {
		return chat.File{}, errors.New("no heat map: no deal fits the view")
	}
	m := newHeatMap(p, v, t)
	height := m.headTop(len(v.Deck.Groups())) + 2*rowHeight + margin
	if t.Sampled {
		height += rowHeight
	}
	data, err := canvas.Draw(width, height, paper, func(c *canvas.Canvas) { m.draw(c) })
	if err != nil {
		return chat.File{}, err
	}
	return chat.File{Name: "heatmap.png", Alt: m.alt(), Data: data}, nil
}

// A heatMap is a table laid out.
type heatMap struct {
	*i18n.Printer
	view                   clue.View
	table                  *solver.Table
	columns                []clue.Holder
	nameWidth, columnWidth int
	fonts                  rowFonts
	cards, seats           []label
}

func newHeatMap(p *i18n.Printer, v clue.View, t *solver.Table) *heatMap {
	m := &heatMap{Printer: p, view: v, table: t, fonts: smoothRows}
	m.columns = append(slices.Collect((v.Holders() &^ clue.FaceUp.Set() &^ clue.Envelope.Set()).All()), clue.Envelope)
	if v.Deck.Len()*len(m.columns) > manyCells {
		m.fonts = coarseRows
	}
	names := minNameWidth
	for c := range v.Deck.Cards().All() {
		names = max(names, bold.Width(v.Deck.Short(c))+margin)
	}
	room := width - 2*margin - envelopeGap
	m.columnWidth = max(minColumnWidth, (room-min(names, room*3/5))/len(m.columns))
	m.nameWidth = room - m.columnWidth*len(m.columns)
	m.cards = cardLabels(v.Deck, bold, m.nameWidth-6)
	var reserved []string
	if v.FaceDown > 0 {
		reserved = append(reserved, m.faceDownHead())
	}
	m.seats = seatLabels(p, v.Players, m.columnWidth-4, append(reserved, m.Say("Envelope"))...)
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

// headTop returns where a category's row of heads starts.
func (m *heatMap) headTop(category int) int {
	y := margin
	for _, group := range m.view.Deck.Groups()[:category] {
		y += (1+group.Len())*rowHeight + categoryGap
	}
	return y
}

// box returns the cell of a column in the row that starts at y.
func (m *heatMap) box(column, y int) image.Rectangle {
	x := margin + m.nameWidth + column*m.columnWidth
	if m.columns[column] == clue.Envelope {
		x += envelopeGap
	}
	return image.Rect(x, y, x+m.columnWidth, y+rowHeight)
}

func (m *heatMap) draw(c surface) {
	for i := range m.view.Deck.Groups() {
		m.drawCategory(c, i)
	}
	m.drawKey(c, m.headTop(len(m.view.Deck.Groups())))
}

func (m *heatMap) drawCategory(c surface, category int) {
	top := m.headTop(category)
	c.Text(smallBold, image.Pt(margin, top+rowHeight/2), muted,
		categoryLabel(m.Printer, m.view.Deck, category, m.nameWidth-6))
	y := top + rowHeight
	for card := range m.view.Deck.Groups()[category].All() {
		m.drawRow(c, card, y)
		y += rowHeight
	}
	for column, h := range m.columns {
		m.drawHead(c, h, m.box(column, top), y)
	}
}

// drawHead names a column, and frames the envelope's and the viewer's down to bottom.
func (m *heatMap) drawHead(c surface, h clue.Holder, box image.Rectangle, bottom int) {
	at, whole := canvas.Middle(box), image.Rect(box.Min.X-1, box.Min.Y, box.Max.X+1, bottom+2)
	switch h {
	case clue.Envelope:
		c.Fill(box, amber)
		c.Frame(whole, 3, amber)
		if smallBold.Width(m.Say("Envelope")) < box.Dx()-4 {
			c.Centered(smallBold, at, ink, m.Say("Envelope"))
		} else {
			drawEnvelope(c, at)
		}
	case clue.FaceDown:
		c.Centered(smallBold, at, muted, m.faceDownHead())
	case m.view.Viewer:
		c.Fill(box, ink)
		c.Frame(whole, 2, ink)
		c.Centered(smallBold, at, white, m.seats[h].text)
	default:
		c.Centered(smallBold, at, ink, m.seats[h].text)
	}
}

func (m *heatMap) drawRow(c surface, card clue.Card, y int) {
	t, name := m.table, image.Pt(margin, y+rowHeight/2)
	c.Fill(image.Rect(margin, y, width-margin, y+1), rule)
	switch {
	case t.Possible[card] == clue.Envelope.Set():
		c.Fill(image.Rect(margin-4, y+1, margin+m.nameWidth-3, y+rowHeight), amber)
		c.Text(m.fonts.open, name, ink, m.cards[card].text)
	case t.Possible[card].Has(clue.Envelope):
		c.Text(m.fonts.open, name, ink, m.cards[card].text)
	default:
		c.Text(m.fonts.closed, name, muted, m.cards[card].text)
	}
	if m.view.FaceUp.Has(card) {
		band := m.box(0, y).Union(m.box(len(m.columns)-1, y))
		c.Fill(band.Inset(1), rule)
		// The words go in the wider stretch beside the viewer's frame.
		if seat := int(m.view.Viewer); m.view.Viewer.IsSeat() && 2*seat < len(m.columns)-1 {
			band.Min.X = m.box(seat, y).Max.X
			band.Max.X = m.box(len(m.columns)-2, y).Max.X
		} else if m.view.Viewer.IsSeat() {
			band.Max.X = m.box(seat, y).Min.X
		}
		c.Centered(small, canvas.Middle(band), ink, m.Say("face up"))
		return
	}
	for column, h := range m.columns {
		box := m.box(column, y).Inset(1)
		switch {
		case t.Possible[card] == h.Set():
			drawCertain(c, box)
		case !t.Possible[card].Has(h):
			drawImpossible(c, box)
		case t.Unsettled[card].Has(h):
			drawUnsettled(c, box)
		default:
			drawOdds(c, box, m.fonts.digits, t.Odds[card][h])
		}
	}
}

func (m *heatMap) drawKey(c surface, y int) {
	x := margin
	swatch := func() image.Rectangle { return image.Rect(x, y+1, x+36, y+rowHeight-1) }
	caption := func(s i18n.Sentence) { x = c.Text(small, image.Pt(x+42, y+rowHeight/2), muted, m.Say(s)) + 18 }
	drawCertain(c, swatch())
	caption("certain")
	drawImpossible(c, swatch())
	caption("impossible")
	c.Fill(swatch(), amber)
	drawEnvelope(c, canvas.Middle(swatch()))
	caption("envelope")
	if m.view.Viewer.IsSeat() {
		c.Frame(swatch(), 2, ink)
		c.Fill(image.Rect(x, y+1, x+36, y+11), ink)
		caption("you")
	}
	if m.view.FaceDown > 0 && m.faceDownHead() == m.Say("Dn") {
		c.Centered(smallBold, canvas.Middle(swatch()), ink, m.Say("Dn"))
		caption("face down")
	}

	x, y = margin, y+rowHeight+4
	for _, p := range []float64{0.01, 0.1, 0.2, 0.3, 0.4, 0.5, 0.7, 0.9} {
		drawOdds(c, swatch(), small, p)
		x += 36
	}
	x -= 36
	caption("chance in %")
	if m.table.Unsettled != [clue.MaxCards]clue.HolderSet{} {
		drawUnsettled(c, swatch())
		caption("not settled in time")
	}
	if m.table.Sampled {
		c.Text(small, image.Pt(margin, y+rowHeight*3/2), muted, m.marginNote())
	}
}

func (m *heatMap) marginNote() string {
	return m.Say("Estimated from sampled deals, {margin}.", render.Words{Printer: m.Printer}.Points(m.table.Margin))
}
