package insight

import (
	"cluebot/bot/internal/games/clue/action"
	"cluebot/bot/internal/games/clue/state"
	"cluebot/bot/internal/route"
	"cluebot/bot/internal/screen"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/reasoning/analysis"
	"cluebot/internal/reasoning/rivals"
)

// Tells gives the caller's odds weighted by how each rival seems to play.
func Tells(c *state.Call, _ route.None) (chat.Reply, error) {
	p, odds, doc := state.Own(c), c.Game.Studio.Odds, c.Doc(c.Say("Tells"))
	plain, err := odds.Odds(c.Ctx, analysis.Query{View: p.View})
	if err != nil {
		return chat.Reply{}, err
	}
	if !plain.Consistent {
		err := p.AddConflict(doc)
		return c.Reply(doc), err
	}
	report, err := rivals.Tells(c.Ctx, odds, p.View, plain.Table, p.IsMansion())
	if err != nil {
		return chat.Reply{}, err
	}
	doc.Add(c.Tells(p.View, report)...)
	return c.Reply(doc, screen.Rows(c.Button(action.Odds.On(c), "Plain odds"), c.Button(action.Notebook.On(c), "Notebook"))...), nil
}
