package bot

import (
	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
)

func (c *call) export() (chat.Reply, error) {
	data, err := c.game.Clue.View(c.User.ID).File()
	if err != nil {
		return chat.Reply{}, err
	}
	r := c.say("This file holds the public log and your own private entries, so keep it to yourself. /clue import and `cluebot solve` read it.")
	r.Messages[0].Files = []chat.File{{Name: "clue-game.json", Data: data}}
	return r, nil
}

func (c *call) importGame() (chat.Reply, error) {
	data := []byte(c.Options["text"])
	var err error
	switch {
	case c.Fetch != nil && c.given("text"):
		err = refuse("Give a file or text, not both.")
	case c.Fetch != nil:
		data, err = c.Fetch(c.ctx, clue.MaxFileBytes)
	case !c.given("text") && c.Kind != chat.Submit:
		return chat.Reply{Form: &chat.Form{ID: control(noGame, doImport), Title: "Import a game", Fields: []chat.Field{
			{Name: "text", Label: "A save string, or a game file's text", Required: true, Multiline: true},
		}}}, nil
	}
	if err != nil {
		return chat.Reply{}, err
	}
	g, err := c.gameFromFile(data)
	if err != nil {
		return chat.Reply{}, err
	}
	// A question about replacing a game outlives the attachment's address, so it keeps the text.
	if data, err = g.Clue.View(c.User.ID).File(); err != nil {
		return chat.Reply{}, err
	}
	c.Options["text"] = string(data)
	if err := c.install(g); err != nil {
		return chat.Reply{}, err
	}
	return c.welcome("Game imported"), nil
}

func (c *call) gameFromFile(data []byte) (*game, error) {
	file, err := clue.ReadFile(data)
	if err != nil {
		return nil, err
	}
	g := c.blankGame(clueKind)
	if g.Clue, err = file.Game(c.User.ID); err != nil {
		return nil, err
	}
	g.person(c.User.ID)
	g.followWinner(g.Since)
	return g, nil
}
