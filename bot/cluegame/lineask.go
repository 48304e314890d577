package cluegame

import (
	"fmt"
	"slices"
	"strings"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/turnline"
	"cluebot/bot/cluegame/view/render"
	"cluebot/bot/engine"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
)

// settling is the answer that settles one more turn of a line.
func settling(earlier action.Drafts, d ...action.Draft) chat.Options {
	return ui.Encode(action.LineArgs{Settled: slices.Concat(earlier, d)})
}

// askAboutTurn starts a question about the turn after the earlier ones.
func askAboutTurn(c *Call, line turnline.Line, earlier action.Drafts, lines ...string) *engine.Question {
	if len(line.Turns) > 1 {
		lines = slices.Insert(lines, 0, c.Say("Turn {n} of {all} in the line needs an answer before any is recorded.",
			len(earlier)+1, len(line.Turns)))
	}
	return engine.Ask(strings.Join(lines, "\n"))
}

func askWhichReading(c *Call, line turnline.Line, earlier action.Drafts, readings []turnline.Reading) error {
	lines := []string{
		c.Say("What did you mean by “{typed}”?", chat.Escape(chat.Clip(line.Turns[len(earlier)], chat.MaxButtonLabel))),
	}
	labels := make([]string, len(readings))
	for i, r := range readings {
		labels[i] = r.Written(c.Game.Setup())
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
		q.Offer(i18n.Name(labels[i]), settling(earlier, r.Draft))
	}
	return q
}

func askForAnswer(c *Call, line turnline.Line, earlier action.Drafts, d action.Draft) error {
	s := c.Game.Setup()
	lines := []string{
		c.Say("**{who}** suggests {cards}…", wordsFor(c).Holder(s, d.Holder),
			render.Cards(s, d.Cards)) + " " + c.Say("Who showed a card?"),
	}
	if s.Rule != clue.FirstAnswers {
		lines = append(lines, c.Say("If several did, send the line again with their names after the cards."))
	}
	q := askAboutTurn(c, line, earlier, lines...)
	for _, answer := range (turnline.Reading{Draft: d}).Answers(s) {
		label := c.Label("Nobody")
		if answer.Literal {
			label = c.Label("Don't know")
		} else if answer.Shows != 0 {
			label = i18n.Name(s.HolderName(answer.Shows.First()))
		}
		q.Offer(label, settling(earlier, answer.Draft))
	}
	return q
}

// askAboutTypedAgain asks about a line whose first turns are the entries just made.
func askAboutTypedAgain(c *Call, again action.Drafts, turns int) error {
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
