package pentago

import (
	"cmp"
	"math"
	"strings"

	"cluebot/bot/internal/games/roster"
	"cluebot/bot/internal/host"
	"cluebot/bot/internal/route"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/plumbing/streams"
	"cluebot/internal/presentation/text"
	"cluebot/internal/rules/pentago"
)

var engine = chat.User{Name: "Cluebot"}

func play(c *call, a playArgs) (chat.Reply, error) {
	level := cmp.Or(pentago.Level(strings.ToLower(a.Level)), pentago.Medium)
	if _, known := level.Limits(); !known {
		return chat.Reply{}, text.Refuse("“{typed}” is not a level. Choose easy, medium or hard.", text.Typed(level))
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

func opponent(c *call, typed route.User) (chat.User, error) {
	id, isMention := roster.Mentioned(string(typed))
	switch {
	case typed == "", c.Mentioned[id].Bot:
		return engine, nil
	case !isMention, id == c.User.ID: // a role is no mention
		return chat.User{}, text.Refuse("Name another person as the opponent, or leave it out to play the bot.")
	case c.Guild == "":
		return chat.User{}, cmp.Or(c.NeedsBoard(), text.Refuse("Nobody else can see this conversation. Leave out opponent to play the bot, or make the challenge in a channel."))
	}
	return chat.User{ID: id, Name: c.Mentioned[id].Name}, nil
}

func colour(typed string, seed streams.Seed) (pentago.Side, error) {
	switch strings.ToLower(typed) {
	case "", "white":
		return pentago.White, nil
	case "black":
		return pentago.Black, nil
	case "random":
		const toss = math.MaxUint64 // the small labels are the engine's moves
		return pentago.Side(seed.Split(toss) % 2), nil
	}
	return 0, text.Refuse("“{typed}” is not a colour. Choose white, black or random.", text.Typed(typed))
}

// seat gives the starter a side. A person on the other is challenged.
func (g *Game) seat(starter chat.User, side pentago.Side, other chat.User) {
	m, players := g.Match, roster.Seat(g.Printer(), roster.Seat(g.Printer(), nil, starter), other)
	m.Sides[side] = host.Seat{Name: players[0].Name, User: starter.ID}
	m.Sides[side.Other()] = host.Seat{Name: players[1].Name, User: other.ID}
	m.Challenge, m.Challenger = other.ID != "", side
}

// open shows a new game, after the engine's first move if it has White.
func open(c *call, err error) (chat.Reply, error) {
	if err == nil && !c.Game.Due().IsZero() {
		c.Advance()
	}
	return showAfter(c, err)
}

func accept(c *call, _ route.None) (chat.Reply, error) {
	return showAfter(c, c.Change(func(g *Game) error {
		switch challenged := g.Match.Sides[g.Match.challenged()]; {
		case g.IsOver(): // a Rematch button gets here without that need
			return contender(c.Caller, g)
		case !g.Match.Challenge:
			return text.Refuse("The challenge has already been accepted.")
		case challenged.User != c.User.ID:
			return text.Refuse("That is for {who} to answer. /pentago resign calls your challenge off.", challenged.Name)
		}
		g.Match.Challenge = false
		return nil
	}))
}

// rematch swaps the colours. The second player to press it accepts the first one's challenge.
func rematch(c *call, _ route.None) (chat.Reply, error) {
	old := c.Game
	if !old.Match.wasPlayedOut() {
		return chat.Reply{}, route.ErrStale
	}
	side, _ := old.Match.sideOf(c.User.ID)
	other := engine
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
		return accept(c, route.None{})
	case newest.IsOver():
		return chat.Reply{}, text.Refuse("There has been another game here since, so that button is out of date. Start a new one with /pentago play.")
	}
	refusal := text.Refuse("A game has been started here since, so that button is out of date. See it with /pentago board.")
	return chat.Reply{}, host.Leading(refusal, c.Game.board().lookButton(c.Screen))
}
