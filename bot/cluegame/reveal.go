package cluegame

import (
	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/view"
	"cluebot/bot/engine"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
)

// Who saw a card, where that is not one other player.
const (
	seenByAll = "all"
	seenByMe  = "me"
)

// reveal opens the form for a card that was seen outside a suggestion, and records what it says.
func reveal(c *Call, a action.RevealArgs) (chat.Reply, error) {
	if c.How != chat.Submit {
		return revealForm(c, a.FaceDown), nil
	}
	e, err := readReveal(c, a)
	switch {
	case err != nil:
		return chat.Reply{}, engine.Leading(err, c.Button(action.Reveal.WithSeats(c, action.RevealArgs{}), "Try again"))
	case a.SeenBy == seenByAll:
		return recordFact(c, e, 0)
	}
	return recordPrivately(c, e)
}

func revealForm(c *Call, faceDown bool) chat.Reply {
	s := c.Game.Setup()
	id := action.Reveal.WithSeats(c, action.RevealArgs{FaceDown: faceDown})
	cards := view.AnyCardFields(c.Screen, s.Deck, chat.MaxFields-2)
	if faceDown {
		return view.Form(id, c.Say("The face-down card that you saw"), c.Label("Record"), cards...)
	}
	holders := append(view.HolderChoices(c.Printer, s, s.Holders()&^clue.Envelope.Set()&^clue.FaceUp.Set(), 0),
		ui.Choice(c.Label("Nobody"), nobodyShowed))
	witnesses := []chat.Choice{ui.Choice(c.Label("Everyone"), seenByAll), ui.Choice(c.Label("Only I"), seenByMe)}
	for _, seat := range view.SeatChoices(s, s.Seats()&^c.Game.SeatOf(c.User.ID).Set(), 0) {
		witnesses = append(witnesses, ui.Choice(c.Label("I showed it to {who}", seat.Label), seat.Value))
	}
	fields := append([]chat.Field{view.ChoiceField("holder", c.Label("Who has the card?"), holders)}, cards...)
	fields = append(fields, view.ChoiceField("seen_by", c.Label("Who saw it?"), witnesses))
	return view.Form(id, c.Say("A card outside a suggestion"), c.Label("Record"), fields...)
}

func readReveal(c *Call, a action.RevealArgs) (clue.Event, error) {
	s := c.Game.Setup()
	holder := view.Picked([]string{a.Holder}, s.Holders())
	e := clue.Event{
		Kind:   clue.Has,
		Cards:  view.Picked(a.Values(), s.Deck.Cards()),
		SeenBy: view.Picked([]string{a.SeenBy}, s.Seats()),
	}
	switch {
	case a.FaceDown:
		e.Holder = clue.FaceDown
	case a.Holder == nobodyShowed:
		e.Kind, e.Also = clue.Lacks, s.Seats()&^e.Holder.Set()
	case holder == 0:
		return e, ui.ErrStale
	default:
		e.Holder = holder.First()
	}
	if e.SeenBy != 0 && (e.Kind != clue.Has || e.Holder != c.Game.SeatOf(c.User.ID)) {
		return e, i18n.Refuse("You can show only a card of your own. Pick yourself as the one who has it.")
	}
	return e, s.CheckEvent(e)
}

// askAboutLook follows the caller's own unanswered suggestion, which earns a look at a face-down card.
func askAboutLook(c *Call, v clue.View, turn clue.Entry) view.NextStep {
	unanswered := turn.Kind == clue.Suggestion && turn.Passes|turn.Holder.Set() == v.Seats()
	if !unanswered || turn.Holder != v.Viewer || v.FaceDown == 0 {
		return view.NextStep{}
	}
	return view.NextStep{
		Question: c.Line("**Which face-down card did you look at?**"),
		Buttons: []chat.Button{
			c.Button(action.Reveal.WithSeats(c, action.RevealArgs{FaceDown: true}), "Pick the card"),
		},
	}
}
