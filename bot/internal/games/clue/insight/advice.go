package insight

import (
	"errors"

	"cluebot/bot/internal/games/clue/action"
	"cluebot/bot/internal/games/clue/menu"
	"cluebot/bot/internal/games/clue/scene"
	"cluebot/bot/internal/games/clue/state"
	"cluebot/bot/internal/games/clue/typed"
	"cluebot/bot/internal/screen"
	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/text"
	"cluebot/internal/reasoning/advisor"
	"cluebot/internal/reasoning/analysis"
	"cluebot/internal/reasoning/explain"
	"cluebot/solver"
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

// Hint says what to suggest, and whether to accuse.
func Hint(c *state.Call, a action.HintArgs) (chat.Reply, error) {
	room, err := roomAsked(c, a)
	if err != nil {
		return chat.Reply{}, err
	}
	p, doc := state.Own(c), c.Doc(c.Say("Hint"))
	v := p.View
	if v.Eliminated().Has(v.Viewer) {
		return chat.Reply{}, text.Refuse("You are out, so you have no more turns to take. Your notebook still says which card to show.")
	}
	if d, dealt := p.Mode.(scene.Dealt); dealt && d.Board.Exists() {
		return hintInMansion(c, p, d, room)
	}
	advice, err := advisor.Advise(c.Ctx, c.Game.Studio.Odds, v, advisor.Options{Room: room})
	if errors.Is(err, solver.ErrContradiction) {
		err := p.AddConflict(doc)
		return c.Reply(doc), err
	}
	if err != nil {
		return chat.Reply{}, err
	}
	if _, known := v.Hand(); !known {
		doc.Add(c.Line("You have not entered your hand, so this is a poor guide. Press My hand."))
	}
	doc.Add(c.Hint(v, advice)...)
	if err := addOnward(c, p, doc, advice); err != nil {
		return chat.Reply{}, err
	}
	rooms := screen.PickOne(action.Hint.With(c, action.HintArgs{Menu: "room"}), c.Say("The room you are in"), menu.Cards(v.Deck, v.Deck.Rooms(), room))
	return p.Advised(doc, advice, rooms), nil
}

func roomAsked(c *state.Call, a action.HintArgs) (clue.CardSet, error) {
	deck := c.Game.Clue.Deck
	rooms := deck.Rooms()
	if a.Room.Text == "" {
		return menu.Picked(c.Picked, rooms), nil
	}
	room, err := typed.Card(c, a.Room, rooms)
	if err == nil && room&rooms == 0 {
		err = text.Refuse("{card} is not a {category}. Name one, or leave room out.", deck.Name(room.First()), c.Category(deck.Categories()[deck.CategoryOf(rooms.First())].Name))
	}
	return room, err
}
