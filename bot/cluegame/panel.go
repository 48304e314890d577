package cluegame

import (
	"slices"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/view"
	"cluebot/bot/ui"
	"cluebot/clue"
)

// editDraft takes a choice in one of a draft's menus.
func editDraft(c *Call, a action.DraftArgs) (chat.Reply, error) {
	d, s := a.Draft, c.Game.Setup()
	if err := d.Suits(s); err != nil {
		return chat.Reply{}, err
	}
	switch seats := view.Picked(c.Picked, s.Seats()); a.Set {
	case action.CardsPart:
		d.Cards = view.WithPicked(s.Deck, d.Cards, c.Picked)
	case action.PlayerPart:
		d.AsNext, d.AsCaller = false, false
		if seats != 0 && seats.First() != d.Holder {
			d = unanswered(d, d.Kind, seats.First())
		}
	case action.ShowsPart:
		d.Shows, d.Passes, d.Answered = seats, d.Passes&^seats, true
		d.Literal = d.Literal || slices.Contains(c.Picked, notKnown)
	case action.PassesPart:
		d.Passes, d.Literal, d.Answered = seats&^d.Shows, true, true
	case action.ResultPart:
		d.Correct, d.Answered = slices.Equal(c.Picked, []string{"true"}), true
	}
	return draftPanel(c, d, a.Open), nil
}

func unanswered(d action.Draft, kind clue.Kind, by clue.Holder) action.Draft {
	d.Event, d.Answered, d.Literal = clue.Event{Kind: kind, Holder: by, Cards: d.Cards}, false, false
	return d
}

func setter(c *Call, d action.Draft, part action.Part) chat.ControlID {
	return action.EditDraft.WithSeats(c, action.DraftArgs{Draft: d, Set: part})
}

// draftPanel shows a draft's menus, or the one that a button asked to open.
func draftPanel(c *Call, d action.Draft, open action.Part) chat.Reply {
	s := c.Game.Setup()
	var menus []chat.Row
	buttons := []chat.Button{c.Button(d.Control(c, action.EditDraft), "Back")}
	switch open {
	case action.PlayerPart:
		menus = append(menus,
			ui.PickOne(setter(c, d, open), c.Label("Whose turn is it?"), view.SeatChoices(s, s.Seats(), 0)))
	case action.PassesPart:
		menus = append(menus, ui.PickSome(setter(c, d, open), c.Label("Who passed?"),
			answerChoices(c, d.Holder, d.Shows, d.Final(callersView(c)).Passes, false), 1, clue.MaxSeats))
	default:
		// The menu for the answer comes once there is room.
		const room = chat.MaxRows - 1
		menus = append(view.CategoryMenus(c.Screen, s.Deck, d.Cards, room-1, func(category int) chat.ControlID {
			return action.EditDraft.WithSeats(c, action.DraftArgs{Draft: d, Set: action.CardsPart, Menu: category})
		}), answerMenu(c, d))
		menus, buttons = menus[:min(room, len(menus))], draftButtons(c, d)
	}
	return c.Reply(
		c.Doc(draftTitle(c, d), ui.Say(summary(c, d)), showAdvice(c, d)),
		append(menus, ui.Rows(buttons...)...)...)
}

func draftTitle(c *Call, d action.Draft) string {
	switch {
	case d.Insert:
		return c.Say("Insert a turn before entry {n}", d.Target)
	case d.Target != 0:
		return c.Say("Edit entry {n}", d.Target)
	case d.Kind == clue.Accusation:
		return c.Say("Record an accusation")
	}
	return c.Say("Record a turn")
}

// summary echoes the draft so far, inferred passes included.
func summary(c *Call, d action.Draft) string {
	s := c.Game.Setup()
	who, cards := wordsFor(c).Holder(s, d.Holder), wordsFor(c).ByRole(s, d.Cards)
	switch {
	case d.IsComplete(s):
		return wordsFor(c).Event(s, d.Final(callersView(c)))
	case d.Kind == clue.Accusation:
		return c.Say("**{who}** accuses {cards}…", who, cards)
	case d.Answered && d.Kind == clue.Suggestion:
		return c.Say("**{who}** suggests {cards}…", who, cards) + " " + wordsFor(c).Answers(s, d.Final(callersView(c)))
	}
	return c.Say("**{who}** suggests {cards}…", who, cards)
}

func answerMenu(c *Call, d action.Draft) chat.Row {
	if d.Kind == clue.Accusation {
		return ui.PickOne(setter(c, d, action.ResultPart), c.Label("Was it right?"), []chat.Choice{
			ui.Choice(c.Label("Right"), "true").SelectedIf(d.Answered && d.Correct),
			ui.Choice(c.Label("Wrong"), "false").SelectedIf(d.Answered && !d.Correct),
		})
	}
	most := max(1, d.Shows.Len())
	if c.Game.Clue.Rule == clue.AllAnswer {
		most = clue.MaxSeats
	}
	choices := append(answerChoices(c, d.Holder, 0, d.Shows, d.Answered && d.Shows == 0 && !d.Literal),
		ui.Choice(c.Label("Don't know"), notKnown))
	return ui.PickSome(setter(c, d, action.ShowsPart), c.Label("Who showed a card?"), choices, 1, most)
}

// answerChoices lists those who answer a seat, in their order, and then Nobody.
func answerChoices(
	c *Call, by clue.Holder, except, selected clue.HolderSet, nobodySelected bool,
) (choices []chat.Choice) {
	s := c.Game.Setup()
	for seat := range s.After(by) {
		choices = append(choices, view.SeatChoices(s, seat.Set()&^except, selected)...)
	}
	return append(choices, ui.Choice(c.Label("Nobody"), nobodyShowed).SelectedIf(nobodySelected))
}

func draftButtons(c *Call, d action.Draft) []chat.Button {
	opener := func(part action.Part) chat.ControlID {
		return action.EditDraft.WithSeats(c, action.DraftArgs{Draft: d, Open: part})
	}
	record := ui.Primary(c.Button(d.Control(c, action.Record), "Record"))
	record.Disabled = !d.IsComplete(c.Game.Setup())
	buttons := []chat.Button{record, c.Button(opener(action.PlayerPart), "Other player")}
	if d.Kind == clue.Suggestion {
		buttons = append(buttons, c.Button(opener(action.PassesPart), "Passes"),
			c.Button(unanswered(d, clue.Accusation, d.Holder).Control(c, action.EditDraft), "Accusation"))
	} else {
		buttons = append(buttons,
			c.Button(unanswered(d, clue.Suggestion, d.Holder).Control(c, action.EditDraft), "Suggestion"))
	}
	if len(c.Game.Clue.Deck.Groups()) >= chat.MaxRows-1 && d.Cards != 0 {
		d.Cards = 0
		buttons = append(buttons, c.Button(d.Control(c, action.EditDraft), "Clear cards"))
	}
	return buttons
}
