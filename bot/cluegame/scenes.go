package cluegame

import (
	"context"
	"maps"
	"slices"
	"strings"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/stored"
	"cluebot/bot/cluegame/view"
	"cluebot/bot/cluegame/view/render"
	"cluebot/bot/engine"
	"cluebot/bot/live"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/internal/ident"
)

func (g *Game) scene(v clue.View) view.Scene {
	s := view.Scene{
		Head: g.Head(), View: v, ChannelSees: g.ChannelSees, ReaderSees: g.Help(),
		Over: g.IsOver(), Decided: g.Ending == engine.ByPlay,
	}
	g.mode().dress(&s)
	return s
}

// PublicScene is what anybody may know.
func (g *Game) PublicScene() view.Scene { return g.scene(g.Clue.PublicView()) }

// Scene is what a user may know.
func (g *Game) Scene(user ident.User) view.Scene {
	s := g.scene(g.Clue.View(user))
	if p := g.People[user]; p != nil {
		s.DM, s.Display, s.Pencil = p.DM, stored.Display(p.Preference), g.Marks[user]
	}
	return s
}

// Plan is the game's settings.
func (g *Game) Plan() view.Plan {
	plan := view.Plan{
		Head: g.Head(), Lobby: stored.Lobby{Setup: *g.Setup(), StatedLeftovers: true},
		ChannelSees: g.ChannelSees, PlayersSee: g.PlayersSee, Over: g.IsOver(),
	}
	if g.Lobby != nil {
		plan.Lobby = *g.Lobby
	}
	if g.Dealt != nil {
		plan.Dealing = g.Dealt.Dealing
	}
	return plan
}

// Ended is what everybody may know once the game is over.
func (g *Game) Ended() view.Ended {
	e := view.Ended{Public: g.PublicScene()}
	e.Charted = e.Public.View
	if g.IsSolo() {
		e.Charted = g.Clue.View(g.Host)
	}
	for seat := range g.Clue.Seats().All() {
		if v, open := g.mode().openView(seat); open {
			e.Open = append(e.Open, v)
		}
	}
	return e
}

// Public is part of [engine.State].
func (g *Game) Public() live.Stamp {
	if g.Lobby != nil {
		return live.StampOf(g.Plan())
	}
	return live.StampOf(g.PublicScene())
}

// Surfaces are the board, any prompt, and the notebooks asked for. A solo game's board is its notebook.
func (g *Game) Surfaces() []live.Surface {
	if g.Lobby != nil {
		return []live.Surface{live.Show(live.Board, g.Plan(), view.DrawLobby)}
	}
	notebook := func(at live.Audience, user ident.User) []live.Surface {
		return g.mode().notebook(live.Show(at, g.Scene(user), g.Studio.Notebook), g.SeatOf(user))
	}
	board, prompt := g.mode().surfaces(g.PublicScene())
	if g.IsSolo() {
		return append(notebook(live.Board, g.Host), prompt...)
	}
	surfaces := slices.Concat(board, prompt)
	for _, user := range slices.Sorted(maps.Keys(g.People)) {
		if g.People[user].DM && g.SeatOf(user) != clue.Nobody {
			surfaces = append(surfaces, notebook(live.Audience(user), user)...)
		}
	}
	return surfaces
}

// Warnings are a conflict with the user's own log, and their entries that were set aside.
func (g *Game) Warnings(ctx context.Context, user ident.User) live.Warnings {
	found := live.Warnings{Say: sayWarnings}
	if g.Clue == nil || g.IsOver() {
		return found
	}
	v := g.Clue.View(user)
	if g.Studio.Odds.Contradicts(ctx, v) && !g.Studio.Odds.Contradicts(ctx, g.Clue.PublicView()) {
		found.IDs = append(found.IDs, live.Standing)
	}
	for _, e := range v.History {
		if e.SetAside && !e.Void {
			found.IDs = append(found.IDs, live.WarningID(e.ID))
		}
	}
	return found
}

func sayWarnings(p *i18n.Printer, ids []live.WarningID) string {
	var lines []string
	var aside []clue.EntryID
	for _, id := range ids {
		if id == live.Standing {
			lines = append(lines, p.Say("⚠️ The public log conflicts with your private entries. "+
				"Only you are told; your notebook has the details."))
		} else {
			aside = append(aside, clue.EntryID(id))
		}
	}
	const listed = 20
	if len(aside) > listed {
		lines = append(lines, p.Say("⚠️ A turn was changed or voided, which sets aside your private {n} shown cards. "+
			"If it still holds, restore it with /clue fix.", len(aside)))
	} else if len(aside) > 0 {
		lines = append(lines, p.Say("⚠️ A turn was changed or voided, which sets aside your private {entries}. "+
			"If it still holds, restore it with /clue fix.", render.Words{Printer: p}.Entries(aside)))
	}
	return strings.Join(lines, "\n")
}

// A Call is one for a game of Clue.
type Call = engine.Call[*Game]

// callersView is what the caller may know.
func callersView(c *Call) clue.View { return c.Game.Scene(c.User.ID).View }

// ownPainter paints for the caller. It cannot be used inside a change.
func ownPainter(c *Call) view.Painter {
	own := c.Game.Scene(c.User.ID)
	own.Head, own.Display = c.Head, stored.Display(c.Preference())
	return c.Game.Studio.Painter(c.Ctx, c.Printer, own)
}

// welcome answers the call that began a game, or seated its caller, once any computers who start have moved.
func welcome(c *Call, title i18n.Sentence) (chat.Reply, error) {
	c.Advance()
	return c.Game.Confirmed(ownPainter(c).Welcome(title))
}

// sharedPainter paints what anybody may know, in the caller's language.
func sharedPainter(c *Call) view.Painter {
	public := c.Game.PublicScene()
	public.Head = c.Head
	return c.Game.Studio.Painter(c.Ctx, c.Printer, public)
}

// channelPainter paints for the game's channel.
func channelPainter(c *Call) view.Painter {
	public := c.Game.PublicScene()
	public.Head = public.Head.SeenIn(c.Game.Channel)
	return c.Game.Studio.Painter(c.Ctx, c.Game.Printer(), public)
}

// Confirmed passes on the reply to a change that is on disk, even if the analysis in it failed.
func (g *Game) Confirmed(r chat.Reply, analysis error) (chat.Reply, error) {
	if analysis != nil {
		g.Log.Warn("could not analyse a change", "error", analysis)
	}
	return r, nil
}

// wordsFor tells of cards, seats and entries in the caller's language.
func wordsFor(c *Call) render.Words { return render.Words{Printer: c.Printer} }
