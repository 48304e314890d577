package picture

import (
	"errors"
	"image"
	"math"
	"slices"

	"cluebot/bot/canvas"
	"cluebot/bot/chat"
	"cluebot/clue"
	"cluebot/internal/i18n"
)

// A Point is the envelope's odds after an entry, or at the start if After is 0.
type Point struct {
	After    clue.EntryID
	Envelope [clue.MaxCards]float64
}

const (
	titleHeight = 52
	panelHeight = 244
	plotHeight  = 140
	plotLeft    = 84
	plotRight   = 390
	labelLeft   = plotRight + 26
	labelHeight = 32
	oddsWidth   = 84
)

// strokes tell the named lines apart by pattern as well as by colour.
var strokes = [...]canvas.Stroke{
	{Ink: 0x0b5cad},
	{Ink: 0xb84a00, Dash: 16, Gap: 6},
	{Ink: 0x00704f, Dash: 4, Gap: 5},
}

// Chart draws the envelope's odds at one or more points, given in order of play.
func Chart(p *i18n.Printer, v clue.View, history []Point) (chat.File, error) {
	if len(history) == 0 {
		return chat.File{}, errors.New("no chart: the history is empty")
	}
	ch := newChart(p, v.Deck, history)
	return file("chart.png", ch.alt(), titleHeight+len(v.Deck.Groups())*panelHeight, paper, ch.draw)
}

type chart struct {
	*i18n.Printer
	deck    *clue.Deck
	history []Point
	cards   []label
}

func newChart(p *i18n.Printer, deck *clue.Deck, history []Point) *chart {
	return &chart{p, deck, history, cardLabels(deck, smallBold, width-margin-labelLeft-oddsWidth)}
}

func (ch *chart) draw(c surface) {
	c.Text(bold, image.Pt(margin, titleHeight/2+2), ink, ch.Say("The envelope's odds, turn by turn"))
	for i := range ch.deck.Groups() {
		ch.drawPanel(c, i, titleHeight+i*panelHeight)
	}
}

func (ch *chart) last() *Point { return &ch.history[len(ch.history)-1] }

func (ch *chart) open(category int) []clue.Card {
	return openCards(ch.deck.Groups()[category], &ch.last().Envelope)
}

// named returns the cards whose lines are labelled.
func (ch *chart) named(category int) []clue.Card {
	open := ch.open(category)
	return open[:min(len(open), len(strokes))]
}

// across spaces n points evenly over the plot.
func across(i, n int) int { return plotLeft + i*(plotRight-plotLeft)/max(n-1, 1) }

func level(p float64, floor int) int { return floor - int(math.Round(p*plotHeight)) }

// line returns a card's course. A lone point is drawn level across the plot.
func (ch *chart) line(card clue.Card, floor int) []image.Point {
	points := make([]image.Point, len(ch.history))
	for i := range ch.history {
		points[i] = image.Pt(across(i, len(points)), level(ch.history[i].Envelope[card], floor))
	}
	if len(points) == 1 {
		points = append(points, image.Pt(plotRight, points[0].Y))
	}
	return points
}

func (ch *chart) drawPanel(c surface, category, top int) {
	floor := top + 62 + plotHeight
	c.Fill(image.Rect(margin, top+2, width-margin, top+4), rule)
	rest := unlisted(ch.Printer, ch.deck.Groups()[category], ch.open(category), len(strokes))
	restLeft := width - margin - small.Width(rest)
	c.Text(smallBold, image.Pt(margin, top+26), ink, categoryLabel(ch.Printer, ch.deck, category, restLeft-2*margin))
	c.Text(small, image.Pt(restLeft, top+26), muted, rest)
	ch.drawAxes(c, floor)
	named := ch.named(category)
	for card := range ch.deck.Groups()[category].All() {
		if !slices.Contains(named, card) {
			c.Line(canvas.Stroke{Ink: faint, Width: 2}, ch.line(card, floor)...)
		}
	}
	ch.drawNamed(c, named, floor)
}

func (ch *chart) drawAxes(c surface, floor int) {
	for i, text := range []string{"0", "50", ch.Percent(1)} {
		y := level(float64(i)/2, floor)
		c.Fill(image.Rect(plotLeft, y-1, plotRight, y+1), rule)
		rightAligned(c, small, image.Pt(plotLeft-7, y), muted, text)
	}
	const tickRoom = 84
	n, free := len(ch.history), plotLeft
	for i := range ch.history {
		x := across(i, n)
		if i < n-1 && (x < free || x > plotRight-tickRoom) {
			continue
		}
		text := ch.Say("start")
		if after := ch.history[i].After; after != 0 {
			text = after.String()
		}
		c.Fill(image.Rect(x-1, floor, x+1, floor+7), faint)
		c.Centered(small, image.Pt(x, floor+23), muted, text)
		free = x + tickRoom
	}
}

// drawNamed draws the leaders thickest and first, so that they hide no other line,
// and ties each line to its label.
func (ch *chart) drawNamed(c surface, named []clue.Card, floor int) {
	odds := &ch.last().Envelope
	leading := len(leaders(named, odds))
	if leading > 2 {
		leading = 0 // A crowd has no leader.
	}
	rows := make([]int, len(named))
	for i, card := range named {
		rows[i] = level(odds[card], floor)
	}
	spread(rows, floor)
	for i, card := range named {
		stroke, font, points := strokes[i], small, ch.line(card, floor)
		stroke.Width = 4
		if i < leading {
			stroke.Width, font = 7, smallBold
		}
		end := points[len(points)-1]
		c.Line(stroke, points...)
		c.Line(canvas.Stroke{Ink: stroke.Ink, Width: 1}, end, image.Pt(labelLeft-4, rows[i]))
		c.Disc(end, stroke.Width+1, stroke.Ink)
		text := percent(ch.Printer, odds[card])
		rightAligned(c, font, image.Pt(labelLeft+oddsWidth-8, rows[i]), stroke.Ink, text)
		c.Text(font, image.Pt(labelLeft+oddsWidth, rows[i]), stroke.Ink, ch.cards[card].text)
	}
}

// spread moves rows, given top first, until their labels neither overlap nor pass the floor.
func spread(rows []int, floor int) {
	for i := 1; i < len(rows); i++ {
		rows[i] = max(rows[i], rows[i-1]+labelHeight)
	}
	for i := range rows {
		rows[i] = min(rows[i], floor-(len(rows)-1-i)*labelHeight)
	}
}
