package bot

import (
	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/render"
)

func (c *call) undo() (chat.Reply, error) {
	if c.given("ask") {
		return c.confirmUndo()
	}
	id, err := c.mend(voided, func(g *game) (clue.EntryID, error) {
		id, err := c.entryToVoid(g)
		if err != nil {
			return 0, err
		}
		return id, g.Clue.Void(c.User.ID, id)
	})
	if err != nil {
		return chat.Reply{}, err
	}
	return c.recorded("Voided", render.Say(c.told(id)), 0, offering(button("Restore it", c.game.control(doRestore, "entry", entryOption(id))))), nil
}

// confirmUndo stands behind the Undo button, which a thumb can hit twice.
func (c *call) confirmUndo() (chat.Reply, error) {
	e, err := c.entryNamed("ask")
	if err != nil || e.ID != latestPublic(c.game.Clue.PublicView()) {
		return chat.Reply{}, errStale
	}
	if err := c.allowed(c.game, needsWriter); err != nil {
		return chat.Reply{}, err
	}
	void := styled(chat.Danger, button("Void it", c.game.control(doUndo, "entry", entryOption(e.ID))))
	return c.say("Void this entry for everyone?\n"+c.told(e.ID), buttonRows(void)...), nil
}

func (c *call) entryToVoid(g *game) (clue.EntryID, error) {
	if c.given("entry") {
		return clue.EntryID(c.index("entry")), nil
	}
	if !c.isTrue("private") {
		if id := latestPublic(g.Clue.PublicView()); id != 0 {
			return id, nil
		}
		return 0, refuse("The public log has nothing to undo. For your own entries, use /clue undo private:true.")
	}
	var last clue.EntryID
	for _, e := range g.Clue.View(c.User.ID).Entries {
		last = min(last, e.ID)
	}
	if last == 0 {
		return 0, refuse("You have no private entry to undo.")
	}
	return last, nil
}

func (c *call) restore() (chat.Reply, error) {
	id, err := c.mend(restored, func(g *game) (clue.EntryID, error) {
		e, found := g.Clue.View(c.User.ID).Entry(clue.EntryID(c.index("entry")))
		if !found || e.Counts() {
			return 0, refuse("That entry is already in force, so nothing was changed.")
		}
		return e.ID, g.Clue.Edit(c.User.ID, e.ID, e.Event)
	})
	if err != nil {
		return chat.Reply{}, err
	}
	return c.recorded("Restored", render.Say(c.told(id)), id, nextStep{}), nil
}
