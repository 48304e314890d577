package tracked

import (
	"cluebot/bot/internal/games/clue/action"
	"cluebot/bot/internal/games/clue/menu"
	"cluebot/bot/internal/games/clue/state"
	"cluebot/bot/internal/games/clue/typed"
	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/text"
)

// Hand records a typed hand, or opens the form.
func Hand(c *state.Call, a action.HandArgs) (chat.Reply, error) {
	if a.Cards.Text == "" {
		entered, _ := state.View(c).Hand()
		return handForm(c, entered), nil
	}
	cards, err := typed.Cards(c, c.Game.Clue.Deck, a.Cards)
	if err != nil {
		return chat.Reply{}, err
	}
	return saveHand(c, cards)
}

func handForm(c *state.Call, cards clue.CardSet) chat.Reply {
	s := c.Game.Setup()
	title := c.Say("Your {size} cards", c.HandSize(s, c.Game.SeatOf(c.User.ID)))
	r := menu.Form(action.HandForm.On(c), title, c.Say("Save hand"), menu.Fields(c.Screen, s.Deck, cards, true)...)
	if len(s.Deck.Groups()) == clue.MaxCategories { // older scripts turn to a category that did not fit a panel
		for _, category := range s.Deck.Categories() {
			r.Form.Unlisted = append(r.Form.Unlisted, c.Button(action.HandMenus.On(c), "Show {category}", c.Category(category.Name)))
		}
	}
	return r
}

// HandForm saves what the form says.
func HandForm(c *state.Call, a action.Picks) (chat.Reply, error) {
	cards := menu.Picked(a.Values(), c.Game.Clue.Deck.Cards())
	reply, err := saveHand(c, cards)
	if text.IsRefusal(err) {
		return c.Retry(err, action.HandMenus.With(c, action.HandMenuArgs{Hand: cards})), nil
	}
	return reply, err
}

// HandMenus opens the form with some cards picked. It also takes the menus and the Save button of older messages.
func HandMenus(c *state.Call, a action.HandMenuArgs) (chat.Reply, error) {
	deck := c.Game.Clue.Deck
	cards := a.Hand&deck.Cards() | menu.Picked(a.Values(), deck.Cards())
	if a.Save {
		return saveHand(c, cards)
	}
	if a.Category != nil && *a.Category < uint(len(deck.Groups())) {
		group := deck.Groups()[*a.Category]
		cards = cards&^group | menu.Picked(c.Picked, group)
	}
	return handForm(c, cards), nil
}

func saveHand(c *state.Call, cards clue.CardSet) (chat.Reply, error) {
	return recordPrivately(c, clue.Event{Kind: clue.Hand, Holder: c.Game.SeatOf(c.User.ID), Cards: cards})
}
