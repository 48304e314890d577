package cluegame

import (
	"cmp"
	"encoding/json"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/stored"
	"cluebot/bot/engine"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
)

// importGame starts a game from a file or its text, or asks for that.
func importGame(c *Call, a action.ImportArgs) (_ chat.Reply, err error) {
	if c.Fetch == nil && a.Text == "" && a.Read == "" && c.How != chat.Submit {
		return chat.Reply{Form: &chat.Form{ID: action.Import.On(
			ui.NoGame), Title: c.Say("Import a game"), Fields: []chat.Field{
			{Name: "text", Label: c.Say("A save string, or a game file's text"), Required: true, Multiline: true},
		}}}, nil
	}
	g := c.NewGame()
	g.ChannelSees = stored.Odds
	g.Person(c.User.ID)
	g.Clue, err = readImport(c, a)
	if err != nil {
		return chat.Reply{}, err
	}
	if err := c.Start(g); err != nil {
		// A question about replacing a game outlives the attachment's address.
		// The game as stored is far smaller than its file.
		read, failed := json.Marshal(g.Clue)
		return chat.Reply{}, cmp.Or(failed, engine.Carrying(err, action.ImportArgs{Text: "-", Read: string(read)}))
	}
	return welcome(c, "Game imported")
}

func readImport(c *Call, a action.ImportArgs) (game *clue.Game, err error) {
	data := []byte(a.Text)
	switch {
	case a.Read != "":
		err = json.Unmarshal([]byte(a.Read), &game)
		return game, err
	case c.Fetch != nil && a.Text != "":
		return nil, i18n.Refuse("Give a file or text, not both.")
	case c.Fetch != nil:
		data, err = c.Fetch(c.Ctx, clue.MaxFileBytes)
		if err != nil {
			return nil, err
		}
	}
	file, err := clue.ReadFile(data)
	if err != nil {
		return nil, err
	}
	return file.Game(c.User.ID)
}
