// Package insight shows a player what they know, and what follows from it. It records nothing of the cards.
package insight

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"cluebot/bot/internal/games/clue/action"
	"cluebot/bot/internal/games/clue/scene"
	"cluebot/bot/internal/games/clue/state"
	"cluebot/bot/internal/host"
	"cluebot/bot/internal/route"
	"cluebot/bot/internal/screen"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/render"
	"cluebot/internal/presentation/text"
)

// Notebook shows the caller's, and may switch its copy by DM.
func Notebook(c *state.Call, a action.NotebookArgs) (chat.Reply, error) {
	if a.DM != nil && *a.DM && c.Game.Muted {
		return chat.Reply{}, host.ErrNoBoard
	}
	if a.DM != nil && *a.DM && !c.Game.IsSolo() {
		if err := state.Seated(c.Caller, c.Game); err != nil {
			return chat.Reply{}, err
		}
	}
	var content string
	if a.DM != nil && !c.Game.IsSolo() {
		content = c.Say("The DM copy is no longer updated.")
		display := c.Preference()
		err := c.Change(func(g *state.Game) error {
			p := g.Person(c.User.ID)
			p.Preference = display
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
	m.Content = cmp.Or(content, m.Content)
	return screen.Just(m), err
}

// More shows the controls that are seldom wanted.
func More(c *state.Call, _ route.None) (chat.Reply, error) { return state.Own(c).More(), nil }

// Display keeps how the caller likes their table shown, and shows it so.
func Display(c *state.Call, _ route.None) (chat.Reply, error) {
	choice, err := screen.Chosen[string](c.Picked, state.Own(c).Displays())
	if scene.Display(choice) == scene.Grid {
		choice = "" // the default needs no record of the user
	}
	if err == nil {
		err = c.Prefer(choice)
	}
	if err != nil {
		return chat.Reply{}, err
	}
	return Notebook(c, action.NotebookArgs{})
}

// Map shows the mansion in words.
func Map(c *state.Call, _ route.None) (chat.Reply, error) { return state.Own(c).Map(), nil }

// Seal shows what commits the dealer.
func Seal(c *state.Call, _ route.None) (chat.Reply, error) { return state.Own(c).SealPage(), nil }

// Board brings the board down, or shows it to a spectator in private.
func Board(c *state.Call, _ route.None) (chat.Reply, error) {
	watches := host.Insider(c.Caller, c.Game) != nil
	switch {
	case c.Game.Lobby != nil && (c.Game.Muted || watches):
		return screen.Just(c.Game.Plan().Draw(c.Screen)), nil
	case c.Game.Muted:
		return Notebook(c, action.NotebookArgs{})
	case watches:
		return BoardPage(c, action.PageArgs{})
	}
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
	m := c.Page(doc, cmp.Or(a.Page, math.MaxInt), turnTo)
	if state.Repairable(c.Caller, c.Game) == nil {
		m.Rows = append(m.Rows, entryMenus(c, p, m)...)
	}
	return screen.Just(m), nil
}

// entryMenus offer the entries on a page of the history, latest first, as far as the rows go.
func entryMenus(c *state.Call, p scene.Painter, page chat.Message) (rows []chat.Row) {
	var choices []chat.Choice
	for _, e := range slices.Backward(p.View.History) {
		line := p.EntryLine(e.ID)
		if slices.ContainsFunc(page.Embeds, func(embed chat.Embed) bool { return strings.Contains(embed.Description, line) }) {
			choices = append(choices, chat.Choice{Label: render.Clip(render.Plain(line), chat.MaxChoiceText), Value: e.ID.String()})
		}
	}
	for part := range slices.Chunk(choices, chat.MaxChoices) {
		if len(rows) < chat.MaxRows-len(page.Rows) {
			placeholder := c.Say("Fix an entry, or insert before it")
			if len(choices) > chat.MaxChoices {
				placeholder = c.Say("Fix or insert: entries {first} to {last}", part[len(part)-1].Value, part[0].Value)
			}
			rows = append(rows, screen.PickOne(action.Fix.With(c, action.FixArgs{Menu: len(rows)}), placeholder, part))
		}
	}
	return rows
}

// Export gives the caller's view as a game file.
func Export(c *state.Call, _ route.None) (chat.Reply, error) {
	if c.Game.IsDealt() && c.Game.HasPlainSheet() {
		return chat.Reply{}, text.Refuse("This table does its own thinking, so the game can be exported once it is over.")
	}
	data, err := state.View(c).File()
	r := c.Notice(c.Say("This file holds the public log and your own private entries, so keep it to yourself. /clue import and `cluebot solve` read it."))
	r.Messages[0].Files = []chat.File{{Name: "clue-game.json", Data: data}}
	return r, err
}
