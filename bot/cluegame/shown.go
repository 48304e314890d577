package cluegame

import (
	"errors"
	"slices"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/view"
	"cluebot/bot/cluegame/view/render"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
)

// shown records the card that a button names, in the caller's own log.
func shown(c *Call, a action.ShownArgs) (chat.Reply, error) {
	if a.Card == nil {
		return askLatestShown(c)
	}
	v := callersView(c)
	turn, _ := v.Entry(a.Turn)
	hand, known := v.Hand()
	switch {
	case a.From != clue.Nobody: // the button was made for this reader
	case turn.Shows.Has(v.Viewer):
		a.From = v.Viewer
	case turn.Holder != v.Viewer:
		return chat.Reply{}, i18n.ToNotebook.Refuse("Only the players who saw the card in entry {n} note it. "+
			"For one that you glimpsed, use /clue note.", a.Turn)
	case turn.Shows.Len() == 1:
		a.From = turn.Shows.First()
	default:
		next := askCardShown(c, v, a.Turn, a.Card.Set())
		return c.Reply(c.Doc("", next.Question), ui.Rows(next.Buttons...)...), nil
	}
	if a.From == v.Viewer && known && !hand.Has(*a.Card) {
		return chat.Reply{}, i18n.ToHand.Refuse(
			"That card is not in your hand, so you cannot have shown it. If the hand is wrong, enter it again.")
	}
	var id clue.EntryID
	err := c.Change(func(g *Game) (err error) {
		if turn, found := g.Clue.PublicView().Entry(a.Turn); !found || turn.Void || turn.Revision != a.Revision {
			return ui.ErrStale
		}
		id, err = notePrivately(g, c.User.ID, clue.Event{Kind: clue.Shown, Holder: a.From, Cards: a.Card.Set()}, a.Turn)
		return err
	})
	if err != nil {
		return chat.Reply{}, err
	}
	return recorded(c, "Noted privately", id, askCardShown(c, callersView(c), a.Turn, 0))
}

// askLatestShown asks about the caller's latest turn with a card still to note, so
// the one public button serves both players, even after the next turn is in.
func askLatestShown(c *Call) (chat.Reply, error) {
	p := ownPainter(c)
	for _, turn := range slices.Backward(p.View.Entries) {
		if view.UnnotedShows(p.View, turn) == 0 || turn.ID.IsPrivate() {
			continue
		}
		next := askCardShown(c, p.View, turn.ID, 0)
		doc := c.Doc("", ui.Say(p.EntryLine(turn.ID)), next.Question)
		if len(next.Buttons) == 0 {
			doc.Add(c.Line("You hold only one of those cards, so there is nothing to note."))
		} else {
			doc.Add(p.CardToShow())
		}
		return c.Reply(doc, ui.Rows(next.Buttons...)...), nil
	}
	return chat.Reply{},
		i18n.ToHistory.Refuse("You have no shown card left to note: only the two players who saw one record it. " +
			"To change a card use /clue fix, and for one you glimpsed use /clue note.")
}

// noteSeenCard files a draft's card where it is plain who showed it. A full
// private log must not stop the public entry, or the others would learn of it.
func noteSeenCard(c *Call, g *Game, d action.Draft, turn clue.EntryID) ([]string, error) {
	from := d.Shows
	if own := g.SeatOf(c.User.ID); from.Has(own) {
		from = own.Set()
	}
	if d.Seen == 0 || from.Len() != 1 {
		return nil, nil
	}
	shown := clue.Event{Kind: clue.Shown, Holder: from.First(), Cards: d.Seen}
	id, err := notePrivately(g, c.User.ID, shown, turn)
	if why, _ := c.Refusal(err); errors.Is(err, clue.ErrPrivateLogFull) {
		return []string{c.Say("The card was not kept.") + " " + why}, nil
	}
	return []string{wordsFor(c).Entry(g.Setup(), clue.Entry{ID: id, Event: shown, After: turn})}, err
}

// askCardShown asks a player who saw a card in a turn which it was, or, given
// the card, who showed it. Anyone else, the scribe included, is not asked.
func askCardShown(c *Call, v clue.View, id clue.EntryID, card clue.CardSet) view.NextStep {
	turn, _ := v.Entry(id)
	var buttons []chat.Button
	offer := func(label i18n.Label, from clue.Holder, card clue.Card) {
		buttons = append(buttons, ui.Labelled(action.Shown.WithSeats(c,
			action.ShownArgs{Turn: id, Revision: turn.Revision, From: from, Card: &card}), label))
	}
	ask := func(question i18n.Sentence, args ...any) view.NextStep {
		return view.NextStep{Question: ui.Say("**" + c.Say(question, args...) + "**"), Buttons: buttons}
	}
	if card != 0 && turn.Shows.Len() > 1 && !turn.Shows.Has(v.Viewer) {
		for from := range turn.Shows.All() {
			offer(i18n.Name(v.HolderName(from)), from, card.First())
		}
		return ask("Who showed you {card}?", render.Cards(&v.Setup, card))
	}
	unnoted := view.UnnotedShows(v, turn)
	if unnoted == 0 {
		return askAboutLook(c, v, turn)
	}
	for card := range turn.Cards.All() {
		offer(v.Deck.Label(card), unnoted.First(), card)
	}
	if unnoted.First() != v.Viewer {
		return ask("Which card did {who} show you?", wordsFor(c).Holder(&v.Setup, unnoted.First()))
	}
	if hand, known := v.Hand(); known {
		buttons = nil
		for card := range (turn.Cards & hand).All() {
			offer(v.Deck.Label(card), v.Viewer, card)
		}
	}
	if len(buttons) < 2 { // a lone match needs no noting
		return view.NextStep{}
	}
	return ask("Which card did you show {who}?", wordsFor(c).Holder(&v.Setup, turn.Holder))
}
