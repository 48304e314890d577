package cluegame

import (
	"slices"
	"strings"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/view"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
)

var repairNotes = map[Verb]i18n.Sentence{
	voided:   "(voided by {who})",
	restored: "(restored by {who})",
	edited:   "(edited by {who})",
	inserted: "(inserted by {who})",
}

// showHistory lists the caller's entries, latest first.
func showHistory(c *Call, a action.PageArgs) (chat.Reply, error) {
	p := ownPainter(c)
	var log ui.Section
	var lines []string
	for _, e := range slices.Backward(p.View.History) {
		line := p.LogLine(e.ID)
		for _, r := range c.Game.Repairs {
			if r.Entry == e.ID {
				line += " " + c.Say(repairNotes[r.Verb], chat.Escape(r.Name))
			}
		}
		// A card that was shown stays under its turn.
		lines = slices.Insert(lines, 0, line)
		if e.Kind != clue.Shown {
			log.Lines, lines = append(log.Lines, lines...), nil
		}
	}
	if len(log.Lines) == 0 {
		log.Lines = []string{c.Say("None yet.")}
	}
	doc := c.Doc(c.Say("History"), log, wordsFor(c).Setup(c.Game.Setup()))
	doc.Footer = c.Say("Entries numbered with a P are yours alone.")
	turnTo := func(page int) chat.ControlID { return action.History.With(c, action.PageArgs{Page: page}) }
	m := c.Page(doc, a.Page, turnTo)
	if repairable(c.Caller, c.Game) == nil {
		m.Rows = append(m.Rows, entryMenu(c, p, m)...)
	}
	return ui.Just(m), nil
}

// entryMenu offers the entries on a page of the history, latest first.
func entryMenu(c *Call, p view.Painter, page chat.Message) []chat.Row {
	var choices []chat.Choice
	for _, e := range slices.Backward(p.View.History) {
		line := p.LogLine(e.ID)
		if strings.Contains(page.Embeds[0].Description, line) {
			choices = append(choices,
				chat.Choice{Label: chat.Clip(chat.Plain(line), chat.MaxChoiceText), Value: e.ID.String()})
		}
	}
	if len(choices) == 0 {
		return nil
	}
	return []chat.Row{ui.PickOne(action.Fix.On(c), c.Label("Fix an entry, or insert before it"), choices)}
}
