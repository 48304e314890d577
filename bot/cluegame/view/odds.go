package view

import (
	"cluebot/bot/chat"
	"cluebot/bot/cluegame/stored"
	"cluebot/bot/cluegame/view/picture"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/reasoning/odds"
	"cluebot/reasoning/race"
	"cluebot/solver"
)

// AddEnvelopeOdds shows what the envelope most likely holds. The words say that and more, for want of a picture.
func (p Painter) AddEnvelopeOdds(doc *ui.Doc, t *solver.Table, words ...ui.Section) error {
	if !p.showsPictures() {
		doc.Add(words[0])
		return nil
	}
	draw := func() (chat.File, error) { return picture.Poster(p.Printer, p.View.Deck, t) }
	return ui.AddPicture(p.ctx, doc, draw, words...)
}

// AddAllOdds shows the chance of every card with every holder.
func (p Painter) AddAllOdds(doc *ui.Doc, t *solver.Table) error {
	switch p.Display {
	case stored.Lists:
		doc.Add(p.Lists(p.View, t, true)...)
	case stored.Grid:
		doc.Add(p.Odds(p.View, t)...)
	default:
		return p.addHeatMap(doc, t, picture.AllOdds, p.Odds(p.View, t)...)
	}
	return nil
}

// AddRace shows who is likely to solve the case first, and when.
func (p Painter) AddRace(doc *ui.Doc, r race.Result) error {
	if r.Over {
		return nil
	}
	defer doc.Add(p.RaceTurns(r))
	doc.Footer += " " + p.RaceMethod(r)
	if !p.showsPictures() {
		doc.Add(p.RaceChances(p.View, r))
		return nil
	}
	var chances []float64
	for _, win := range r.Wins {
		chances = append(chances, win.Value)
	}
	draw := func() (chat.File, error) { return picture.Race(p.Printer, p.setup(), chances) }
	return ui.AddPicture(p.ctx, doc, draw, p.RaceChances(p.View, r))
}

// AddChart draws the envelope's odds over the game so far, once there is a turn to show.
func (p Painter) AddChart(doc *ui.Doc, v clue.View) error {
	history := p.envelopeHistory(v)
	if p.ctx.Err() != nil || len(history) < 2 {
		return p.ctx.Err()
	}
	return ui.AddPicture(p.ctx, doc, func() (chat.File, error) { return picture.Chart(p.Printer, v, history) })
}

// envelopeHistory gives the odds at the start and after evenly spaced public
// entries. It leaves out those that have no good estimate.
func (p Painter) envelopeHistory(v clue.View) (history []picture.Point) {
	const exactPoints, roughPoints, roughCards = 50, 12, 6 * clue.MaxCards
	moments := v.Moments()
	points := min(exactPoints, len(moments))
	if !odds.IsQuick(v) {
		points = min(roughPoints, roughCards/v.Deck.Len(), points)
	}
	for i := range points {
		then := moments[i*(len(moments)-1)/max(1, points-1)]
		table, ok := p.odds.Glance(p.ctx, then.View)
		if !ok {
			continue
		}
		point := picture.Point{After: then.After}
		for card := range v.Deck.Cards().All() {
			point.Envelope[card] = table.Odds[card][clue.Envelope]
		}
		history = append(history, point)
	}
	return history
}
