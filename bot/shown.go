package bot

import (
	"errors"
	"slices"
	"strconv"

	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/render"
)

// shown records the card that a button names, in the caller's own log.
func (c *call) shown() (chat.Reply, error) {
	if !c.given("card") {
		return c.askShown()
	}
	turnID := clue.EntryID(c.index("turn"))
	event := clue.Event{Kind: clue.Shown, Holder: clue.Holder(c.index("from")), Cards: clue.Card(c.index("card")).Set()}
	var id clue.EntryID
	err := c.change(func(g *game) (err error) {
		if turn, found := g.Clue.PublicView().Entry(turnID); !found || turn.Void || turn.Revision != c.index("rev") {
			return errStale
		}
		id, err = c.notePrivately(g, event, turnID)
		return err
	})
	if err != nil {
		return chat.Reply{}, err
	}
	next := c.game.shownPrompt(c.game.Clue.View(c.User.ID), turnID, 0)
	return c.recorded("Noted privately", render.Say(c.told(id)), id, next), nil
}

// askShown asks about the caller's latest turn with a card still to note, so
// the one public button serves both players, even after the next turn is in.
func (c *call) askShown() (chat.Reply, error) {
	v := c.game.Clue.View(c.User.ID)
	for _, turn := range slices.Backward(v.Entries) {
		if unnotedShows(v, turn) != 0 && !turn.ID.IsPrivate() {
			next := c.game.shownPrompt(v, turn.ID, 0)
			return reply(c.game.doc("", render.Say(render.Entry(&v.Setup, turn)), showAdvice(c.ctx, v), render.Say(next.prompt...)), next.rows...), nil
		}
	}
	return chat.Reply{}, refuse("You have no shown card left to note: only the two players who saw one record it. " +
		"To change a card use /clue fix, and for one you glimpsed use /clue note.")
}

// noteTypedCard files the option "card" where it is plain who showed it. A full
// private log must not stop the public entry, or the table would learn of it.
func (c *call) noteTypedCard(g *game, d draft, turn clue.EntryID) ([]string, error) {
	from := d.Shows
	if from.Has(c.seat(g)) {
		from = c.seat(g).Set()
	}
	if d.card == 0 || from.Len() != 1 {
		return nil, nil
	}
	shown := clue.Event{Kind: clue.Shown, Holder: from.First(), Cards: d.card}
	id, err := c.notePrivately(g, shown, turn)
	if errors.Is(err, clue.ErrPrivateLogFull) {
		return []string{"The card was not kept. " + err.Error()}, nil
	}
	return []string{render.Entry(g.setup(), clue.Entry{ID: id, Event: shown, After: turn})}, err
}

// shownPrompt asks a player who saw a card in a turn which it was, or, given
// the card, who showed it. Anyone else, the scribe included, is not asked.
func (g *game) shownPrompt(v clue.View, turnID clue.EntryID, card clue.CardSet) nextStep {
	turn, _ := v.Entry(turnID)
	unnoted := unnotedShows(v, turn)
	control := func(from clue.Holder, card clue.Card) chat.ControlID {
		return g.seatedControl(doShown, "turn", entryOption(turnID), "rev", strconv.Itoa(turn.Revision),
			"from", strconv.Itoa(int(from)), "card", strconv.Itoa(int(card)))
	}
	var buttons []chat.Button
	switch {
	case card != 0 && turn.Shows.Len() > 1 && !turn.Shows.Has(v.Viewer):
		for from := range turn.Shows.All() {
			buttons = append(buttons, button(v.HolderName(from), control(from, card.First())))
		}
		return asking("Who showed you "+render.Cards(&v.Setup, card)+"?", buttons)
	case unnoted == 0:
		return nextStep{}
	}
	from := unnoted.First()
	for card := range turn.Cards.All() {
		buttons = append(buttons, button(v.Deck.Name(card), control(from, card)))
	}
	if from == v.Viewer {
		return asking("Which card did you show "+render.Holder(&v.Setup, turn.Holder)+"?", buttons)
	}
	return asking("Which card did "+render.Holder(&v.Setup, from)+" show you?", buttons)
}

// unnotedShows returns the seats whose card the viewer saw in a turn and has yet to note.
func unnotedShows(v clue.View, turn clue.Entry) clue.HolderSet {
	seen := turn.Shows
	if turn.Holder != v.Viewer {
		seen &= v.Viewer.Set()
	}
	for _, e := range v.Entries {
		if e.Kind == clue.Shown && e.After == turn.ID {
			seen &^= e.Holder.Set()
		}
	}
	return seen
}
