package engine

import (
	"cluebot/bot/ui"
	"cluebot/internal/i18n"
	"cluebot/internal/ident"
	"cluebot/storage"
)

// NewGame returns a game that the caller hosts here. It is not stored until [Call.Start].
func (c *Call[G]) NewGame() G {
	e, a := c.request.engine, c.request.action
	home := c.request.home(a)
	g := e.blank(storage.Game{
		Kind: a.kind, Channel: home.channel, Guild: home.guild, Stage: storage.Live, Since: e.options.Now(),
	})
	g.game().Host, g.game().Muted, g.game().Language = c.User.ID, home.muted, c.ServerLanguage
	g.game().Tag = ui.TagAt(e.options.Now())
	if g.game().IsSolo() {
		g.game().Language = c.Language
	}
	return g.(G)
}

// NewSequel is [Call.NewGame] where the call's game was played, which may not be here.
func (c *Call[G]) NewSequel() G {
	fresh := c.NewGame()
	old, g := c.Game.game(), fresh.game()
	g.Channel, g.Guild, g.Muted, g.Language = old.Channel, old.Guild, old.Muted, old.Language
	return fresh
}

// Start makes a new game its channel's, and the call's. It asks before it ends a live one.
func (c *Call[G]) Start(fresh G) error {
	e, g := c.request.engine, fresh.game()
	if err := e.checkRoom(c.User.ID, g); err != nil {
		return err
	}
	var replaced State
	err := c.request.commit(func(t *transaction) error {
		replaced = e.liveAt(t.Tx, g)
		if replaced != nil {
			if err := t.change(replaced, c.replace); err != nil {
				return err
			}
		}
		return t.begin(fresh, c.User.ID)
	})
	if err != nil {
		return err
	}
	if replaced != nil {
		c.announceEnd(replaced)
	}
	c.follow(fresh)
	return nil
}

// liveAt is the game of the same kind that is going on in a game's channel, or nil.
// A damaged one counts as none, since it must not block a new one.
func (e *Engine) liveAt(tx *storage.Tx, g *Game) State {
	record, err := tx.Current(g.Channel, g.Kind)
	if err != nil || record.Stage == storage.Ended {
		return nil
	}
	found, _ := e.decode(tx, record)
	return found
}

// StartSequel stores a game after the call's own, if it has one, and ends none. If another has been
// started in its channel since, it stores nothing. Either way the call turns to the channel's newest game.
func (c *Call[G]) StartSequel(fresh G) (started bool, err error) {
	e, g := c.request.engine, fresh.game()
	if err := e.checkRoom(c.User.ID, g); err != nil {
		return false, err
	}
	var known storage.GameID
	if c.request.game != nil {
		known = c.request.game.game().ID
	}
	newest := State(fresh)
	err = c.request.commit(func(t *transaction) error {
		record, err := t.Current(g.Channel, g.Kind)
		started = err != nil || record.ID == known // a damaged game must not block a new one
		if started {
			return t.begin(fresh, c.User.ID)
		}
		newest, err = e.decode(t.Tx, record)
		return err
	})
	if err != nil {
		return false, err
	}
	c.follow(newest)
	return started, nil
}

func (t *transaction) begin(fresh State, starter ident.User) error {
	g := fresh.game()
	if choice := t.Preference(starter); choice != "" {
		g.Person(starter).Preference = choice
	}
	invite(fresh, starter)
	settle(fresh)
	if err := t.put(fresh, nil); err != nil {
		return err
	}
	return t.Visit(starter, g.ID)
}

func (c *Call[G]) replace(old State) error {
	confirmed, _ := ui.Decode[ui.Confirmed](c.request.options) // a flag always reads
	agreed := confirmed.Sure && c.Aim().Game == old.game().ID
	c.follow(old)
	switch {
	case old.IsAbandoned():
	case !c.Manages(old):
		return i18n.ToBoard.Refuse("A game is going on here. " +
			"Only its host, or someone with Manage Channels, may replace it. A thread can hold another.")
	case !agreed:
		return Confirm(c.Say("This game is still going. End it, and start the new one in its place?"),
			c.Label("End it and start anew"))
	}
	finish(old, ByHand)
	old.game().noteEnder(c.User.ID)
	return nil
}
