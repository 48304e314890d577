package cluegame

import (
	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/view"
	"cluebot/clue"
	"cluebot/internal/i18n"
)

// hand records a typed hand, or opens the form.
func hand(c *Call, a action.HandArgs) (chat.Reply, error) {
	if a.Cards.Text == "" {
		entered, _ := callersView(c).Hand()
		return handForm(c, entered), nil
	}
	cards, err := readCards(c, c.Game.Clue.Deck, a.Cards)
	if err != nil {
		return chat.Reply{}, err
	}
	return saveHand(c, cards)
}

func handForm(c *Call, cards clue.CardSet) chat.Reply {
	s := c.Game.Setup()
	title := c.Say("Your {size} cards", wordsFor(c).HandSize(s, c.Game.SeatOf(c.User.ID)))
	r := view.Form(action.HandForm.On(c), title, c.Say("Save hand"), view.CardFields(c.Screen, s.Deck, cards, true)...)
	if len(s.Deck.Groups()) == clue.MaxCategories { // older scripts turn to a category that did not fit a panel
		for _, category := range s.Deck.Categories() {
			r.Form.Unlisted = append(r.Form.Unlisted,
				c.Button(action.HandMenus.On(c), "Show {category}", c.Category(category.Name)))
		}
	}
	return r
}

// openHandForm saves what the form says.
func openHandForm(c *Call, a action.Picks) (chat.Reply, error) {
	cards := view.Picked(a.Values(), c.Game.Clue.Deck.Cards())
	reply, err := saveHand(c, cards)
	if i18n.IsRefusal(err) {
		return c.Retry(err, action.HandMenus.With(c, action.HandMenuArgs{Hand: cards})), nil
	}
	return reply, err
}

// handMenus opens the form with some cards picked. It also takes the menus and the Save button of older messages.
func handMenus(c *Call, a action.HandMenuArgs) (chat.Reply, error) {
	deck := c.Game.Clue.Deck
	cards := a.Hand&deck.Cards() | view.Picked(a.Values(), deck.Cards())
	if a.Save {
		return saveHand(c, cards)
	}
	if a.Category != nil && *a.Category < uint(len(deck.Groups())) {
		group := deck.Groups()[*a.Category]
		cards = cards&^group | view.Picked(c.Picked, group)
	}
	return handForm(c, cards), nil
}

func saveHand(c *Call, cards clue.CardSet) (chat.Reply, error) {
	return recordPrivately(c, clue.Event{Kind: clue.Hand, Holder: c.Game.SeatOf(c.User.ID), Cards: cards})
}
