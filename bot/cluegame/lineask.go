package cluegame

import (
	"fmt"
	"slices"
	"strings"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/turnline"
	"cluebot/bot/engine"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
)

// settling is the answer that settles one more turn of a line.
func settling(earlier action.TypedTurns, d ...action.TypedTurn) chat.Options {
	return ui.Encode(action.LineArgs{Settled: slices.Concat(earlier, d)})
}

// askAboutTurn starts a question about the turn after the earlier ones.
func askAboutTurn(c *Call, line turnline.Line, earlier action.TypedTurns, lines ...string) *engine.Question {
	if len(line.Turns) > 1 {
		lines = slices.Insert(lines, 0, c.Say("Turn {n} of {all} in the line needs an answer before any is recorded.",
			len(earlier)+1, len(line.Turns)))
	}
	return engine.Ask(strings.Join(lines, "\n"))
}

func askWhichReading(c *Call, line turnline.Line, earlier action.TypedTurns, readings []turnline.Reading) error {
	lines := []string{
		c.Say("What did you mean by “{typed}”?", chat.Escape(chat.Clip(line.Turns[len(earlier)], chat.MaxButtonLabel))),
	}
	labels := make([]string, len(readings))
	for i, r := range readings {
		labels[i] = r.Written(c.Printer, c.Game.Setup())
	}
	// Labels that would be cut short are numbered, and written out above.
	if slices.ContainsFunc(labels, func(label string) bool { return chat.Length(label) > chat.MaxButtonLabel }) {
		for i, label := range labels {
			labels[i] = fmt.Sprintf("%d · %s", i+1, label)
			lines = append(lines, chat.Escape(labels[i]))
		}
	}
	q := askAboutTurn(c, line, earlier, lines...)
	for i, r := range readings {
		q.Offer(i18n.Name(labels[i]), settling(earlier, r.TypedTurn))
	}
	return q
}

// askForAnswer asks who showed a card, or whether an accusation was right.
func askForAnswer(c *Call, line turnline.Line, earlier action.TypedTurns, r turnline.Reading) error {
	s := c.Game.Setup()
	who, cards := wordsFor(c).Holder(s, r.Holder), wordsFor(c).ByRole(s, r.Cards)
	var lines []string
	if r.Unplaced != "" {
		lines = append(lines, c.Say("I am not sure what “{typed}” means.", clipped(r.Unplaced)))
	}
	if r.Kind == clue.Accusation {
		lines = append(lines, c.Say("**{who}** accuses {cards}…", who, cards)+" "+c.Say("Was it right?"))
	} else {
		lines = append(lines, c.Say("**{who}** suggests {cards}…", who, cards)+" "+c.Say("Who showed a card?"))
	}
	lines = append(showAdvice(c, r.Draft).Lines, lines...)
	if r.Kind == clue.Suggestion && s.Rule != clue.FirstAnswers {
		lines = append(lines, c.Say("If several did, send the line again with their names after the cards."))
	}
	q := askAboutTurn(c, line, earlier, lines...)
	for _, answer := range r.Answers(s) {
		q.Offer(answerLabel(c, answer.Draft), settling(earlier, answer.TypedTurn))
	}
	return q
}

func answerLabel(c *Call, d action.Draft) i18n.Label {
	switch {
	case d.Correct:
		return c.Label("Right")
	case d.Kind == clue.Accusation:
		return c.Label("Wrong")
	case d.Shows != 0:
		return i18n.Name(c.Game.Setup().HolderName(d.Shows.First()))
	case d.Literal:
		return c.Label("Don't know")
	}
	return c.Label("Nobody")
}

// askAboutTypedAgain asks about a line whose first turns are the entries just made.
func askAboutTypedAgain(c *Call, again action.TypedTurns, turns int) error {
	last := again[len(again)-1]
	question, same := c.Say("That turn is already recorded, so it was not added again:"), c.Label("It is the same turn")
	switch {
	case len(again) < turns:
		question, same = c.Say("Nothing was added, since that line starts with what is already recorded, up to:"),
			c.Label("Add only the rest")
	case turns > 1:
		question, same = c.Say("Those turns are already recorded, so they were not added again. The last is:"),
			c.Label("They are the same turns")
	}
	q := engine.Ask(question + "\n" + wordsFor(c).Entry(c.Game.Setup(), clue.Entry{ID: last.Target, Event: last.Event}))
	q.Offer(same, settling(again))
	q.Offer(c.Label("It happened twice: add it"), ui.Encode(ui.Agreed))
	return q
}
