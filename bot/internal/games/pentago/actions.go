package pentago

import (
	"cmp"
	"strings"

	"cluebot/bot/internal/games/roster"
	"cluebot/bot/internal/host"
	"cluebot/bot/internal/route"
	"cluebot/bot/internal/screen"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/render"
	"cluebot/internal/presentation/text"
	"cluebot/internal/rules/pentago"
	"cluebot/storage"
)

const (
	playAction   route.Action[playArgs]   = "pentago play"
	moveAction   route.Action[moveArgs]   = "pentago move"
	hintAction   route.Action[route.None] = "pentago hint"
	boardAction  route.Action[route.None] = "pentago board"
	resignAction route.Action[route.None] = "pentago resign"
	acceptAction route.Action[route.None] = "pentago-accept"
	lookAction   route.Action[route.None] = "pentago-look"
)

type playArgs struct {
	Opponent route.User `arg:"opponent"`
	Level    string     `arg:"level"`
}

type moveArgs struct {
	route.Moment
	Move string `arg:"move"`
	// Menu tells apart the ids of one message's menus.
	Menu int `arg:"n"`
}

type (
	call   = host.Call[*Game]
	option = host.Option[*Game]
)

// Kind is Pentago, for a host.
type Kind struct{}

// Name is part of [host.Kind], as are the methods below.
func (Kind) Name() storage.Kind { return "pentago" }

// Blank has no match.
func (Kind) Blank() *Game { return &Game{} }

// NoGame points to the command that starts one.
func (Kind) NoGame() error {
	return text.Refuse("There is no Pentago game here. Start one with /pentago play.")
}

// Actions lists the commands and controls.
func (Kind) Actions() []host.Action[*Game] {
	return []host.Action[*Game]{
		host.Row(playAction, play).Command("Play Pentago against the bot, or challenge someone",
			option{Name: "opponent", Description: "Who to challenge (the bot by default)"},
			option{Name: "level", Description: "How well the bot plays (medium by default)", Choices: []string{"easy", "medium", "hard"}}),
		host.Row(moveAction, move, contender, onMove).Command("Place a marble and turn a quadrant",
			option{Name: "move", Description: "A cell, a quadrant and a direction, like b2 tr cw", Required: true}),
		host.Row(hintAction, hint, contender, onMove).Command("Ask the engine for your best move").Costs(1),
		host.Row(boardAction, repost, host.Exists).Command("Bring the Pentago board to the bottom of the channel"),
		host.Row(resignAction, resign, contender).Command("Give up the game, or call off a challenge"),
		host.Row(acceptAction, accept, contender),
		host.Row(lookAction, look, host.Exists),
	}
}

func contender(c host.Caller, g *Game) error {
	if g.IsOver() {
		return text.Refuse("That game has ended. Start another with /pentago play.")
	}
	return g.Admits(c.User.ID)
}

func onMove(c host.Caller, g *Game) error {
	switch m := g.Match; {
	case m.Challenge:
		return text.Refuse("{who} has yet to press Accept.", m.Sides[pentago.Black].Name)
	case m.Sides[m.mover()].User != c.User.ID:
		return text.Refuse("It is {who}'s move. Wait for yours.", m.Sides[m.mover()].Name)
	}
	return nil
}

func play(c *call, a playArgs) (chat.Reply, error) {
	m := &Match{Level: cmp.Or(pentago.Level(strings.ToLower(a.Level)), pentago.Medium)}
	if _, known := m.Level.Limits(); !known {
		return chat.Reply{}, text.Refuse("“{typed}” is not a level. Choose easy, medium or hard.", text.Typed(m.Level))
	}
	other, err := opponent(c, a.Opponent)
	if err != nil {
		return chat.Reply{}, err
	}
	g := c.NewGame()
	for side, player := range roster.Seat(g.Printer, roster.Seat(g.Printer, nil, c.User), other) {
		m.Sides[side] = host.Seat{Name: player.Name, User: player.User}
	}
	g.Match, m.Challenge = m, other.ID != ""
	if m.Seed, err = g.Seed(); err != nil {
		return chat.Reply{}, err
	}
	return showAfter(c, c.Start(g))
}

