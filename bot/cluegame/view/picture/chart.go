package picture

import (
	"errors"
	"image"
	"math"
	"slices"

	"cluebot/bot/canvas"
	"cluebot/bot/chat"
	"cluebot/bot/cluegame/view/render"
	"cluebot/clue"
	"cluebot/internal/i18n"
)

// A Point is the envelope's odds after an entry, or at the start if After is 0.
type Point struct {
	After    clue.EntryID
	Envelope [clue.MaxCards]float64
}

const (
	titleHeight = 40
	panelHeight = 232
	plotHeight  = 150
	plotLeft    = 68
	plotRight   = 440
	labelLeft   = plotRight + 34
	labelHeight = 25
	oddsWidth   = 62
)

// strokes tell the named lines apart by pattern as well as by colour.
var strokes = [...]canvas.Stroke{
	{Ink: 0x0b5cad},
	{Ink: 0xb84a00, Dash: 16, Gap: 6},
	{Ink: 0x00704f, Dash: 4, Gap: 5},
	{Ink: 0x9c3d78, Dash: 9, Gap: 5},
	{Ink: ink, Dash: 28, Gap: 7},
	{Ink: 0x7a6200, Dash: 5, Gap: 11},
}

// Chart draws the envelope's odds at one or more points, given in order of play.
func Chart(p *i18n.Printer, v clue.View, history []Point) (chat.File, error) {
	if len(history) == 0 {
		return chat.File{}, errors.New("no chart: the history is empty")
	}
	ch := newChart(p, v.Deck, history)
	data, err := canvas.Draw(width, titleHeight+len(v.Deck.Groups())*panelHeight, paper, func(c *canvas.Canvas) {
		ch.draw(c)
	})
	if err != nil {
		return chat.File{}, err
	}
	return chat.File{Name: "chart.png", Alt: ch.alt(), Data: data}, nil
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
	c.Text(bold, image.Pt(margin, titleHeight/2+4), ink, ch.Say("Chance of being in the envelope, by entry"))
	for i := range ch.deck.Groups() {
		ch.drawPanel(c, i, titleHeight+i*panelHeight)
	}
}

func (ch *chart) last() *Point { return &ch.history[len(ch.history)-1] }

// open ranks the cards of a category that the envelope may still hold.
func (ch *chart) open(category int) []clue.Card {
	odds := &ch.last().Envelope
	return slices.DeleteFunc(likeliest(ch.deck.Groups()[category], odds), func(c clue.Card) bool {
		return odds[c] <= 0
	})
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
	floor := top + 48 + plotHeight
	c.Fill(image.Rect(margin, top+2, width-margin, top+4), rule)
	rest := ch.rest(category)
	restLeft := width - margin - small.Width(rest)
	c.Text(smallBold, image.Pt(margin, top+21), ink, categoryLabel(ch.Printer, ch.deck, category, restLeft-2*margin))
	c.Text(small, image.Pt(restLeft, top+21), muted, rest)
	ch.drawAxes(c, floor)
	named := ch.named(category)
	for card := range ch.deck.Groups()[category].All() {
		if !slices.Contains(named, card) {
			c.Line(canvas.Stroke{Ink: faint, Width: 2}, ch.line(card, floor)...)
		}
	}
	ch.drawNamed(c, named, floor)
}

// rest accounts for the lines without labels.
func (ch *chart) rest(category int) string {
	open := ch.open(category)
	more, out := len(open)-len(strokes), ch.deck.Groups()[category].Len()-len(open)
	switch {
	case more > 0 && out > 0:
		return ch.Say("grey: {n} more at up to {chance}, {out} ruled out",
			more, ch.percent(ch.last().Envelope[open[len(strokes)]]), out)
	case more > 0:
		return ch.Say("grey: {n} more at up to {chance}", more, ch.percent(ch.last().Envelope[open[len(strokes)]]))
	case out > 0:
		return ch.Say("grey: {n} ruled out", out)
	}
	return ""
}

func (ch *chart) drawAxes(c surface, floor int) {
	for i, text := range []string{"0", "50", ch.Percent(1)} {
		y := level(float64(i)/2, floor)
		c.Fill(image.Rect(plotLeft, y-1, plotRight, y+1), rule)
		c.Text(small, image.Pt(plotLeft-7-small.Width(text), y), muted, text)
	}
	const tickRoom = 60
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
		c.Centered(small, image.Pt(x, floor+19), muted, text)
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
		stroke.Width = 3
		if i < leading {
			stroke.Width, font = 6, smallBold
		}
		end := points[len(points)-1]
		c.Line(stroke, points...)
		c.Line(canvas.Stroke{Ink: stroke.Ink, Width: 1}, end, image.Pt(labelLeft-4, rows[i]))
		c.Disc(end, stroke.Width+1, stroke.Ink)
		text := ch.percent(odds[card])
		c.Text(font, image.Pt(labelLeft+oddsWidth-8-font.Width(text), rows[i]), stroke.Ink, text)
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

func (ch *chart) percent(p float64) string {
	if p >= 1 {
		return ch.Percent(1)
	}
	return ch.Say("{n}%", render.Cell(float64(rounded(p))/1e6))
}
