package tracked

import (
	"cluebot/bot/internal/games/clue/action"
	"cluebot/bot/internal/games/clue/scene"
	"cluebot/bot/internal/games/clue/state"
	"cluebot/bot/internal/games/clue/typed"
	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
)

// notePrivately adds to a user's own log, unless the same entry is already in force there.
func notePrivately(g *state.Game, user chat.UserID, e clue.Event, turn clue.EntryID) (clue.EntryID, error) {
	g.Person(user)
	for _, earlier := range g.Clue.View(user).Entries {
		if earlier.ID.IsPrivate() && earlier.Event == e && (e.Kind == clue.Hand || e.Kind == clue.Shown && earlier.After == turn) {
			return earlier.ID, nil
		}
	}
	return g.Clue.Note(user, e, turn)
}

func recordPrivately(c *state.Call, e clue.Event) (chat.Reply, error) {
	var id clue.EntryID
	err := c.Change(func(g *state.Game) (err error) {
		id, err = notePrivately(g, c.User.ID, e, 0)
		return err
	})
	if err != nil {
		return chat.Reply{}, err
	}
	return recorded(c, "Noted privately", id, scene.NextStep{})
}

// Note records a fact.
func Note(c *state.Call, a action.NoteArgs) (chat.Reply, error) {
	switch e, err := typed.Fact(c, a.FactArgs); {
	case err != nil:
		return chat.Reply{}, err
	case a.Public:
		return recordFact(c, e, 0)
	default:
		return recordPrivately(c, e)
	}
}

func recordFact(c *state.Call, e clue.Event, before clue.EntryID) (chat.Reply, error) {
	id, err := addEntry(c, before, func(g *state.Game) (clue.EntryID, error) { return addPublic(c.Caller, g, e, before) })
	if err != nil {
		return chat.Reply{}, err
	}
	return recorded(c, "Recorded", id, scene.NextStep{})
}
