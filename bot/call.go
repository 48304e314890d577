package bot

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/plumbing/panics"
	"cluebot/internal/presentation/render"
	"cluebot/storage"
)

// A call is one request on its way through a handler. Its Options hold what
// was typed, or what a control carried.
type call struct {
	*Bot
	chat.Request
	ctx     context.Context
	running action
	// game is the latest state read, or nil where there is none.
	game *game
}

// Handle answers a request. A failure or a panic costs this one reply.
func (b *Bot) Handle(ctx context.Context, r chat.Request) (reply chat.Reply) {
	c := &call{Bot: b, Request: r, ctx: ctx}
	var err error
	defer func(began time.Time) {
		if cause := recover(); cause != nil {
			err = panics.Error(cause)
			reply = c.failure(err)
		}
		c.observe(began, err)
	}(b.options.Now())
	if r.Kind == chat.Complete {
		return chat.Reply{Choices: c.completions()}
	}
	name, err := c.resolve()
	if err == nil {
		var cancel context.CancelFunc
		c.ctx, cancel = b.working(ctx, c.table())
		defer cancel()
		reply, err = c.run(name)
	}
	if err != nil {
		reply = c.failure(err)
	}
	c.headWithWarnings(&reply)
	return reply
}

func (c *call) observe(began time.Time, err error) {
	if c.options.Observe == nil {
		return
	}
	action, outcome := cmp.Or(string(c.running.name), "unknown"), "done"
	if c.Kind == chat.Complete {
		action = "autocomplete"
	}
	if _, refused := errors.AsType[clue.InputError](err); refused {
		outcome = "refused"
	} else if err != nil {
		outcome = "failed"
	}
	c.options.Observe(action, outcome, c.options.Now().Sub(began))
}

// table is the channel whose share of the pool this call uses.
func (c *call) table() chat.ChannelID {
	if c.game != nil {
		return c.game.Channel
	}
	return c.Channel
}

// resolve finds the action, the game and the options that a request means.
func (c *call) resolve() (actionName, error) {
	if c.Kind == chat.Run {
		return actionName(c.Command), c.resolveCommand()
	}
	id, name, options, err := parseControl(c.Control)
	if err != nil {
		return "", err
	}
	for field, value := range c.Options {
		options[field] = strings.TrimSpace(value)
	}
	c.Options = options
	if id == noGame {
		return name, nil
	}
	c.game, err = c.load(id)
	if errors.Is(err, storage.ErrNotFound) {
		err = refuse("That button belongs to a game that has been deleted. Start another with /clue new or /pentago play.")
	}
	return name, err
}

func (c *call) resolveCommand() error {
	a, _ := c.action(actionName(c.Command))
	typed := c.Options
	c.Options = chat.Options{}
	for _, o := range a.options {
		if value := strings.TrimSpace(typed[o.Name]); value != "" {
			c.Options[o.Name] = value
		}
	}
	visited, err := c.locate(a.name.kind())
	if errors.Is(err, storage.ErrUnreadable) && a.needs == 0 {
		return nil // a damaged game must not block a new one
	}
	if err == nil && c.game != nil && !visited {
		c.visit()
	}
	return err
}

// locate finds the channel's game. In a DM that has no live one, it takes the
// live game in which the user last ran a command.
func (c *call) locate(kind storage.Kind) (lastVisited bool, err error) {
	err = c.store.View(func(tx *storage.Tx) error {
		visits := tx.Visited(c.User.ID)
		record, err := tx.Current(c.Channel, kind)
		if c.Guild == "" && (err != nil || record.Stage == storage.Ended) {
			for _, id := range visits {
				if other, failed := tx.Game(id); failed == nil && other.Kind == kind && other.Stage != storage.Ended {
					record, err = other, nil
					break
				}
			}
		}
		if errors.Is(err, storage.ErrNotFound) {
			return nil
		}
		lastVisited = slices.Index(visits, record.ID) == 0
		c.game, err = decode(record, err)
		return err
	})
	return lastVisited, err
}

// visit is a convenience, so a full disk does not stop a command that only reads.
func (c *call) visit() {
	if err := c.store.Update(func(tx *storage.Tx) error { return tx.Visit(c.User.ID, c.game.ID) }); err != nil {
		c.log.Warn("could not note a visit", "error", err)
	}
}

func (c *call) run(name actionName) (chat.Reply, error) {
	var known bool
	if c.running, known = c.action(name); !known {
		return chat.Reply{}, refuse("This bot has no such command or button. /clue help lists what it does.")
	}
	if err := c.mayRun(); err != nil {
		return chat.Reply{}, err
	}
	reply, err := c.runThrottled()
	var open *openQuestion
	if errors.As(err, &open) && c.game != nil {
		return c.ask(open)
	}
	return reply, err
}

// change commits a change to the game, checking again that the caller may make
// it. Only a change that the channel can see restarts the game's clock.
func (c *call) change(apply func(*game) error) error {
	return c.changeIn(func(_ *storage.Tx, g *game) error { return apply(g) })
}

func (c *call) changeIn(apply func(*storage.Tx, *game) error) error {
	read := c.game
	changed, err := c.update(read.ID, func(tx *storage.Tx, g *game) error {
		if err := c.allowed(g, c.running.needs); err != nil {
			return err
		}
		if g.Seating != read.Seating {
			return refuse("The seats moved just now, so nothing was changed. Try again.")
		}
		before := g.publicStamp()
		if err := apply(tx, g); err != nil {
			return err
		}
		if g.publicStamp() != before {
			g.markActive(c.options.Now())
		}
		return nil
	})
	if err == nil {
		c.game = changed
	}
	return err
}

// with returns the call's options with some changed, given as name and value in turn.
func (c *call) with(changes ...string) chat.Options {
	options := maps.Clone(c.Options)
	for pair := range slices.Chunk(changes, 2) {
		options[pair[0]] = pair[1]
	}
	return options
}

func (c *call) failure(err error) chat.Reply {
	var input clue.InputError
	if errors.As(err, &input) {
		return c.say(render.Escape(render.Clip(input.Error(), chat.MaxContent)))
	}
	c.log.Error("a request failed", "action", c.running.name, "error", err)
	switch {
	case errors.Is(err, storage.ErrFull):
		return c.say("The bot's disk is full, so nothing was changed. Tell whoever runs the bot, then try again.")
	case errors.Is(err, storage.ErrDamaged):
		return c.say("The bot's database is damaged, so nothing was changed. Whoever runs the bot can restore a backup.")
	case errors.Is(err, storage.ErrUnreadable):
		return c.say("This game's stored record is damaged. Whoever runs the bot can restore a backup, and /clue new starts afresh.")
	case errors.Is(err, context.DeadlineExceeded), errors.Is(err, context.Canceled):
		return c.say("That was stopped before it finished. Try again, with less to do if you can.")
	}
	return c.say("Something went wrong on the bot's side. Check /clue history, and try again.")
}
