package state

import (
	"cluebot/bot/internal/games/clue/scene"
	"cluebot/bot/internal/host"
	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
)

// A Call is one for a game of Clue.
type Call = host.Call[*Game]

// View is what the caller may know.
func View(c *Call) clue.View { return c.Game.Scene(c.User.ID).View }

// Own paints for the caller.
func Own(c *Call) scene.Painter {
	return c.Game.Studio.Painter(c.Ctx, c.Printer, c.Game.Scene(c.User.ID))
}

// Shared paints what anybody may know, in the caller's language.
func Shared(c *Call) scene.Painter {
	return c.Game.Studio.Painter(c.Ctx, c.Printer, c.Game.PublicScene())
}

// Channel paints for the game's channel.
func Channel(c *Call) scene.Painter {
	return c.Game.Studio.Painter(c.Ctx, c.Game.Printer, c.Game.PublicScene())
}

// Confirmed passes on the reply to a change that is on disk, even if the analysis in it failed.
func (g *Game) Confirmed(r chat.Reply, analysis error) (chat.Reply, error) {
	if analysis != nil {
		g.Log.Warn("could not analyse a change", "error", analysis)
	}
	return r, nil
}
