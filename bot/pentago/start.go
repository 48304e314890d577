package pentago

import (
	"cmp"
	"math"
	"strings"

	"cluebot/bot/chat"
	"cluebot/bot/engine"
	"cluebot/bot/ui"
	"cluebot/internal/i18n"
	"cluebot/internal/seeded"
)

var computer = chat.User{Name: "Cluebot"}

func startMatch(c *call, a playArgs) (chat.Reply, error) {
	level := cmp.Or(Level(strings.ToLower(a.Level)), medium)
	if _, known := level.Limits(); !known {
		return chat.Reply{}, i18n.Refuse("“{typed}” is not a level. Choose easy, medium or hard.", i18n.Typed(level))
	}
	other, err := opponent(c, a.Opponent)
	if err != nil {
		return chat.Reply{}, err
	}
	g := c.NewGame()
	seed, err := g.Seed()
	if err != nil {
		return chat.Reply{}, err
	}
	side, err := colour(a.Colour, seed)
	if err != nil {
		return chat.Reply{}, err
	}
	g.Match = &Match{Level: level, Seed: seed}
	g.seat(c.User, side, other)
	return open(c, c.Start(g))
}

func opponent(c *call, typed ui.UserArg) (chat.User, error) {
	id, isMention := engine.Mentioned(string(typed))
	switch {
	case typed == "", c.Mentioned[id].Bot:
		return computer, nil
	case !isMention, id == c.User.ID: // a role is no mention
		return chat.User{}, i18n.Refuse("Name another person as the opponent, or leave it out to play the bot.")
	case c.Guild == "":
		return chat.User{}, cmp.Or(c.NeedsBoard(), i18n.Refuse("Nobody else can see this conversation. "+
			"Leave out opponent to play the bot, or make the challenge in a channel."))
	}
	return chat.User{ID: id, Name: c.Mentioned[id].Name}, nil
}

func colour(typed string, seed seeded.Seed) (Side, error) {
	switch strings.ToLower(typed) {
	case "", "white":
		return White, nil
	case "black":
		return black, nil
	case "random":
		const toss = math.MaxUint64 // the small labels are the engine's moves
		return Side(seed.Split(toss) % 2), nil
	}
	return 0, i18n.Refuse("“{typed}” is not a colour. Choose white, black or random.", i18n.Typed(typed))
}

// seat gives the starter a side. A person on the other is challenged.
func (g *Game) seat(starter chat.User, side Side, other chat.User) {
	m, players := g.Match, engine.SeatUser(g.Printer(), engine.SeatUser(g.Printer(), nil, starter), other)
	m.Sides[side] = engine.Seat{Name: players[0].Name, User: starter.ID}
	m.Sides[side.Other()] = engine.Seat{Name: players[1].Name, User: other.ID}
	m.Challenge, m.Challenger = other.ID != "", side
}

// open shows a new game, after the engine's first move if it has White.
func open(c *call, err error) (chat.Reply, error) {
	if err == nil && !c.Game.Due().IsZero() {
		c.Advance()
	}
	return showAfter(c, err)
}

func accept(c *call, _ ui.None) (chat.Reply, error) {
	return showAfter(c, c.Change(func(g *Game) error {
		switch challenged := g.Match.Sides[g.Match.challenged()]; {
		case g.IsOver(): // a Rematch button gets here without that need
			return contender(c.Caller, g)
		case !g.Match.Challenge:
			return i18n.ToBoard.Refuse("The challenge has already been accepted.")
		case challenged.User != c.User.ID:
			return i18n.Wait.Refuse("That is for {who} to answer. /pentago resign calls your challenge off.",
				challenged.Name)
		}
		g.Match.Challenge = false
		return nil
	}))
}

// rematch swaps the colours. The second player to press it accepts the first one's challenge.
func rematch(c *call, _ ui.None) (chat.Reply, error) {
	old := c.Game
	if !old.Match.wasPlayedOut() {
		return chat.Reply{}, ui.ErrStale
	}
	side, _ := old.Match.sideOf(c.User.ID)
	other := computer
	if seat := old.Match.Sides[side.Other()]; seat.User != "" {
		other = chat.User{ID: seat.User, Name: seat.Name}
	}
	g := c.NewSequel()
	seed, err := g.Seed()
	if err != nil {
		return chat.Reply{}, err
	}
	g.Match, g.RematchOf = &Match{Level: old.Match.Level, Seed: seed}, old.ID
	g.seat(c.User, side.Other(), other)
	started, err := c.StartSequel(g)
	switch newest := c.Game; {
	case started || err != nil:
		return open(c, err)
	case newest.RematchOf == old.ID && newest.Match.Challenge:
		return accept(c, ui.None{})
	case newest.IsOver():
		return chat.Reply{},
			i18n.ToPentago.Refuse("There has been another game here since, so that button is out of date.")
	}
	return chat.Reply{}, i18n.ToBoard.Refuse("A game has been started here since, so that button is out of date.")
}
