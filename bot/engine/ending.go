package engine

import (
	"strings"
	"time"

	"cluebot/bot/chat"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/ident"
	"cluebot/storage"
)

// An Ending is why a game is over.
type Ending string

// The endings.
const (
	ByPlay Ending = "played"
	ByHand Ending = "closed"
	Stale  Ending = "stale"
)

// MarkActive restarts the clock that makes a game stale.
func (g *Game) MarkActive() {
	if !g.IsOver() {
		g.Stage, g.Since = storage.Live, g.Now()
	}
}

// settle follows every change: it ends or reopens the game by its result, and sets its timer.
func settle(s State) {
	g := s.game()
	if _, decided := s.Result(); decided {
		finish(s, ByPlay)
	} else if g.Ending == ByPlay {
		g.reopen()
	}
	g.Wake = s.Due()
	if g.IsOver() {
		g.Wake = time.Time{}
	}
}

// finish is the one way in which a game ends.
func finish(s State, why Ending) {
	if g := s.game(); !g.IsOver() {
		g.Stage, g.Ending, g.Since = storage.Ended, why, g.Now()
		for _, p := range g.People {
			p.Questions = nil
		}
		s.Stop()
	}
}

func closeByHand(s State) error {
	finish(s, ByHand)
	return nil
}

func (g *Game) reopen() {
	g.Stage, g.Since = storage.Live, g.Now()
	g.Ending, g.EndedBy = "", ""
}

// noteEnder follows a user's change to a live game.
func (g *Game) noteEnder(user ident.User) {
	if g.IsOver() && user != g.Host {
		g.EndedBy = FingerprintOf(user)
	}
}

// Close ends the game before play has decided it, and says so.
func (c *Call[G]) Close() (chat.Reply, error) {
	if err := c.Change(func(g G) error { return closeByHand(g) }); err != nil {
		return chat.Reply{}, err
	}
	c.Announce(func(s ui.Screen) chat.Reply { return c.endNotice(s, c.Game) })
	until := ui.Timestamp(c.Game.game().Since.Add(c.request.engine.options.KeepFor))
	return c.Notice(c.Say("The game has ended. It is kept until {time}.", until),
		reopenButton(c.Screen, c.Game)...), nil
}

// announceEnd tells the channel who ended a game in order to play another, unless that was its own host.
func (c *Call[G]) announceEnd(ended State) {
	g := ended.game()
	if g.EndedBy != "" {
		c.request.engine.courier.Post(g.Place(), c.endNotice(g.Screen(), ended).Messages...)
	}
}

func (c *Call[G]) endNotice(s ui.Screen, ended State) chat.Reply {
	return s.Notice(s.Say("{who} ended the game.", c.Signature(ended)), Overrule(s, ended)...)
}

// Signature names the caller for the channel, in markdown. It shows who they really are, whatever seat they have taken.
func (c *Call[G]) Signature(in State) string {
	own := clue.TidyName(c.User.Name)
	for _, seat := range in.Seats() {
		if seat.User == c.User.ID && !strings.EqualFold(seat.Name, own) {
			return chat.Escape(seat.Name + " (" + own + ")")
		}
	}
	return chat.Escape(own)
}
