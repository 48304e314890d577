package bot

import (
	"context"
	"errors"
	"slices"

	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/render"
	"cluebot/internal/reasoning/advisor"
	"cluebot/internal/rules/dealer"
	"cluebot/solver"
)

// rooms is the last category, which on a board is the one that a player cannot choose.
func rooms(deck *clue.Deck) clue.CardSet { return deck.Groups()[len(deck.Groups())-1] }

func (c *call) hint() (chat.Reply, error) {
	room, err := c.roomAsked()
	if err != nil {
		return chat.Reply{}, err
	}
	v, doc := c.game.Clue.View(c.User.ID), c.game.doc("Hint")
	if v.Eliminated().Has(v.Viewer) {
		return chat.Reply{}, refuse("You accused wrongly, so you have no more turns to take. Your notebook still says which card to show.")
	}
	advice, err := advisor.Advise(c.ctx, v, advisor.Options{Room: room})
	if errors.Is(err, solver.ErrContradiction) {
		err := c.game.addConflict(c.ctx, doc, v)
		return reply(doc), err
	}
	if err != nil {
		return chat.Reply{}, err
	}
	if _, known := v.Hand(); !known {
		doc.Add(render.Say("You have not entered your hand, so this is a poor guide. Press My hand."))
	}
	doc.Add(render.Hint(v, advice)...)
	menu := pickOne(c.game.control(doHint, "menu", "room"), "The room you are in", cardChoices(v.Deck, rooms(v.Deck), room))
	return reply(doc, slices.Concat([]chat.Row{menu}, c.game.followHint(v, advice), c.game.ownPanel(v))...), nil
}

// followHint offers the best suggestion as one tap, to a player whose move it is in a dealt game.
func (g *game) followHint(v clue.View, advice advisor.Advice) []chat.Row {
	if !g.isDealt() {
		return nil
	}
	act, cards, label := dealer.Suggest, advice.Suggestions[0].Cards, "Suggest that"
	if advice.Accusation.Accuse {
		act, cards, label = dealer.Accuse, advice.Accusation.Cards, "Accuse them"
	}
	if g.progress().Allows(&v.Setup, v.Viewer, act) != nil {
		return nil
	}
	return buttonRows(styled(chat.Primary, button(label, g.moveControl(act, cards, "go", "true"))))
}

func (c *call) roomAsked() (clue.CardSet, error) {
	deck := c.game.Clue.Deck
	if !c.given("room") {
		return picked(c.Values, rooms(deck)), nil
	}
	room, err := c.oneCard("room", rooms(deck))
	if err == nil && room&rooms(deck) == 0 {
		err = refuse("%s is not a %s. Name one, or leave room out.", deck.Name(room.First()), deck.Categories()[len(deck.Groups())-1].Name)
	}
	return room, err
}

// showAdvice says which card to show, while the viewer has yet to answer the latest suggestion and has a choice.
func showAdvice(ctx context.Context, v clue.View) render.Section {
	hand, _ := v.Hand()
	for _, turn := range slices.Backward(v.Entries) {
		if !turn.IsTurn() {
			continue
		}
		if unnotedShows(v, turn).Has(v.Viewer) && (hand&turn.Cards).Len() > 1 {
			// Advice is an extra: a view that allows none still gets its notebook.
			if choice, err := advisor.Show(ctx, v, turn); err == nil {
				return render.Say(render.ShowAdvice(v, turn, choice))
			}
		}
		break
	}
	return render.Section{}
}
