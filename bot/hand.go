package bot

import (
	"fmt"
	"strconv"

	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/render"
)

func (c *call) hand() (chat.Reply, error) {
	if !c.given("cards") {
		entered, _ := c.game.Clue.View(c.User.ID).Hand()
		return c.handPanel(entered, 0), nil
	}
	cards, err := c.anyCards("cards", c.game.Clue.Deck)
	if err != nil {
		return chat.Reply{}, err
	}
	return c.saveHand(cards)
}

func (c *call) saveHand(cards clue.CardSet) (chat.Reply, error) {
	return c.recordPrivately(clue.Event{Kind: clue.Hand, Holder: c.seat(c.game), Cards: cards}, c.game.notebookButtons(c.User.ID)...)
}

// handMenus takes a choice in one category, or saves. The cards so far travel in the ids.
func (c *call) handMenus() (chat.Reply, error) {
	deck := c.game.Clue.Deck
	bits, err := strconv.ParseUint(c.Options["hand"], 16, 64)
	if err != nil {
		return chat.Reply{}, errStale
	}
	cards := clue.CardSet(bits) & deck.Cards()
	if c.isTrue("save") {
		return c.saveHand(cards)
	}
	if category := c.index("set"); category >= 0 && category < len(deck.Groups()) {
		group := deck.Groups()[category]
		cards = cards&^group | picked(c.Values, group)
	}
	return c.handPanel(cards, min(max(c.index("from"), 0), 1)), nil
}

// handPanel has a menu for each category from the first given, as far as the rows go.
func (c *call) handPanel(cards clue.CardSet, first int) chat.Reply {
	g, deck := c.game, c.game.Clue.Deck
	id := func(from int, options ...string) chat.ControlID {
		return g.control(doHandMenus, append(options, "hand", strconv.FormatUint(uint64(cards), 16), "from", strconv.Itoa(from))...)
	}
	const menus = chat.MaxRows - 1
	var rows []chat.Row
	for i := first; i < min(first+menus, len(deck.Groups())); i++ {
		choices := cardChoices(deck, deck.Groups()[i], cards)
		rows = append(rows, pickSome(id(first, "set", strconv.Itoa(i)), deck.Categories()[i].Name, choices, 0, len(choices)))
	}
	least, most := g.Clue.Size(c.seat(g))
	save := styled(chat.Primary, button("Save hand", id(first, "save", "true")))
	save.Disabled = cards.Len() < least || cards.Len() > most
	buttons := []chat.Button{save}
	if len(deck.Groups()) > menus {
		hidden := deck.Categories()[menus*(1-first)]
		buttons = append(buttons, button("Show "+hidden.Name, id(1-first)))
	}
	text := fmt.Sprintf("Pick your %s cards. So far %d: %s", render.HandSize(g.setup(), c.seat(g)), cards.Len(), render.Cards(g.setup(), cards))
	return reply(g.doc("Your hand", render.Say(text)), append(rows, buttonRows(buttons...)...)...)
}
