package cluegame

import (
	"errors"
	"slices"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/stored"
	"cluebot/bot/cluegame/view"
	"cluebot/bot/cluegame/view/render"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/reasoning/odds"
	"cluebot/solver"
)

// whatIfPrice is a point for each table worked out. Picking a card takes none.
func whatIfPrice(a action.WhatIfArgs) int {
	if a.CardMenu != nil {
		return 0
	}
	return 1 + len(a.Supposed)
}

// whatIf shows what would follow from some suppositions. Two picks add another: a card, then who has or lacks it.
func whatIf(c *Call, a action.WhatIfArgs) (chat.Reply, error) {
	p, doc := ownPainter(c), c.Doc(c.Say("What if")).As(ui.Advice, "")
	v, supposed := p.View, a.Supposed
	if a.Adds && (len(c.Picked) != 1 || supposed.UnmarshalText([]byte(c.Picked[0])) != nil) {
		return chat.Reply{}, ui.ErrStale
	}
	if err := supposed.Suits(&v.Setup); err != nil {
		return chat.Reply{}, err
	}
	if a.CardMenu != nil {
		return askWhoHolds(p, doc, supposed, view.Picked(c.Picked, v.Deck.Cards()))
	}
	outcome, err := c.Game.Studio.Odds.Suppose(c.Ctx, v, supposed)
	if errors.Is(err, solver.ErrContradiction) {
		return findSlip(c, action.SlipArgs{})
	}
	if err != nil {
		return chat.Reply{}, err
	}
	doc.Add(wordsFor(c).WhatIf(v, outcome, p.ReaderSees == stored.Odds)...)
	if len(supposed) == 0 {
		doc.Add(c.Line("Pick a card, then suppose who has or lacks it. Nothing is recorded."))
	}
	taken := action.Supposed(outcome.Taken())
	if len(taken) == action.MaxSupposed {
		doc.Add(c.Line("You can suppose {n} things at once. Take one back to try another.", action.MaxSupposed))
		return c.Reply(doc, waysBack(p, taken)...), nil
	}
	return c.Reply(doc, slices.Concat(cardMenus(p, taken, 0), waysBack(p, taken))...), nil
}

func askWhoHolds(p view.Painter, doc *ui.Doc, supposed action.Supposed, card clue.CardSet) (chat.Reply, error) {
	if card.Len() != 1 {
		return chat.Reply{}, ui.ErrStale
	}
	v := p.View
	var choices []chat.Choice // ten seats, the envelope and a pile just fit a menu
	for holder := range (v.Holders() &^ clue.FaceUp.Set()).All() {
		for _, has := range []bool{true, false} {
			s := odds.Supposition{Holder: holder, Card: card.First(), Has: has}
			label := view.LabelOf(p.Printer, func(w render.Words) string { return w.Event(&v.Setup, s.Event()) })
			choices = append(choices, ui.Choice(label, action.Supposed{s}.String()))
		}
	}
	var soFar []odds.Weighed
	for _, s := range supposed {
		soFar = append(soFar, odds.Weighed{Supposition: s})
	}
	doc.Add(p.Supposed(v, soFar), p.Line("Suppose who has or lacks **{card}**.", render.Cards(&v.Setup, card)))
	facts := ui.PickOne(action.WhatIf.WithSeats(p, action.WhatIfArgs{Supposed: supposed, Adds: true}),
		p.Label("Who has or lacks it"), choices)
	return p.Reply(doc, slices.Concat(cardMenus(p, supposed, card), []chat.Row{facts}, waysBack(p, supposed))...), nil
}

// cardMenus runs through the deck in as few menus as hold it, since one for each category could take every row.
func cardMenus(p view.Painter, supposed action.Supposed, picked clue.CardSet) (rows []chat.Row) {
	cards := view.CardChoices(p.View.Deck, p.View.Deck.Cards()&^p.View.FaceUp, picked)
	menus := (len(cards) + chat.MaxChoices - 1) / chat.MaxChoices
	for part := range slices.Chunk(cards, (len(cards)+menus-1)/menus) {
		placeholder := p.Label("Suppose about a card")
		if menus > 1 {
			placeholder = p.Label("A card from {first} to {last}", part[0].Label, part[len(part)-1].Label)
		}
		id := action.WhatIf.WithSeats(p, action.WhatIfArgs{Supposed: supposed, CardMenu: new(len(rows))})
		rows = append(rows, ui.PickOne(id, placeholder, part))
	}
	return rows
}

func waysBack(p view.Painter, supposed action.Supposed) []chat.Row {
	notebook := p.Button(action.Notebook.On(p), "Notebook")
	if len(supposed) == 0 {
		return ui.Rows(notebook)
	}
	fewer := action.WhatIfArgs{Supposed: supposed[:len(supposed)-1]}
	return ui.Rows(p.Button(action.WhatIf.WithSeats(p, fewer), "Take one back"), notebook)
}
