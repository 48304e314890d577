// Package insight shows a player what they know, and what follows from it. It records nothing of the cards.
package insight

import (
	"cmp"
	"math"

	"cluebot/bot/internal/games/clue/action"
	"cluebot/bot/internal/games/clue/state"
	"cluebot/bot/internal/route"
	"cluebot/bot/internal/screen"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/render"
	"cluebot/internal/presentation/text"
)

// Notebook shows the caller's, and may switch its copy by DM.
func Notebook(c *state.Call, a action.NotebookArgs) (chat.Reply, error) {
	var content string
	if a.DM != nil && !c.Game.IsSolo() {
		content = c.Say("The DM copy is no longer updated.")
		err := c.Change(func(g *state.Game) error {
			p := g.Person(c.User.ID)
			if p.DM = *a.DM; p.DM {
				p.DMRefused, content = false, c.Say("A live copy is on its way to your DMs.")
				p.Notebook.Reposts++
			}
			return nil
		})
		if err != nil {
			return chat.Reply{}, err
		}
	}
	m, err := state.Own(c).NotebookPage(a.Page)
	m.Content = content
	return screen.Just(m), err
}

// Board brings the board down.
func Board(c *state.Call, _ route.None) (chat.Reply, error) {
	return c.Notice(c.Say("The board is being posted again, at the bottom of the game's channel.")), c.Repost()
}

// BoardPage shows a page that the board has no room for.
func BoardPage(c *state.Call, a action.PageArgs) (chat.Reply, error) {
	m, err := state.Shared(c).BoardPage(a.Page)
	return screen.Just(m), err
}

var repairNotes = map[state.Verb]text.Sentence{
	state.Voided:   "(voided by {who})",
	state.Restored: "(restored by {who})",
	state.Edited:   "(edited by {who})",
	state.Inserted: "(inserted by {who})",
}

// History lists the caller's entries, and opens at the last page.
func History(c *state.Call, a action.PageArgs) (chat.Reply, error) {
	p := state.Own(c)
	log := render.Section{Heading: c.Say("Entries")}
	for _, e := range p.View.History {
		line := p.EntryLine(e.ID)
		for _, r := range c.Game.Repairs {
			if r.Entry == e.ID {
				line += " " + c.Say(repairNotes[r.Verb], render.Escape(r.Name))
			}
		}
		log.Lines = append(log.Lines, line)
	}
	if len(log.Lines) == 0 {
		log.Lines = []string{c.Say("None yet.")}
	}
	doc := c.Doc(c.Say("History"), c.Setup(c.Game.Setup()), log, c.Line("Entries numbered with a P are yours alone."))
	turnTo := func(page int) chat.ControlID { return action.History.With(c, action.PageArgs{Page: page}) }
	return screen.Just(c.Page(doc, cmp.Or(a.Page, math.MaxInt), turnTo)), nil
}

// Export gives the caller's view as a game file.
func Export(c *state.Call, _ route.None) (chat.Reply, error) {
	data, err := state.View(c).File()
	r := c.Notice(c.Say("This file holds the public log and your own private entries, so keep it to yourself. /clue import and `cluebot solve` read it."))
	r.Messages[0].Files = []chat.File{{Name: "clue-game.json", Data: data}}
	return r, err
}
