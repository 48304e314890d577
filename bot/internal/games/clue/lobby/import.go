package lobby

import (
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
	data := []byte(a.Text)
	switch {
	case c.Fetch != nil && a.Text != "":
		err = text.Refuse("Give a file or text, not both.")
	case c.Fetch != nil:
		data, err = c.Fetch(c.Ctx, clue.MaxFileBytes)
	case a.Text == "" && c.How != chat.Submit:
		return chat.Reply{Form: &chat.Form{ID: action.Import.On(route.NoGame), Title: c.Say("Import a game"), Fields: []chat.Field{
			{Name: "text", Label: c.Say("A save string, or a game file's text"), Required: true, Multiline: true},
		}}}, nil
	}
	if err != nil {
		return chat.Reply{}, err
	}
	file, err := clue.ReadFile(data)
	if err != nil {
		return chat.Reply{}, err
	}
	g := c.NewGame()
	g.Level = scene.Odds
	g.Person(c.User.ID)
	if g.Clue, err = file.Game(c.User.ID); err != nil {
		return chat.Reply{}, err
	}
	// A question about replacing a game outlives the attachment's address, so it keeps the text.
	if data, err = g.Clue.View(c.User.ID).File(); err != nil {
		return chat.Reply{}, err
	}
	if err := c.Start(g); err != nil {
		return chat.Reply{}, host.Carrying(err, action.ImportArgs{Text: string(data)})
	}
	return state.Own(c).Welcome("Game imported"), nil
}
