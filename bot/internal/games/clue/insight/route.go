package insight

import (
	"cluebot/bot/internal/games/clue/scene"
	"cluebot/bot/internal/games/clue/state"
	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/render"
	"cluebot/internal/reasoning/advisor"
)

// hintInMansion advises on whatever part of a turn comes next.
func hintInMansion(c *state.Call, p scene.Painter, d scene.Dealt, named clue.CardSet) (chat.Reply, error) {
	v, doc := p.View, c.Doc(c.Say("Hint"))
	g, err := advisor.GuideAhead(c.Ctx, c.Game.Studio.Odds, v, advisor.Options{Board: d.Board}, d.Stage(v.Viewer))
	if err != nil {
		return chat.Reply{}, err
	}
	if named != 0 && named != d.Board.Here(v.Viewer) {
		doc.Add(c.Line("You are not in the {room}, so this hint starts from where you stand.", v.Deck.Name(named.First())))
	}
	doc.Add(c.Guidance(v, &d.Board, g)...)
	return d.Guided(p, doc, g), nil
}

// addOnward says where to head from the room of a hint, if there is a physical board and a turn to come.
func addOnward(c *state.Call, p scene.Painter, doc *render.Doc, advice advisor.Advice) error {
	if _, tracked := p.Mode.(scene.Tracked); !tracked || advice.Room == 0 || advice.Accusation.Accuse || advice.Accusation.Certain {
		return nil
	}
	heading, err := advisor.Onward(c.Ctx, c.Game.Studio.Odds, p.View, advice.Room)
	if err == nil {
		doc.Add(c.Onward(p.View, heading))
	}
	return err
}
