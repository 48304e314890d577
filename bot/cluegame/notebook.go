package cluegame

import (
	"cmp"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/stored"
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
	if stored.Display(choice) == stored.Picture {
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
func showMap(c *Call, a action.PageArgs) (chat.Reply, error) { return ownPainter(c).Map(a.Page), nil }

// showSeal shows what commits the dealer.
func showSeal(c *Call, a action.PageArgs) (chat.Reply, error) {
	return ownPainter(c).SealPage(a.Page), nil
}

func showClues(c *Call, a action.PageArgs) (chat.Reply, error) { return ownPainter(c).Clues(a.Page) }

// showBoard brings the board down, or shows it to a spectator in private.
func showBoard(c *Call, _ ui.None) (chat.Reply, error) {
	watches := i18n.IsRefusal(engine.Insider(c.Caller, c.Game))
	switch {
	case c.Game.Lobby != nil && (c.Game.Muted || watches):
		return ui.Just(c.Game.Plan().Draw(c.Screen)), nil
	case c.Game.Muted:
		return showNotebook(c, action.NotebookArgs{})
	case watches:
		m, err := sharedPainter(c).Board()
		return ui.Just(m), err
	}
	return c.Notice(c.Say("The board is being posted again, at the bottom of the game's channel.")), c.Repost()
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
