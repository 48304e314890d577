package cluegame

import (
	"math"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/view"
	"cluebot/bot/cluegame/view/render"
	"cluebot/bot/engine"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/reasoning/conflict"
)

var repairNews = map[Verb]i18n.Sentence{
	voided:   "{who} voided an entry:",
	restored: "{who} restored an entry:",
	edited:   "{who} edited an entry:",
	inserted: "{who} inserted an entry:",
}

// repair changes the entry whose id apply returns. The channel is told who changed a public one.
func repair(c *Call, verb Verb, apply func(*Game) (clue.EntryID, error)) (id clue.EntryID, err error) {
	var before clue.View
	err = c.Change(func(g *Game) (err error) {
		before = g.Clue.PublicView()
		id, err = apply(g)
		if err != nil || id.IsPrivate() {
			return err
		}
		if err := g.Admits(c.User.ID); err != nil {
			return err
		}
		if g.Superseded {
			return errOver
		}
		g.NoteRepair(id, verb, c.User)
		return nil
	})
	if err != nil || id.IsPrivate() {
		return id, err
	}
	c.Announce(func(s ui.Screen) chat.Reply {
		news := s.Say(repairNews[verb], c.Signature(c.Game)) + "\n" + channelPainter(c).EntryLine(id)
		if old, _ := before.Entry(id); verb == edited {
			before.Deck = before.Deck.In(s.Printer)
			news += "\n" + s.Say("It was: {entry}", render.Words{Printer: s.Printer}.Event(&before.Setup, old.Event))
		}
		return s.Notice(news, engine.Overrule(s, c.Game)...)
	})
	return id, nil
}

// undo voids an entry.
func undo(c *Call, a action.UndoArgs) (chat.Reply, error) {
	if a.Ask != 0 {
		return confirmUndo(c, a.Ask)
	}
	id, err := repair(c, voided, func(g *Game) (clue.EntryID, error) {
		id, err := entryToVoid(g.Clue.View(c.User.ID), a)
		if err != nil {
			return 0, err
		}
		return id, g.Clue.Void(c.User.ID, id)
	})
	if err != nil {
		return chat.Reply{}, err
	}
	return recorded(c, "Voided", id, view.NextStep{
		Buttons: []chat.Button{c.Button(action.Restore.With(c, action.EntryArgs{Entry: id}), "Restore it")},
	})
}

// confirmUndo stands behind the Undo button, which a thumb can hit twice.
func confirmUndo(c *Call, id clue.EntryID) (chat.Reply, error) {
	p := sharedPainter(c)
	if id != view.LatestPublic(p.View) {
		return chat.Reply{}, ui.ErrStale
	}
	void := ui.Danger(c.Button(action.Undo.With(c, action.UndoArgs{Entry: id}), "Void it"))
	return c.Notice(c.Say("Void this entry for everyone?")+"\n"+p.EntryLine(id),
		ui.Rows(void)...), c.Game.Admits(c.User.ID)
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
		return 0, i18n.ToHistory.Refuse("You have no private entry to undo.")
	case a.Private:
		return lastPrivate, nil
	case view.LatestPublic(v) == 0:
		return 0, i18n.ToHistory.Refuse(
			"The public log has nothing to undo. For your own entries, use /clue undo private:true.")
	}
	return view.LatestPublic(v), nil
}

// restore puts an entry back in force.
func restore(c *Call, a action.EntryArgs) (chat.Reply, error) {
	id, err := repair(c, restored, func(g *Game) (clue.EntryID, error) {
		v := g.Clue.View(c.User.ID)
		e, found := v.Entry(a.Entry)
		if !found || e.Counts() {
			return 0, i18n.ToHistory.Refuse("That entry is already in force, so nothing was changed.")
		}
		if e.Kind == clue.Shown {
			turn, _ := v.Entry(e.After)
			e.Holder = e.ShowerIn(turn.Event)
		}
		return e.ID, g.Clue.Edit(c.User.ID, e.ID, e.Event)
	})
	if err != nil {
		return chat.Reply{}, err
	}
	return recorded(c, "Restored", id, view.NextStep{})
}

// replace edits a draft's target, and carries some of the caller's shown cards over to it.
func replace(c *Call, d action.Draft, carried []clue.Entry) (chat.Reply, error) {
	id, err := repair(c, edited, func(g *Game) (clue.EntryID, error) {
		old, found := g.Clue.View(c.User.ID).Entry(d.Target)
		e := d.Final(g.Clue.PublicView())
		switch {
		case found && old.Event == e && old.Counts():
			return 0, i18n.ToHistory.Refuse("Entry {n} already says that, so nothing was changed.", old.ID)
		case !found || old.Revision != d.Revision:
			return 0, i18n.ToHistory.Refuse("Entry {n} has been changed meanwhile.", d.Target)
		}
		if e.Passes != old.Passes || e.Shows != old.Shows || e.Holder != old.Holder {
			g.notePasses(old.ID, d)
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
	return recorded(c, "Corrected", id, askCardShown(c, callersView(c), id, 0))
}

// findSlip asks the next question about a conflict.
func findSlip(c *Call, a action.SlipArgs) (chat.Reply, error) {
	doc := c.Doc("")
	err := ownPainter(c).AskAboutSlip(doc, int(min(a.Passed, math.MaxInt32)))
	return c.Reply(doc), err
}

// corrections lists the ways out of a conflict.
func corrections(c *Call, a action.CorrectionArgs) (chat.Reply, error) {
	const perPage = 6
	doc := c.Doc(c.Say("Corrections"))
	err := ownPainter(c).AddCorrections(doc, int(min(a.From, math.MaxInt32)), perPage)
	return c.Reply(doc), err
}

// correct applies an offered correction. The caller's own shown card goes with
// the turn, if their own list of corrections counted on it.
func correct(c *Call, a action.DraftArgs) (chat.Reply, error) {
	d, v := a.Draft, callersView(c)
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
