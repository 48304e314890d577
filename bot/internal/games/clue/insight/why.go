package insight

import (
	"cluebot/bot/internal/games/clue/action"
	"cluebot/bot/internal/games/clue/scene"
	"cluebot/bot/internal/games/clue/state"
	"cluebot/bot/internal/games/clue/typed"
	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/text"
	"cluebot/internal/reasoning/analysis"
	"cluebot/internal/reasoning/explain"
)

// Why explains one cell.
func Why(c *state.Call, a action.WhyArgs) (chat.Reply, error) {
	p, odds := state.Own(c), c.Game.Studio.Odds
	v, holder := p.View, clue.Envelope
	cards, err := typed.Card(c, a.Card, v.Deck.Cards())
	if err == nil && a.Holder != "" {
		holder, err = typed.Holder(c.Caller, &v.Setup, a.Holder)
	}
	if err != nil {
		return chat.Reply{}, err
	}
	report, err := odds.Odds(c.Ctx, analysis.Query{View: v})
	if err != nil {
		return chat.Reply{}, err
	}
	doc := c.Doc(c.Say("Why"))
	if !report.Consistent {
		err := p.AddConflict(doc)
		return c.Reply(doc), err
	}
	places := report.Possible[cards.First()]
	if a.Holder == "" && places.Len() == 1 {
		holder = places.First()
	}
	if p.Help != scene.Odds && places.Has(holder) && places.Len() > 1 {
		return chat.Reply{}, text.Refuse("That is not certain yet, and this table plays without odds. Ask about a cell marked Y or ·.")
	}
	explanation, err := explain.Cell(c.Ctx, odds, v, report.Table, cards.First(), holder)
	if err != nil {
		return chat.Reply{}, err
	}
	doc.Add(c.Why(v, explanation)...)
	return c.Reply(doc), nil
}
