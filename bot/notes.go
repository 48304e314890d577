package bot

import (
	"strings"

	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/render"
)

// notePrivately adds to the caller's own log, unless the same entry is already in force there.
func (c *call) notePrivately(g *game, e clue.Event, turn clue.EntryID) (clue.EntryID, error) {
	g.person(c.User.ID)
	for _, earlier := range g.Clue.View(c.User.ID).Entries {
		if earlier.ID.IsPrivate() && earlier.Event == e && (e.Kind == clue.Hand || e.Kind == clue.Shown && earlier.After == turn) {
			return earlier.ID, nil
		}
	}
	return g.Clue.Note(c.User.ID, e, turn)
}

func (c *call) recordPrivately(e clue.Event, rows ...chat.Row) (chat.Reply, error) {
	var id clue.EntryID
	err := c.change(func(g *game) (err error) {
		id, err = c.notePrivately(g, e, 0)
		return err
	})
	if err != nil {
		return chat.Reply{}, err
	}
	return c.recorded("Noted privately", render.Say(c.told(id)), id, nextStep{rows: rows}), nil
}

func (c *call) note() (chat.Reply, error) {
	e, err := c.typedFact()
	if err != nil {
		return chat.Reply{}, err
	}
	if !c.isTrue("public") {
		return c.recordPrivately(e)
	}
	return c.recordFact(e, 0)
}

func (c *call) recordFact(e clue.Event, before clue.EntryID) (chat.Reply, error) {
	var id clue.EntryID
	err := c.changeLog(before, func(g *game) (_ clue.EntryID, err error) {
		id, err = c.addPublic(g, e, before)
		return id, err
	})
	if err != nil {
		return chat.Reply{}, err
	}
	return c.recorded("Recorded", render.Say(c.told(id)), id, nextStep{}), nil
}

func (c *call) typedFact() (e clue.Event, err error) {
	e.Kind = clue.Kind(strings.ReplaceAll(strings.ToLower(c.Options["fact"]), " ", "_"))
	if e.Kind != clue.Has && e.Kind != clue.Lacks && e.Kind != clue.OneOf {
		return e, refuse("“%.40s” is not a kind of fact. Use has, lacks or one_of.", c.Options["fact"])
	}
	if e.Holder, err = c.holder(c.game.setup(), c.Options["holder"]); err != nil {
		return e, err
	}
	e.Cards, err = c.anyCards("cards", c.game.Clue.Deck)
	return e, err
}
