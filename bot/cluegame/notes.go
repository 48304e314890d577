package cluegame

import (
	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/view"
	"cluebot/clue"
	"cluebot/internal/ident"
)

// notePrivately adds to a user's own log, unless the same entry is already in force there.
func notePrivately(g *Game, user ident.User, e clue.Event, turn clue.EntryID) (clue.EntryID, error) {
	g.Person(user)
	for _, earlier := range g.Clue.View(user).Entries {
		if earlier.ID.IsPrivate() && earlier.Event == e &&
			(e.Kind == clue.Hand || e.Kind == clue.Shown && earlier.After == turn) {
			return earlier.ID, nil
		}
	}
	return g.Clue.Note(user, e, turn)
}

func recordPrivately(c *Call, e clue.Event) (chat.Reply, error) {
	var id clue.EntryID
	err := c.Change(func(g *Game) (err error) {
		id, err = notePrivately(g, c.User.ID, e, 0)
		return err
	})
	if err != nil {
		return chat.Reply{}, err
	}
	return recorded(c, "Noted privately", id, view.NextStep{})
}

// note records a fact.
func note(c *Call, a action.NoteArgs) (chat.Reply, error) {
	switch e, err := readFact(c, a.FactArgs); {
	case err != nil:
		return chat.Reply{}, err
	case a.Public:
		return recordFact(c, e, 0)
	default:
		return recordPrivately(c, e)
	}
}

func recordFact(c *Call, e clue.Event, before clue.EntryID) (chat.Reply, error) {
	id, err := addEntry(c, before, func(g *Game) (clue.EntryID, error) { return addPublic(c.Caller, g, e, before) })
	if err != nil {
		return chat.Reply{}, err
	}
	return recorded(c, "Recorded", id, view.NextStep{})
}
