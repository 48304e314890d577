package cluegame

import (
	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/stored"
	"cluebot/bot/cluegame/view"
	"cluebot/bot/engine"
	"cluebot/clue"
	"cluebot/internal/ident"
)

// mark opens the form in which the caller pencils cells of their sheet, and reads it.
func mark(c *Call, a action.MarkArgs) (chat.Reply, error) {
	if c.How != chat.Submit {
		return view.MarkForm(c.Screen, action.Mark.WithSeats(c, action.MarkArgs{}), c.Game.Setup()), nil
	}
	marks, err := view.ReadMarks(c.Screen, c.Game.Setup(), a)
	if err != nil {
		return chat.Reply{}, engine.Leading(err, c.Button(action.Mark.On(c), "Mark"))
	}
	return pencil(c, marks...)
}

var factSigns = map[clue.Kind]stored.Sign{clue.Has: stored.Tick, clue.Lacks: stored.Cross, clue.OneOf: stored.Hunch}

// markTyped is /clue note in a dealt game, where only the dealer knows facts.
func markTyped(c *Call, a action.NoteArgs) (chat.Reply, error) {
	if a.Public || !c.Game.HasPlainSheet() {
		return chat.Reply{}, atTable(c.Caller, c.Game)
	}
	e, err := readFact(c, a.FactArgs)
	if err == nil {
		err = c.Game.Clue.CheckEvent(e)
	}
	if err != nil {
		return chat.Reply{}, err
	}
	var marks []stored.Pencilled
	for h := range e.Subjects().All() {
		marks = append(marks, stored.Pencilled{Holder: h, Sign: factSigns[e.Kind], Cards: e.Cards})
	}
	return pencil(c, marks...)
}

func pencil(c *Call, marks ...stored.Pencilled) (chat.Reply, error) {
	err := c.Change(func(g *Game) error {
		g.Person(c.User.ID)
		if g.Marks == nil {
			g.Marks = map[ident.User][]stored.Pencilled{}
		}
		for _, mark := range marks {
			g.Marks[c.User.ID] = stored.Pencil(g.Marks[c.User.ID], mark)
		}
		return nil
	})
	if err != nil {
		return chat.Reply{}, err
	}
	return showNotebook(c, action.NotebookArgs{})
}
