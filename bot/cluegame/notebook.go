package cluegame

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/stored"
	"cluebot/bot/cluegame/view"
	"cluebot/bot/engine"
	"cluebot/bot/ui"
	"cluebot/internal/i18n"
)

// showNotebook shows the caller's, and may switch its copy by DM.
func showNotebook(c *Call, a action.NotebookArgs) (chat.Reply, error) {
	if a.DM != nil && *a.DM && c.Game.Muted {
		return chat.Reply{}, engine.ErrNoBoard
	}
	if a.DM != nil && *a.DM && !c.Game.IsSolo() {
		if err := seated(c.Caller, c.Game); err != nil {
			return chat.Reply{}, err
		}
	}
	var content string
	if a.DM != nil && !c.Game.IsSolo() {
		content = c.Say("The DM copy is no longer updated.")
		display := c.Preference()
		err := c.Change(func(g *Game) error {
			p := g.Person(c.User.ID)
			p.Preference = display
			p.DM = *a.DM
			if p.DM {
				p.DMRefused, content = false, c.Say("A live copy is on its way to your DMs.")
				p.Notebook.Reposts++
			}
			return nil
		})
		if err != nil {
			return chat.Reply{}, err
		}
	}
	m, err := ownPainter(c).NotebookPage(a.Page)
	m.Content = cmp.Or(content, m.Content)
	return ui.Just(m), err
}

// showMore shows the controls that are seldom wanted.
func showMore(c *Call, _ ui.None) (chat.Reply, error) { return ownPainter(c).More(), nil }

// setDisplay keeps how the caller likes their table shown, and shows it so.
func setDisplay(c *Call, _ ui.None) (chat.Reply, error) {
	choice, err := ui.Chosen[string](c.Picked, ownPainter(c).Displays())
	if stored.Display(choice) == stored.Grid {
		choice = "" // the default needs no record of the user
	}
	if err == nil {
		err = c.Prefer(choice)
	}
	if err != nil {
		return chat.Reply{}, err
	}
	return showNotebook(c, action.NotebookArgs{})
}

// showMap shows the mansion in words.
func showMap(c *Call, _ ui.None) (chat.Reply, error) { return ownPainter(c).Map(), nil }

// showSeal shows what commits the dealer.
func showSeal(c *Call, _ ui.None) (chat.Reply, error) { return ownPainter(c).SealPage(), nil }

// showBoard brings the board down, or shows it to a spectator in private.
func showBoard(c *Call, _ ui.None) (chat.Reply, error) {
	watches := engine.Insider(c.Caller, c.Game) != nil
	switch {
	case c.Game.Lobby != nil && (c.Game.Muted || watches):
		return ui.Just(c.Game.Plan().Draw(c.Screen)), nil
	case c.Game.Muted:
		return showNotebook(c, action.NotebookArgs{})
	case watches:
		return boardPage(c, action.PageArgs{})
	}
	return c.Notice(c.Say("The board is being posted again, at the bottom of the game's channel.")), c.Repost()
}

// boardPage shows a page that the board has no room for.
func boardPage(c *Call, a action.PageArgs) (chat.Reply, error) {
	m, err := sharedPainter(c).BoardPage(a.Page)
	return ui.Just(m), err
}

var repairNotes = map[Verb]i18n.Sentence{
	voided:   "(voided by {who})",
	restored: "(restored by {who})",
	edited:   "(edited by {who})",
	inserted: "(inserted by {who})",
}

// showHistory lists the caller's entries, and opens at the last page.
func showHistory(c *Call, a action.PageArgs) (chat.Reply, error) {
	p := ownPainter(c)
	log := ui.Section{Heading: c.Say("Entries")}
	for _, e := range p.View.History {
		line := p.EntryLine(e.ID)
		for _, r := range c.Game.Repairs {
			if r.Entry == e.ID {
				line += " " + c.Say(repairNotes[r.Verb], chat.Escape(r.Name))
			}
		}
		log.Lines = append(log.Lines, line)
	}
	if len(log.Lines) == 0 {
		log.Lines = []string{c.Say("None yet.")}
	}
	doc := c.Doc(c.Say("History"), wordsFor(c).Setup(c.Game.Setup()),
		log, c.Line("Entries numbered with a P are yours alone."))
	turnTo := func(page int) chat.ControlID { return action.History.With(c, action.PageArgs{Page: page}) }
	m := c.Page(doc, cmp.Or(a.Page, math.MaxInt), turnTo)
	if repairable(c.Caller, c.Game) == nil {
		m.Rows = append(m.Rows, entryMenus(c, p, m)...)
	}
	return ui.Just(m), nil
}

// entryMenus offer the entries on a page of the history, latest first, as far as the rows go.
func entryMenus(c *Call, p view.Painter, page chat.Message) (rows []chat.Row) {
	var choices []chat.Choice
	for _, e := range slices.Backward(p.View.History) {
		line := p.EntryLine(e.ID)
		if slices.ContainsFunc(page.Embeds,
			func(embed chat.Embed) bool { return strings.Contains(embed.Description, line) }) {
			choices = append(choices,
				chat.Choice{Label: chat.Clip(chat.Plain(line), chat.MaxChoiceText), Value: e.ID.String()})
		}
	}
	for part := range slices.Chunk(choices, chat.MaxChoices) {
		if len(rows) < chat.MaxRows-len(page.Rows) {
			placeholder := c.Label("Fix an entry, or insert before it")
			if len(choices) > chat.MaxChoices {
				placeholder = c.Label("Fix or insert: entries {first} to {last}",
					part[len(part)-1].Value, part[0].Value)
			}
			rows = append(rows, ui.PickOne(action.Fix.With(c, action.FixArgs{Menu: len(rows)}), placeholder, part))
		}
	}
	return rows
}

// export gives the caller's view as a game file.
func export(c *Call, _ ui.None) (chat.Reply, error) {
	if c.Game.IsDealt() && c.Game.HasPlainSheet() {
		return chat.Reply{},
			i18n.Wait.Refuse("This table does its own thinking, so the game can be exported once it is over.")
	}
	data, err := callersView(c).File()
	r := c.Notice(c.Say("This file holds the public log and your own private entries, so keep it to yourself. " +
		"/clue import and `cluebot solve` read it."))
	r.Messages[0].Files = []chat.File{{Name: "clue-game.json", Data: data}}
	return r, err
}
