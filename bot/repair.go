package bot

import (
	"fmt"
	"slices"

	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/render"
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
	edited   repairVerb = "edited"
	inserted repairVerb = "inserted"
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
	var before clue.View
	err := c.changeIn(func(tx *storage.Tx, g *game) (err error) {
		before = g.Clue.PublicView()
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
		text := fmt.Sprintf("%s %s an entry:\n%s", render.Escape(c.callerName(c.game)), verb, c.told(id))
		if old, _ := before.Entry(id); verb == edited {
			text += "\nIt was: " + render.Event(&before.Setup, old.Event)
		}
		c.announce(c.game, text)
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
