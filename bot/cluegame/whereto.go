package cluegame

import (
	"cluebot/bot/chat"
	"cluebot/bot/cluegame/view"
	"cluebot/bot/cluegame/view/render"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/reasoning/advisor"
)

// hintInMansion advises on whatever part of a turn comes next.
func hintInMansion(c *Call, p view.Painter, d view.Dealt, named clue.CardSet) (chat.Reply, error) {
	v, doc := p.View, c.Doc("").As(ui.Advice, c.Say("Hint"))
	g, err := advisor.GuideAhead(c.Ctx, c.Game.Studio.Odds, v, advisor.Options{Board: d.Board}, d.Stage(v.Viewer))
	if err != nil {
		return chat.Reply{}, err
	}
	doc.Lead(wordsFor(c).Guidance(v, &d.Board, g)...)
	if named != 0 && named != d.Board.Here(v.Viewer) {
		doc.Add(c.Line("You are not in the {room}, so this hint starts from where you stand.",
			render.Cards(&v.Setup, named)))
	}
	return d.Guided(p, doc, g), nil
}

// addOnward says where to head from the room of a hint, if there is a physical board and a turn to come.
func addOnward(c *Call, p view.Painter, doc *ui.Doc, advice advisor.Advice) error {
	if !p.IsTyped() || advice.Room == 0 ||
		advice.Accusation.Accuse || advice.Accusation.Certain {
		return nil
	}
	heading, err := advisor.Onward(c.Ctx, c.Game.Studio.Odds, p.View, advice.Room)
	if err == nil {
		doc.Add(wordsFor(c).Onward(p.View, heading))
	}
	return err
}
