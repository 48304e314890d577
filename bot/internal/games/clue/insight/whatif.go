package insight

import (
	"errors"
	"slices"

	"cluebot/bot/internal/games/clue/action"
	"cluebot/bot/internal/games/clue/menu"
	"cluebot/bot/internal/games/clue/scene"
	"cluebot/bot/internal/games/clue/state"
	"cluebot/bot/internal/route"
	"cluebot/bot/internal/screen"
	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/render"
	"cluebot/internal/reasoning/analysis"
	"cluebot/solver"
)

// WhatIfPrice is a point for each table worked out. Picking a card takes none.
func WhatIfPrice(a action.WhatIfArgs) int {
	if a.CardMenu != nil {
		return 0
	}
	return 1 + len(a.Supposed)
}

// WhatIf shows what would follow from some suppositions. Two picks add another: a card, then who has or lacks it.
func WhatIf(c *state.Call, a action.WhatIfArgs) (chat.Reply, error) {
	p, doc := state.Own(c), c.Doc(c.Say("What if"))
	v, supposed := p.View, a.Supposed
	if a.Adds && (len(c.Picked) != 1 || supposed.UnmarshalText([]byte(c.Picked[0])) != nil) {
		return chat.Reply{}, route.ErrStale
	}
	if err := supposed.Suits(&v.Setup); err != nil {
		return chat.Reply{}, err
	}
	if a.CardMenu != nil {
		return askWhoHolds(p, doc, supposed, menu.Picked(c.Picked, v.Deck.Cards()))
	}
	outcome, err := c.Game.Studio.Odds.Suppose(c.Ctx, v, supposed)
	if errors.Is(err, solver.ErrContradiction) {
		err := p.AddConflict(doc)
		return c.Reply(doc), err
	}
	if err != nil {
		return chat.Reply{}, err
	}
	doc.Add(c.WhatIf(v, outcome, p.Help == scene.Odds)...)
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

func askWhoHolds(p scene.Painter, doc *render.Doc, supposed action.Supposed, card clue.CardSet) (chat.Reply, error) {
	if card.Len() != 1 {
		return chat.Reply{}, route.ErrStale
	}
	v := p.View
	var choices []chat.Choice // ten seats, the envelope and a pile just fit a menu
	for holder := range (v.Holders() &^ clue.FaceUp.Set()).All() {
		for _, has := range []bool{true, false} {
			s := analysis.Supposition{Holder: holder, Card: card.First(), Has: has}
			label := render.Clip(render.Plain(p.Event(&v.Setup, s.Event())), chat.MaxChoiceText)
			choices = append(choices, chat.Choice{Label: label, Value: action.Supposed{s}.String()})
		}
	}
	var soFar []analysis.Weighed
	for _, s := range supposed {
		soFar = append(soFar, analysis.Weighed{Supposition: s})
	}
	doc.Add(p.Supposed(v, soFar), p.Line("Suppose who has or lacks **{card}**.", render.Cards(&v.Setup, card)))
	facts := screen.PickOne(action.WhatIf.WithSeats(p, action.WhatIfArgs{Supposed: supposed, Adds: true}), p.Say("Who has or lacks it"), choices)
	return p.Reply(doc, slices.Concat(cardMenus(p, supposed, card), []chat.Row{facts}, waysBack(p, supposed))...), nil
}

// cardMenus runs through the deck in as few menus as hold it, since one for each category could take every row.
func cardMenus(p scene.Painter, supposed action.Supposed, picked clue.CardSet) (rows []chat.Row) {
	cards := menu.Cards(p.View.Deck, p.View.Deck.Cards()&^p.View.FaceUp, picked)
	menus := (len(cards) + chat.MaxChoices - 1) / chat.MaxChoices
	for part := range slices.Chunk(cards, (len(cards)+menus-1)/menus) {
		placeholder := p.Say("Suppose about a card")
		if menus > 1 {
			placeholder = p.Say("A card from {first} to {last}", part[0].Label, part[len(part)-1].Label)
		}
		id := action.WhatIf.WithSeats(p, action.WhatIfArgs{Supposed: supposed, CardMenu: new(len(rows))})
		rows = append(rows, screen.PickOne(id, render.Clip(placeholder, chat.MaxChoiceText), part))
	}
	return rows
}

func waysBack(p scene.Painter, supposed action.Supposed) []chat.Row {
	notebook := p.Button(action.Notebook.On(p), "Notebook")
	if len(supposed) == 0 {
		return screen.Rows(notebook)
	}
	fewer := action.WhatIfArgs{Supposed: supposed[:len(supposed)-1]}
	return screen.Rows(p.Button(action.WhatIf.WithSeats(p, fewer), "Take one back"), notebook)
}
