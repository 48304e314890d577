package bot

import (
	"fmt"
	"slices"

	"cluebot/clue"
	"cluebot/internal/chat"
	"cluebot/internal/render"
	"cluebot/storage"
)

// A repair says who changed a public entry, for all to see.
type repair struct {
	Entry clue.EntryID `json:"entry"`
	Verb  repairVerb   `json:"verb"`
	User  chat.UserID  `json:"user,omitempty"`
	Name  string       `json:"name"`
}

type repairVerb string

const (
	voided   repairVerb = "voided"
	restored repairVerb = "restored"
)

func (g *game) repairNote(id clue.EntryID) string {
	i := slices.IndexFunc(g.Repairs, func(r repair) bool { return r.Entry == id })
	if i < 0 {
		return ""
	}
	return fmt.Sprintf(" (%s by %s)", g.Repairs[i].Verb, render.Escape(g.Repairs[i].Name))
}

// callerName is the name by which the table knows the caller.
func (c *call) callerName(g *game) string {
	if seat := c.seat(g); seat != clue.Nobody {
		return g.setup().HolderName(seat)
	}
	return seated(nil, c.User)[0].Name
}

// mend changes the entry whose id apply returns. The channel is told who changed a public one.
func (c *call) mend(verb repairVerb, apply func(*game) (clue.EntryID, error)) (clue.EntryID, error) {
	var id clue.EntryID
	err := c.changeIn(func(tx *storage.Tx, g *game) (err error) {
		if id, err = apply(g); err != nil || id.IsPrivate() {
			return err
		}
		if err := c.allowed(g, needsWriter); err != nil {
			return err
		}
		if g.isOver() && !g.isCurrent(tx) {
			return errOver
		}
		g.Repairs = slices.DeleteFunc(g.Repairs, func(r repair) bool { return r.Entry == id })
		g.Repairs = append(g.Repairs, repair{id, verb, c.User.ID, c.callerName(g)})
		g.followWinner(c.options.Now())
		return nil
	})
	if err == nil && !id.IsPrivate() {
		public := c.game.Clue.PublicView()
		e, _ := public.Entry(id)
		c.announce(c.game, fmt.Sprintf("%s %s an entry:\n%s", render.Escape(c.callerName(c.game)), verb, render.Entry(&public.Setup, e)))
	}
	return id, err
}

// entryNamed reads the entry that a control carries.
func (c *call) entryNamed(option string) (clue.Entry, error) {
	e, found := c.game.Clue.View(c.User.ID).Entry(clue.EntryID(c.index(option)))
	if !found || !c.given(option) {
		return e, errStale
	}
	return e, nil
}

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