func opponent(c *call, typed route.User) (chat.User, error) {
	id, isMention := roster.Mentioned(string(typed))
	switch {
	case typed == "", c.Mentioned[id].Bot:
		return chat.User{Name: "Cluebot"}, nil
	case !isMention, id == c.User.ID: // a role is no mention
		return chat.User{}, text.Refuse("Name another person as the opponent, or leave it out to play the bot.")
	case c.Guild == "":
		return chat.User{}, text.Refuse("Nobody else can see this conversation. Leave out opponent to play the bot, or make the challenge in a channel.")
	}
	return chat.User{ID: id, Name: c.Mentioned[id].Name}, nil
}

func accept(c *call, _ route.None) (chat.Reply, error) {
	return showAfter(c, c.Change(func(g *Game) error {
		switch black := g.Match.Sides[pentago.Black]; {
		case !g.Match.Challenge:
			return text.Refuse("The challenge has already been accepted.")
		case black.User != c.User.ID:
			return text.Refuse("That is for {who} to answer. /pentago resign calls your challenge off.", black.Name)
		}
		g.Match.Challenge = false
		return nil
	}))
}

func resign(c *call, _ route.None) (chat.Reply, error) {
	err := c.Change(func(g *Game) error {
		if c.How == chat.Press && !g.Match.Challenge {
			return text.Refuse("The challenge has already been accepted. To give up, use /pentago resign.")
		}
		side, _ := g.Match.sideOf(c.User.ID)
		g.Match.Quitter = &side
		return nil
	})
	return c.Notice(c.Game.board().status(c.Screen)), err
}

// move takes a typed move, a cell from a menu, or the button that turns a quadrant.
func move(c *call, a moveArgs) (chat.Reply, error) {
	read := c.Game.board()
	if err := a.Check(len(read.Moves)); err != nil {
		return chat.Reply{}, err
	}
	m, whole, err := pentago.ParseMove(a.Move + strings.Join(c.Picked, ""))
	if err != nil {
		return chat.Reply{}, err
	}
	placed, err := read.Position().Place(m.Cell)
	if err != nil {
		return chat.Reply{}, err
	}
	if !whole && placed.Fives() == 0 {
		return read.askForTwist(c.Ctx, c.Screen, placed, m.Cell)
	}
	err = c.Change(func(g *Game) error {
		// The cell was checked against that position and no later one.
		err := route.At(len(read.Moves)).Check(len(g.Match.Moves))
		g.Match.Moves = append(g.Match.Moves, m)
		return err
	})
	if err == nil {
		c.Advance()
	}
	return showAfter(c, err)
}

func hint(c *call, _ route.None) (chat.Reply, error) {
	b := c.Game.board()
	limits, _ := pentago.Hard.Limits()
	found, err := pentago.Search(c.Ctx, b.Position(), limits, 0)
	if err != nil {
		return chat.Reply{}, err
	}
	advice := c.Say("Play {move}.", c.PentagoMove(found.Move, turns(b.Position(), found.Move))) + " " + c.Prospects(found)
	return c.Reply(c.Doc(c.Say("Hint"), render.Say(advice)), screen.Rows(screen.Primary(c.Button(b.control(found.Move), "Play it")))...), nil
}

func repost(c *call, _ route.None) (chat.Reply, error) { return showAfter(c, c.Repost()) }

func look(c *call, _ route.None) (chat.Reply, error) { return showAfter(c, nil) }

// showAfter answers a change with the board. A move is on disk by now, so it is confirmed even without its picture.
func showAfter(c *call, err error) (chat.Reply, error) {
	if err != nil {
		return chat.Reply{}, err
	}
	b := c.Game.board()
	if m, err := drawBoard(c.Ctx, c.Printer, b); err == nil {
		return screen.Just(m), nil
	}
	return c.Notice(b.status(c.Screen), b.panel(c.Screen)...), nil
}
