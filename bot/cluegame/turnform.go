package cluegame

import (
	"cmp"
	"strings"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/view"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
)

// The answers in the form that are not seats.
const (
	nobodyShowed = "nobody"
	notKnown     = "unknown"
	accusedRight = "right"
	accusedWrong = "wrong"
)

// openDraft shows a draft as one form or, if the deck leaves no room for the answer and the player, as a panel.
func openDraft(c *Call, d action.Draft) chat.Reply {
	s := c.Game.Setup()
	if len(s.Deck.Groups())+2 > chat.MaxFields || c.How == chat.Submit {
		return draftPanel(c, d, "")
	}
	suggested, unknown := d.Answered && d.Kind == clue.Suggestion, d.Literal && d.Passes|d.Holder.Set() != s.Seats()
	answer := view.ChoiceField("answer", c.Label("Who showed a card?"), append(view.SeatChoices(s, s.Seats(), d.Shows),
		ui.Choice(c.Label("Nobody"), nobodyShowed).SelectedIf(suggested && d.Shows == 0 && !unknown),
		ui.Choice(c.Label("Don't know"), notKnown).SelectedIf(suggested && d.Shows == 0 && unknown),
		ui.Choice(c.Label("Accusation: right"), accusedRight).SelectedIf(d.Kind == clue.Accusation && d.Correct),
		ui.Choice(c.Label("Accusation: wrong"), accusedWrong).SelectedIf(d.Kind == clue.Accusation && !d.Correct)))
	answer.Max = max(1, d.Shows.Len())
	if s.Rule == clue.AllAnswer {
		answer.Max = max(1, len(s.Players)-1)
	}
	by := view.ChoiceField("by", c.Label("Whose turn?"), view.SeatChoices(s, s.Seats(), d.Holder.Set()))
	fields := append(view.CardFields(c.Screen, s.Deck, d.Cards, false), answer, by)
	return view.Form(formID(c, d), draftTitle(c, d), c.Label("Record"), fields...)
}

// formID opens a draft's form when it is pressed, and takes that form when it is submitted.
func formID(c *Call, d action.Draft) chat.ControlID {
	return action.TurnForm.WithSeats(c, action.TurnFormArgs{DraftArgs: action.DraftArgs{Draft: d}})
}

// turnForm opens the form, and records what it says.
func turnForm(c *Call, a action.TurnFormArgs) (chat.Reply, error) {
	s := c.Game.Setup()
	if err := a.Draft.Suits(s); err != nil {
		return chat.Reply{}, err
	}
	if c.How != chat.Submit {
		return openDraft(c, a.Draft), nil
	}
	d, err := filledIn(s, a)
	if err == nil && !d.IsComplete(s) {
		err = i18n.Refuse("Pick a card of each kind, and who showed one.")
	}
	var reply chat.Reply
	if err == nil {
		reply, err = recordDraft(c, action.DraftArgs{Draft: d})
	}
	if i18n.IsRefusal(err) && !c.Game.IsOver() {
		return c.Retry(err, formID(c, d)), nil
	}
	return reply, err
}

// filledIn keeps a draft's own passes for as long as its player and its answer stay the same.
func filledIn(s *clue.Setup, a action.TurnFormArgs) (d action.Draft, err error) {
	d, answers := a.Draft, strings.Split(a.Answer, ",")
	by, shows := cmp.Or(view.Picked([]string{a.By}, s.Seats()), d.Holder.Set()).First(), view.Picked(answers, s.Seats())
	d.Cards = view.Picked(a.Values(), s.Deck.Cards())
	if d.Kind != clue.Suggestion || by != d.Holder || shows != d.Shows && d.Answered || a.Answer == nobodyShowed {
		d = unanswered(d, clue.Suggestion, by)
	}
	d.Shows, d.Answered = shows, a.Answer != ""
	switch {
	case a.Answer == accusedRight, a.Answer == accusedWrong:
		d.Event, d.Literal = clue.Event{
			Kind: clue.Accusation, Holder: by, Cards: d.Cards, Correct: a.Answer == accusedRight,
		}, false
	case a.Answer == notKnown:
		d.Literal = true
	case len(answers) > max(1, shows.Len()):
		err = i18n.Refuse("Pick the players who showed a card, or one of the other answers, and not both.")
	}
	return d, err
}
