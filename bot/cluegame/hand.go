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
	return view.Form(action.HandForm.On(c), title, c.Label("Save hand"),
		view.CardFields(c.Screen, s.Deck, cards, true)...)
}

// submitHand saves what the form says.
func submitHand(c *Call, a action.Picks) (chat.Reply, error) {
	cards := view.Picked(a.Values(), c.Game.Clue.Deck.Cards())
	reply, err := saveHand(c, cards)
	if i18n.IsRefusal(err) {
		return c.Retry(err, action.RetryHand.With(c, action.RetryHandArgs{Hand: cards})), nil
	}
	return reply, err
}

// retryHand opens the form again, with the cards of a refused hand picked.
func retryHand(c *Call, a action.RetryHandArgs) (chat.Reply, error) { return handForm(c, a.Hand), nil }

func saveHand(c *Call, cards clue.CardSet) (chat.Reply, error) {
	return recordPrivately(c, clue.Event{Kind: clue.Hand, Holder: c.Game.SeatOf(c.User.ID), Cards: cards})
}
