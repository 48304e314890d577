package cluegame

import (
	"cmp"
	"strings"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/stored"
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
	by := view.ChoiceField("by", c.Label("Whose turn?"), view.SeatChoices(s, s.Seats(), d.Holder.Set()))
	by.Seldom = true
	answer := answerField(c, d)
	if d.Kind == clue.Accusation && d.AsNext {
		by = view.ChoiceField("by", c.Label("Who accuses?"), view.SeatChoices(s, s.Seats(), 0))
		answer = view.ChoiceField("answer", c.Label("Was it right?"),
			[]chat.Choice{ui.Choice(c.Label("Right"), accusedRight), ui.Choice(c.Label("Wrong"), accusedWrong)})
	}
	fields := append([]chat.Field{by}, view.CardFields(c.Screen, s.Deck, d.Cards, false)...)
	return view.Form(d.Form(c), draftTitle(c, d), c.Label("Record"), append(fields, answer)...)
}

func answerField(c *Call, d action.Draft) chat.Field {
	s := c.Game.Setup()
	unshown := d.Answered && d.Kind == clue.Suggestion && d.Shows == 0
	unknown := d.Literal && d.Passes|d.Holder.Set() != s.Seats()
	answer := view.ChoiceField("answer", c.Label("Who showed a card?"), append(view.SeatChoices(s, s.Seats(), d.Shows),
		ui.Choice(c.Label("Nobody"), nobodyShowed).SelectedIf(unshown && !unknown),
		ui.Choice(c.Label("Don't know"), notKnown).SelectedIf(unshown && unknown),
		ui.Choice(c.Label("Accusation: right"), accusedRight).SelectedIf(d.Kind == clue.Accusation && d.Correct),
		ui.Choice(c.Label("Accusation: wrong"), accusedWrong).SelectedIf(d.Kind == clue.Accusation && !d.Correct)))
	answer.Max = max(1, d.Shows.Len())
	if s.Rule == clue.AllAnswer {
		answer.Max = max(1, len(s.Players)-1)
	}
	if d.Target == 0 && c.Game.Help() == stored.Odds {
		answer.Required, answer.Min = false, 0
		answer.Description = c.Say("Must you show? Leave this blank to be told which card.")
	}
	return answer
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
	var reply chat.Reply
	switch {
	case err != nil:
	case d.Cards.Len() != len(s.Deck.Groups()):
		err = i18n.Refuse("Pick a card of each kind, and who showed one.")
	case !d.Answered:
		reply = askWhoShowed(c, d)
	default:
		reply, err = recordDraft(c, action.DraftArgs{Draft: d})
	}
	if i18n.IsRefusal(err) && !c.Game.IsOver() {
		return c.Retry(err, d.Form(c)), nil
	}
	return reply, err
}

// filledIn keeps a draft's own passes for as long as its player and its answer stay the same.
func filledIn(s *clue.Setup, a action.TurnFormArgs) (d action.Draft, err error) {
	d, answers := a.Draft, strings.Split(a.Answer, ",")
	named, shows := view.Picked([]string{a.By}, s.Seats()), view.Picked(answers, s.Seats())
	by := cmp.Or(named, d.Holder.Set()).First()
	if by != d.Holder || d.Kind == clue.Accusation && named != 0 {
		d.AsNext, d.AsCaller = false, false
	}
	d.Cards = view.Picked(a.Values(), s.Deck.Cards())
	if d.Kind != clue.Suggestion || by != d.Holder || shows != d.Shows && d.Answered || a.Answer == nobodyShowed {
		d = unanswered(d, clue.Suggestion, by)
	}
	d.Shows, d.Answered = shows, a.Answer != ""
	switch {
	case a.Answer == accusedRight, a.Answer == accusedWrong:
		d = unanswered(d, clue.Accusation, by)
		d.Correct, d.Answered = a.Answer == accusedRight, true
	case a.Answer == notKnown:
		d.Literal = true
	case len(answers) > max(1, shows.Len()):
		err = i18n.Refuse("Pick the players who showed a card, or one of the other answers, and not both.")
	}
	return d, err
}

// askWhoAccused stands between an accusation and the next player, who is as often as not the wrong one.
func askWhoAccused(c *Call, d action.Draft) chat.Reply {
	s := c.Game.Setup()
	d.AsNext = false
	var buttons []chat.Button
	for seat := range (s.Seats() &^ callersView(c).Eliminated()).All() {
		d.Holder = seat
		buttons = append(buttons, ui.Named(d.Control(c, action.Record), s.HolderName(seat)))
	}
	return c.Notice(c.Say("Who accused {cards}?", wordsFor(c).ByRole(s, d.Cards)), ui.Rows(buttons...)...)
}
