package host

import (
	"time"

	"cluebot/bot/internal/route"
	"cluebot/bot/internal/screen"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/text"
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
	if g.Wake = s.Due(); g.IsOver() {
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

func (g *Game) reopen() { g.Stage, g.Ending, g.Since = storage.Live, "", g.Now() }

// Close ends the game before play has decided it, and says so.
func (c *Call[G]) Close() (chat.Reply, error) {
	if err := c.Change(func(g G) error { return closeByHand(g) }); err != nil {
		return chat.Reply{}, err
	}
	until := screen.Timestamp(c.Game.game().Since.Add(c.request.host.options.KeepFor))
	return c.Notice(c.Say("The game has ended. It is kept until {time}.", until), reopenButton(c.Screen, c.Game)...), nil
}

const keepAction route.Action[route.None] = "keep"

func reopenButton(s screen.Screen, g State) []chat.Row {
	if !g.CanReopen() {
		return nil
	}
	return screen.Rows(s.Button(keepAction.On(s), "Reopen"))
}

// keep restarts a quiet game's clock, or reopens one that was closed too soon.
func keep(c *Call[State], _ route.None) (chat.Reply, error) {
	err := c.Change(func(s State) error {
		g, need := s.game(), Admitted[State]
		if g.Ending == ByHand || c.Manages(s) {
			need = Manager[State]
		}
		if err := need(c.Caller, s); err != nil {
			return err
		}
		if g.IsOver() && !s.CanReopen() || g.Superseded {
			return text.Refuse("That game has ended for good. Start another.")
		}
		g.reopen()
		return nil
	})
	ends := screen.Timestamp(c.Game.game().Since.Add(c.request.host.options.StaleAfter))
	return c.Notice(c.Say("The game goes on. If it stays quiet, it ends {time}.", ends)), err
}
