package tracked

import (
	"math"

	"cluebot/bot/internal/games/clue/action"
	"cluebot/bot/internal/games/clue/scene"
	"cluebot/bot/internal/games/clue/state"
	"cluebot/bot/internal/host"
	"cluebot/bot/internal/route"
	"cluebot/bot/internal/screen"
	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/text"
	"cluebot/internal/reasoning/conflict"
)

var repairNews = map[state.Verb]text.Sentence{
	state.Voided:   "{who} voided an entry:",
	state.Restored: "{who} restored an entry:",
	state.Edited:   "{who} edited an entry:",
	state.Inserted: "{who} inserted an entry:",
}

// repair changes the entry whose id apply returns. The channel is told who changed a public one.
func repair(c *state.Call, verb state.Verb, apply func(*state.Game) (clue.EntryID, error)) (id clue.EntryID, err error) {
	var before clue.View
	err = c.Change(func(g *state.Game) (err error) {
		before = g.Clue.PublicView()
		if id, err = apply(g); err != nil || id.IsPrivate() {
			return err
		}
		if err := g.Admits(c.User.ID); err != nil {
			return err
		}
		if g.Superseded {
			return state.ErrOver
		}
		g.NoteRepair(id, verb, c.User)
		return nil
	})
	if err != nil || id.IsPrivate() {
		return id, err
	}
	c.Announce(func(s screen.Screen) chat.Reply {
		news := s.Say(repairNews[verb], c.Signature(c.Game)) + "\n" + state.Channel(c).EntryLine(id)
		if old, _ := before.Entry(id); verb == state.Edited {
			news += "\n" + s.Say("It was: {entry}", s.Event(&before.Setup, old.Event))
		}
		return s.Notice(news, host.Overrule(s, c.Game)...)
	})
	return id, nil
}

// Undo voids an entry.
func Undo(c *state.Call, a action.UndoArgs) (chat.Reply, error) {
	if a.Ask != 0 {
		return confirmUndo(c, a.Ask)
	}
	id, err := repair(c, state.Voided, func(g *state.Game) (clue.EntryID, error) {
		id, err := entryToVoid(g.Clue.View(c.User.ID), a)
		if err != nil {
			return 0, err
		}
		return id, g.Clue.Void(c.User.ID, id)
	})
	if err != nil {
		return chat.Reply{}, err
	}
	return recorded(c, "Voided", id, scene.NextStep{Buttons: []chat.Button{c.Button(action.Restore.With(c, action.EntryArgs{Entry: id}), "Restore it")}})
}

// confirmUndo stands behind the Undo button, which a thumb can hit twice.
func confirmUndo(c *state.Call, id clue.EntryID) (chat.Reply, error) {
	p := state.Shared(c)
	if id != scene.LatestPublic(p.View) {
		return chat.Reply{}, route.ErrStale
	}
	void := screen.Danger(c.Button(action.Undo.With(c, action.UndoArgs{Entry: id}), "Void it"))
	return c.Notice(c.Say("Void this entry for everyone?")+"\n"+p.EntryLine(id), screen.Rows(void)...), c.Game.Admits(c.User.ID)
}

func entryToVoid(v clue.View, a action.UndoArgs) (clue.EntryID, error) {
	var lastPrivate clue.EntryID
	for _, e := range v.Entries {
		lastPrivate = min(lastPrivate, e.ID)
	}
	switch {
	case a.Entry != 0:
		return a.Entry, nil
	case a.Private && lastPrivate == 0:
		return 0, text.Refuse("You have no private entry to undo.")
	case a.Private:
		return lastPrivate, nil
	case scene.LatestPublic(v) == 0:
		return 0, text.Refuse("The public log has nothing to undo. For your own entries, use /clue undo private:true.")
	}
	return scene.LatestPublic(v), nil
}

// Restore puts an entry back in force.
func Restore(c *state.Call, a action.EntryArgs) (chat.Reply, error) {
	id, err := repair(c, state.Restored, func(g *state.Game) (clue.EntryID, error) {
		e, found := g.Clue.View(c.User.ID).Entry(a.Entry)
		if !found || e.Counts() {
			return 0, text.Refuse("That entry is already in force, so nothing was changed.")
		}
		return e.ID, g.Clue.Edit(c.User.ID, e.ID, e.Event)
	})
	if err != nil {
		return chat.Reply{}, err
	}
	return recorded(c, "Restored", id, scene.NextStep{})
}

// replace edits a draft's target, and carries some of the caller's shown cards over to it.
func replace(c *state.Call, d action.Draft, carried []clue.Entry) (chat.Reply, error) {
	id, err := repair(c, state.Edited, func(g *state.Game) (clue.EntryID, error) {
		old, found := g.Clue.View(c.User.ID).Entry(d.Target)
		e := d.Final(g.Clue.PublicView())
		switch {
		case found && old.Event == e && old.Counts():
			return 0, text.Refuse("Entry {n} already says that, so nothing was changed.", old.ID)
		case !found || old.Revision != d.Revision:
			return 0, text.Refuse("Entry {n} has been changed meanwhile. Open it again with /clue fix.", d.Target)
		}
		err := g.Clue.Edit(c.User.ID, old.ID, e)
		for _, shown := range carried {
			// One that no longer fits stays set aside, and its owner is told.
			_ = g.Clue.Edit(c.User.ID, shown.ID, shown.Event)
		}
		return old.ID, err
	})
	if err != nil {
		return chat.Reply{}, err
	}
	return recorded(c, "Corrected", id, askCardShown(c, state.View(c), id, 0))
}

// Corrections lists more ways out of a conflict.
func Corrections(c *state.Call, a action.CorrectionArgs) (chat.Reply, error) {
	const perPage = 15
	p, doc := state.Own(c), c.Doc(c.Say("Corrections"))
	if a.Public {
		p = state.Shared(c)
	}
	err := p.AddCorrections(doc, int(min(a.From, math.MaxInt32)), perPage)
	return c.Reply(doc), err
}

// Correct applies an offered correction. The caller's own shown card goes with
// the turn, if their own list of corrections counted on it.
func Correct(c *state.Call, a action.DraftArgs) (chat.Reply, error) {
	d, v := a.Draft, state.View(c)
	if err := d.Suits(&v.Setup); err != nil {
		return chat.Reply{}, err
	}
	found, _ := conflict.Diagnose(c.Ctx, c.Game.Studio.Odds, v)
	for _, offer := range found.Corrections {
		if offer.Entry == d.Target && !offer.Void && offer.Event == d.Final(v) {
			return replace(c, d, offer.Shown)
		}
	}
	return replace(c, d, nil)
}
