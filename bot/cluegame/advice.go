package cluegame

import (
	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/stored"
	"cluebot/bot/cluegame/turnline"
	"cluebot/bot/cluegame/view"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/reasoning/advisor"
	"cluebot/reasoning/explain"
	"cluebot/reasoning/odds"
	"cluebot/reasoning/slips"
)

// why explains one cell.
func why(c *Call, a action.WhyArgs) (chat.Reply, error) {
	p, chances := ownPainter(c), c.Game.Studio.Odds
	v := p.View
	cards, holder, err := cellAsked(c, a)
	if err != nil {
		return chat.Reply{}, err
	}
	report, err := chances.Odds(c.Ctx, odds.Query{View: v})
	if err != nil {
		return chat.Reply{}, err
	}
	doc := c.Doc("").As(ui.Advice, c.Say("Why"))
	if !report.Consistent {
		return findSlip(c, action.SlipArgs{})
	}
	places := report.Possible[cards.First()]
	if a.Holder == "" && a.Cell == nil && places.Len() == 1 {
		holder = places.First()
	}
	if p.ReaderSees != stored.Odds && places.Has(holder) && places.Len() > 1 {
		return chat.Reply{},
			i18n.ToNotebook.Refuse(
				"That is not certain yet, and this table plays without odds. " +
					"Ask about a cell that is ticked or crossed.",
			)
	}
	explanation, err := explain.Cell(c.Ctx, chances, v, report.Table, cards.First(), holder)
	if err != nil {
		return chat.Reply{}, err
	}
	doc.Lead(wordsFor(c).Why(v, explanation)...)
	return ui.Just(c.Page(doc, a.Page, func(page int) chat.ControlID {
		return action.Why.WithSeats(c,
			action.WhyArgs{Cell: new(cards.First()), Column: holder, PageArgs: action.PageArgs{Page: page}})
	})), nil
}

func cellAsked(c *Call, a action.WhyArgs) (card clue.CardSet, holder clue.Holder, err error) {
	s := c.Game.Setup()
	if a.Cell != nil {
		if !s.Deck.Cards().Has(*a.Cell) || !s.Holders().Has(a.Column) {
			return 0, 0, ui.ErrStale
		}
		return a.Cell.Set(), a.Column, nil
	}
	card, err = readCard(c, a.Card, s.Deck.Cards())
	if err != nil || a.Holder == "" {
		return card, clue.Envelope, err
	}
	holder, err = turnline.Holder(c.Caller, s, a.Holder)
	return card, holder, err
}

// showHint says what to suggest, and whether to accuse.
func showHint(c *Call, a action.HintArgs) (chat.Reply, error) {
	room, err := roomAsked(c, a)
	if err != nil {
		return chat.Reply{}, err
	}
	p, doc := ownPainter(c), c.Doc("").As(ui.Advice, c.Say("Hint"))
	v := p.View
	if v.Eliminated().Has(v.Viewer) {
		return chat.Reply{},
			i18n.ToNotebook.Refuse(
				"You are out, so you have no more turns to take. Your notebook still says which card to show.")
	}
	if d, dealt := p.Mode.(view.Dealt); dealt && d.Board.Exists() {
		return hintInMansion(c, p, d, room)
	}
	advice, err := advisor.Advise(c.Ctx, c.Game.Studio.Odds, v, advisor.Options{Room: room, Slips: p.IsTyped()})
	if err != nil {
		return chat.Reply{}, err
	}
	doc.Lead(wordsFor(c).Hint(v, advice, p.ProofLines()...)...)
	if advice.Accusation.Conflicts {
		tolerant, _ := slips.Odds(c.Ctx, c.Game.Studio.Odds, v) // the advice stands without it
		p.NoteConflict(doc, tolerant.Several)
	}
	if _, known := v.Hand(); !known {
		doc.Add(c.Line("You have not entered your hand, so this is a poor guide. Press My hand."))
	}
	if err := addOnward(c, p, doc, advice); err != nil {
		return chat.Reply{}, err
	}
	rooms := ui.PickOne(action.Hint.With(c, action.HintArgs{Menu: "room"}),
		c.Label("The room you are in"), view.CardChoices(v.Deck, v.Deck.Rooms(), room))
	return p.Advised(doc, advice, rooms), nil
}

func roomAsked(c *Call, a action.HintArgs) (clue.CardSet, error) {
	deck := c.Game.Clue.Deck
	rooms := deck.Rooms()
	if a.Room.Text == "" {
		return view.Picked(c.Picked, rooms), nil
	}
	room, err := readCard(c, a.Room, rooms)
	if err == nil && room&rooms == 0 {
		err = i18n.Refuse("{card} is not a {category}. Name one, or leave room out.",
			deck.Name(room.First()), c.Category(deck.Categories()[deck.CategoryOf(rooms.First())].Name))
	}
	return room, err
}
