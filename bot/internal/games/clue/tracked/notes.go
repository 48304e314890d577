package tracked

import (
	"strings"

	"cluebot/bot/internal/games/clue/action"
	"cluebot/bot/internal/games/clue/menu"
	"cluebot/bot/internal/games/clue/scene"
	"cluebot/bot/internal/games/clue/state"
	"cluebot/bot/internal/games/clue/typed"
	"cluebot/bot/internal/screen"
	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/render"
	"cluebot/internal/presentation/text"
)

// notePrivately adds to a user's own log, unless the same entry is already in force there.
func notePrivately(g *state.Game, user chat.UserID, e clue.Event, turn clue.EntryID) (clue.EntryID, error) {
	g.Person(user)
	for _, earlier := range g.Clue.View(user).Entries {
		if earlier.ID.IsPrivate() && earlier.Event == e && (e.Kind == clue.Hand || e.Kind == clue.Shown && earlier.After == turn) {
			return earlier.ID, nil
		}
	}
	return g.Clue.Note(user, e, turn)
}

func recordPrivately(c *state.Call, e clue.Event, rows ...chat.Row) (chat.Reply, error) {
	var id clue.EntryID
	err := c.Change(func(g *state.Game) (err error) {
		id, err = notePrivately(g, c.User.ID, e, 0)
		return err
	})
	if err != nil {
		return chat.Reply{}, err
	}
	return recorded(c, "Noted privately", id, scene.NextStep{Rows: rows})
}

// Note records a fact.
func Note(c *state.Call, a action.NoteArgs) (chat.Reply, error) {
	switch e, err := readFact(c, a.FactArgs); {
	case err != nil:
		return chat.Reply{}, err
	case a.Public:
		return recordFact(c, e, 0)
	default:
		return recordPrivately(c, e)
	}
}

func recordFact(c *state.Call, e clue.Event, before clue.EntryID) (chat.Reply, error) {
	id, err := addEntry(c, before, func(g *state.Game) (clue.EntryID, error) { return addPublic(c.Caller, g, e, before) })
	if err != nil {
		return chat.Reply{}, err
	}
	return recorded(c, "Recorded", id, scene.NextStep{})
}

func readFact(c *state.Call, a action.FactArgs) (e clue.Event, err error) {
	e.Kind = clue.Kind(strings.ReplaceAll(strings.ToLower(a.Fact), " ", "_"))
	if e.Kind != clue.Has && e.Kind != clue.Lacks && e.Kind != clue.OneOf {
		return e, text.Refuse("“{typed}” is not a kind of fact. Use has, lacks or one_of.", text.Typed(a.Fact))
	}
	if e.Holder, err = typed.Holder(c.Caller, c.Game.Setup(), a.Holder); err == nil {
		e.Cards, err = typed.Cards(c, c.Game.Clue.Deck, a.Cards)
	}
	return e, err
}

// Hand records a typed hand, or offers menus.
func Hand(c *state.Call, a action.HandArgs) (chat.Reply, error) {
	if a.Cards.Text == "" {
		entered, _ := state.View(c).Hand()
		return handPanel(c, entered, 0), nil
	}
	cards, err := typed.Cards(c, c.Game.Clue.Deck, a.Cards)
	if err != nil {
		return chat.Reply{}, err
	}
	return saveHand(c, cards)
}

func saveHand(c *state.Call, cards clue.CardSet) (chat.Reply, error) {
	return recordPrivately(c, clue.Event{Kind: clue.Hand, Holder: c.Game.SeatOf(c.User.ID), Cards: cards}, state.Own(c).DMSwitch()...)
}

// HandMenus takes a choice in one category, or saves.
func HandMenus(c *state.Call, a action.HandMenuArgs) (chat.Reply, error) {
	deck := c.Game.Clue.Deck
	cards := a.Hand & deck.Cards()
	if a.Save {
		return saveHand(c, cards)
	}
	if a.Category != nil && *a.Category < uint(len(deck.Groups())) {
		group := deck.Groups()[*a.Category]
		cards = cards&^group | menu.Picked(c.Picked, group)
	}
	return handPanel(c, cards, min(a.From, 1)), nil
}

// handPanel has a menu for each category from the first given, as far as the rows go.
func handPanel(c *state.Call, cards clue.CardSet, first uint) chat.Reply {
	const menus = chat.MaxRows - 1
	s, seat := c.Game.Setup(), c.Game.SeatOf(c.User.ID)
	groups := s.Deck.Groups()
	var rows []chat.Row
	for i := first; i < min(first+menus, uint(len(groups))); i++ {
		id, choices := action.HandMenus.With(c, action.HandMenuArgs{Hand: cards, From: first, Category: &i}), menu.Cards(s.Deck, groups[i], cards)
		rows = append(rows, screen.PickSome(id, s.Deck.Categories()[i].Name, choices, 0, len(choices)))
	}
	least, most := s.Size(seat)
	save := screen.Primary(c.Button(action.HandMenus.With(c, action.HandMenuArgs{Hand: cards, From: first, Save: true}), "Save hand"))
	save.Disabled = cards.Len() < least || cards.Len() > most
	buttons := []chat.Button{save}
	if len(groups) > menus {
		hidden := s.Deck.Categories()[menus*(1-first)]
		buttons = append(buttons, c.Button(action.HandMenus.With(c, action.HandMenuArgs{Hand: cards, From: 1 - first}), "Show {category}", hidden.Name))
	}
	doc := c.Doc(c.Say("Your hand"), c.Line("Pick your {size} cards. So far {n}: {cards}", c.HandSize(s, seat), cards.Len(), render.Cards(s, cards)))
	return c.Reply(doc, append(rows, screen.Rows(buttons...)...)...)
}
