package lobby

import (
	"cmp"
	"encoding/json"

	"cluebot/bot/internal/games/clue/action"
	"cluebot/bot/internal/games/clue/scene"
	"cluebot/bot/internal/games/clue/state"
	"cluebot/bot/internal/host"
	"cluebot/bot/internal/route"
	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/text"
)

// Import starts a game from a file or its text, or asks for that.
func Import(c *state.Call, a action.ImportArgs) (_ chat.Reply, err error) {
	if c.Fetch == nil && a.Text == "" && a.Read == "" && c.How != chat.Submit {
		return chat.Reply{Form: &chat.Form{ID: action.Import.On(route.NoGame), Title: c.Say("Import a game"), Fields: []chat.Field{
			{Name: "text", Label: c.Say("A save string, or a game file's text"), Required: true, Multiline: true},
		}}}, nil
	}
	g := c.NewGame()
	g.Level = scene.Odds
	g.Person(c.User.ID)
	if g.Clue, err = readImport(c, a); err != nil {
		return chat.Reply{}, err
	}
	if err := c.Start(g); err != nil {
		// A question about replacing a game outlives the attachment's address. The game as stored is far smaller than its file.
		read, failed := json.Marshal(g.Clue)
		return chat.Reply{}, cmp.Or(failed, host.Carrying(err, action.ImportArgs{Text: "-", Read: string(read)}))
	}
	return state.Welcome(c, "Game imported")
}

func readImport(c *state.Call, a action.ImportArgs) (game *clue.Game, err error) {
	data := []byte(a.Text)
	switch {
	case a.Read != "":
		err = json.Unmarshal([]byte(a.Read), &game)
		return game, err
	case c.Fetch != nil && a.Text != "":
		return nil, text.Refuse("Give a file or text, not both.")
	case c.Fetch != nil:
		if data, err = c.Fetch(c.Ctx, clue.MaxFileBytes); err != nil {
			return nil, err
		}
	}
	file, err := clue.ReadFile(data)
	if err != nil {
		return nil, err
	}
	return file.Game(c.User.ID)
}
