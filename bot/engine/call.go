package engine

import (
	"context"
	"slices"
	"time"

	"cluebot/bot/chat"
	"cluebot/bot/ui"
	"cluebot/internal/i18n"
	"cluebot/internal/ident"
	"cluebot/storage"
)

// A Caller is who made a request, and where.
type Caller struct {
	User chat.User
	// In is the caller's channel, and Guild its server or "".
	In             ident.Channel
	Guild          ident.Guild
	ManagesChannel bool
	// RepliesOnly is set where the bot can send nothing else. In is then the caller's alone.
	RepliesOnly              bool
	Language, ServerLanguage i18n.Tag
	// Mentioned holds the users that the arguments name.
	Mentioned map[ident.User]chat.User
}

// Manages counts a permission only in the game's own channel, since everyone manages their DMs.
// A game whose host has left, with nobody to follow, is anyone's.
func (c Caller) Manages(s State) bool {
	g := s.game()
	return c.User.ID == g.Host || c.In == g.Channel && (c.ManagesChannel || g.IsSolo() || g.Host == "")
}

// A Call is what a handler has besides its arguments: the caller, their game, and the means to answer.
type Call[G State] struct {
	ui.Screen
	Caller
	Ctx context.Context
	// Game is the latest state read, or nil where there is none.
	Game G

	How chat.RequestKind
	// Picked is what was chosen in a menu. Fetch and Progress are those of [chat.Request].
	Picked   []string
	Fetch    func(ctx context.Context, limit int) ([]byte, error)
	Progress func(text string)

	request *request
}

func newCall[G State](r *request) *Call[G] {
	c := &Call[G]{
		Caller: r.caller, Ctx: r.ctx, How: r.Kind, Picked: r.Values, Fetch: r.Fetch, Progress: r.Progress, request: r,
	}
	c.follow(r.game)
	return c
}

// follow makes a game, or nil, the one that the call and its reply are about.
func (c *Call[G]) follow(g State) {
	c.request.game = g
	c.Game, _ = g.(G)
	if g != nil {
		g.ReadBy(c.request.printer())
	}
	c.Screen = c.request.screen()
	c.Head = c.Head.SeenIn(c.In)
}

// Change commits a change to the game, checking again that the caller may make
// it. There is one writer, so apply must do no heavy work.
func (c *Call[G]) Change(apply func(G) error) error {
	if err := c.request.askIfRepeated(); err != nil {
		return err
	}
	err := c.request.change(func(g State) error { return apply(g.(G)) })
	c.follow(c.request.game)
	return err
}

// Advance makes the moves that are the bot's to make. If that fails, the timer tries again.
func (c *Call[G]) Advance() {
	if !c.Game.game().isDue() {
		return
	}
	var from time.Time
	if c.request.engine.holdsTimers() {
		from = c.request.began // whoever's time ran out before this move may be owed some
	}
	g, err := c.request.engine.advance(c.Ctx, c.Game.game().ID, from)
	if err != nil {
		c.Game.game().Log.Warn("the bot could not move", "game", c.Game.game().ID, "error", err)
		return
	}
	c.follow(g)
}

// Post sends a reply's messages to the game's channel.
func (c *Call[G]) Post(r chat.Reply) { c.request.engine.courier.Post(c.Game.Place(), r.Messages...) }

// Announce tells the channel of something done in private. A solo player has just read it.
func (c *Call[G]) Announce(write func(ui.Screen) chat.Reply) {
	if g := c.Game.game(); !g.IsSolo() {
		c.Post(write(g.Screen()))
	}
}

// Repost has the board posted again, at the bottom of the channel.
func (c *Call[G]) Repost() error {
	return c.Change(func(g G) error {
		g.game().Board.Reposts++
		return nil
	})
}

// Commands describes the bot's slash commands.
func (c *Call[G]) Commands() []chat.Command { return c.request.engine.Commands(c.Printer) }

// Failure is the reply that returning this error would give.
func (c *Call[G]) Failure(err error) chat.Reply { return c.request.failure(err) }

// Retry is that reply with a button that opens again the form which was refused.
func (c *Call[G]) Retry(err error, form chat.ControlID) chat.Reply {
	r := c.Failure(err)
	r.Messages[0].Rows = ui.Rows(ui.Primary(c.Button(form, "Try again")))
	return r
}

// Preference is the choice that the caller keeps from game to game. It cannot be read inside a change.
func (c *Call[G]) Preference() (choice string) {
	// the default will do
	_ = c.request.engine.options.Store.View(
		func(tx *storage.Tx) error { choice = tx.Preference(c.User.ID); return nil },
	)
	return choice
}

// Prefer changes that choice, also for this game's live messages.
func (c *Call[G]) Prefer(choice string) error {
	c.request.postpone(func(t *transaction) error { return t.SetPreference(c.User.ID, choice) })
	return c.Change(func(g G) error {
		g.game().Person(c.User.ID).Preference = choice
		return nil
	})
}

// Detach makes the reply one about no game.
func (c *Call[G]) Detach() { c.follow(nil) }

// Find turns to the newest game that fits, if any: in the channel or, from a DM, among those the caller has visited.
func (c *Call[G]) Find(fits func(G) bool) error {
	r := c.request
	return r.engine.options.Store.View(func(tx *storage.Tx) error {
		ids := tx.GamesAt(r.home(r.action).channel, r.action.kind)
		slices.Reverse(ids)
		if r.isInDM() {
			ids = append(tx.Visited(c.User.ID), ids...)
		}
		for _, id := range ids {
			found, _ := r.engine.read(tx, id) // a damaged game is passed over
			if g, ok := found.(G); ok && r.reaches(g) && fits(g) {
				c.follow(g)
				break
			}
		}
		return nil
	})
}
