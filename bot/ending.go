package bot

import (
	"time"

	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/render"
	"cluebot/storage"
)

// markActive restarts the clock that makes a game stale.
func (g *game) markActive(now time.Time) {
	if !g.isOver() {
		g.Stage, g.Since = storage.Live, now
	}
}

func (g *game) finish(why ending, now time.Time) {
	g.Stage, g.Ending, g.Since, g.Wake = storage.Ended, why, now, time.Time{}
	if g.isDealt() {
		g.Dealt.Dealer.Stop()
		g.Dealt.Paused = false
	}
}

func (g *game) reopen(now time.Time) {
	g.Stage, g.Ending, g.Since = storage.Live, "", now
}

// isCurrent is false once a newer game has taken the channel.
func (g *game) isCurrent(tx *storage.Tx) bool {
	current, err := tx.Current(g.Channel, g.Kind)
	return err == nil && current.ID == g.ID
}

// followWinner ends the game on a right accusation, and reopens it when that is taken back.
func (g *game) followWinner(now time.Time) {
	won := g.Clue.PublicView().Winner() != clue.Nobody
	if won && !g.isOver() {
		g.finish(endedByPlay, now)
	} else if !won && g.Ending == endedByPlay {
		g.reopen(now)
	}
}

func (c *call) end() (chat.Reply, error) {
	if c.game.isDealt() && !c.isTrue("sure") {
		return chat.Reply{}, c.confirm("End the game? Every hand and the envelope will be shown, so it cannot be reopened.", "End the game")
	}
	err := c.change(func(g *game) error {
		g.finish(endedByHand, c.options.Now())
		return nil
	})
	if err != nil {
		return chat.Reply{}, err
	}
	c.announce(c.game, render.Escape(c.callerName(c.game))+" ended the game.")
	return c.say("The game has ended. It is kept until "+timestamp(c.game.Since.Add(c.options.KeepFor))+".", c.game.reopenButton()...), nil
}

// canReopen is false once the envelope has been opened.
func (g *game) canReopen() bool { return g.Ending != endedByPlay && !g.isDealt() }

func (g *game) reopenButton() []chat.Row {
	if !g.canReopen() {
		return nil
	}
	return buttonRows(button("Reopen", g.control(doKeep)))
}

// keep restarts a quiet game's clock, or reopens one that was closed too soon.
func (c *call) keep() (chat.Reply, error) {
	err := c.changeIn(func(tx *storage.Tx, g *game) error {
		if !c.manages(g) {
			needed := needsWriter
			if g.Ending == endedByHand {
				needed = needsHost
			}
			if err := c.allowed(g, needed); err != nil {
				return err
			}
		}
		if g.isOver() && !g.canReopen() || !g.isCurrent(tx) {
			return refuse("That game has ended for good. Start another.")
		}
		if g.reopen(c.options.Now()); g.Pentago != nil {
			c.followPentago(g)
		}
		return nil
	})
	return c.say("The game goes on. If it stays quiet, it ends " + timestamp(c.game.Since.Add(c.options.StaleAfter)) + "."), err
}
