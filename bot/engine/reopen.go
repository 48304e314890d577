package engine

import (
	"errors"

	"cluebot/bot/chat"
	"cluebot/bot/ui"
	"cluebot/internal/i18n"
)

const keepAction ui.Action[ui.Confirmed] = "keep"

var errEndedForGood = i18n.ToAnyGame.Refuse("That game has ended for good. Start another.")

func reopenButton(s ui.Screen, g State) []chat.Row {
	if !g.CanReopen() {
		return nil
	}
	return ui.Rows(s.Button(keepAction.On(s), "Reopen"))
}

// Overrule is the button with which a host gets back a game that someone else ended.
func Overrule(s ui.Screen, g State) []chat.Row {
	if g.game().EndedBy == "" {
		return nil
	}
	return reopenButton(s, g)
}

// keep restarts a quiet game's clock, or reopens one that was ended too soon.
func keep(c *Call[State], a ui.Confirmed) (chat.Reply, error) {
	wasOver := c.Game.game().IsOver()
	var err error
	if c.Game.game().Superseded {
		err = bringBack(c, a)
	} else {
		err = c.Change(func(s State) error {
			if s.game().Superseded {
				return ui.ErrStale
			}
			return reopen(c.Caller, s)
		})
	}
	if err != nil {
		return chat.Reply{}, err
	}
	if wasOver {
		c.Announce(func(s ui.Screen) chat.Reply {
			return s.Notice(s.Say("{who} reopened the game.", c.Signature(c.Game)))
		})
	}
	ends := ui.Timestamp(c.Game.game().Since.Add(c.request.engine.options.StaleAfter))
	return c.Notice(c.Say("The game goes on. If it stays quiet, it ends {time}.", ends)), nil
}

func reopen(c Caller, s State) error {
	g, need := s.game(), Admitted[State]
	if g.Ending == ByHand || g.Ending == ByPlay || c.Manages(s) {
		need = Manager[State]
	}
	if err := need(c, s); err != nil {
		return err
	}
	if g.IsOver() && !s.CanReopen() {
		return errEndedForGood
	}
	if g.Ending == ByPlay {
		if err := s.TakeBack(c.User); err != nil {
			return err
		}
	}
	g.reopen()
	return nil
}

// bringBack reopens a game that was ended against its host's will, after a newer one has had its channel.
func bringBack(c *Call[State], a ui.Confirmed) error {
	e := c.request.engine
	var back, displaced State
	err := c.request.commit(func(t *transaction) (err error) {
		back, err = e.read(t.Tx, c.Game.game().ID)
		if err != nil {
			return err
		}
		if back.game().EndedBy == "" || !back.CanReopen() {
			return errEndedForGood
		}
		if err := Manager(c.Caller, back); err != nil {
			return err
		}
		displaced = e.liveAt(t.Tx, back.game())
		if displaced != nil {
			err = t.change(displaced, func(newer State) error { return displace(c, newer, back.game(), a) })
		}
		if err != nil {
			return err
		}
		return t.change(back, func(s State) error {
			if err := reopen(c.Caller, s); err != nil {
				return err
			}
			return t.renumber(s)
		})
	})
	if err != nil {
		return err
	}
	if displaced != nil {
		c.announceEnd(displaced)
	}
	c.follow(back)
	return nil
}

// displace ends a newer game to make room for an older one. Whoever ended the older one
// by an entry cannot keep it away by starting another.
func displace(c *Call[State], newer State, older *Game, a ui.Confirmed) error {
	usurped := older.Ending == ByPlay && older.EndedBy == FingerprintOf(newer.game().Host)
	if !usurped && !c.Manages(newer) && !newer.IsAbandoned() {
		return i18n.ToBoard.Refuse("Another game is going on here. Press Reopen again when it has ended.")
	}
	if !a.Sure {
		return Confirm(c.Say("Another game is going on here. End it, and go back to this one?"),
			c.Label("End it and go back"))
	}
	finish(newer, ByHand)
	newer.game().noteEnder(c.User.ID)
	return nil
}

// renumber makes a game its channel's current one, which is the one with the highest number.
func (t *transaction) renumber(s State) error {
	g := s.game()
	if err := t.Delete(g.ID); err != nil {
		return err
	}
	g.ID, g.Superseded = 0, false
	g.Board.Reposts++
	err := save(t.Tx, s)
	for _, seat := range s.Seats() {
		if g.TakesPart(seat.User) {
			err = errors.Join(err, t.Visit(seat.User, g.ID))
		}
	}
	return err
}
