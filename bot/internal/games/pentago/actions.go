package pentago

import (
	"strings"

	"cluebot/bot/internal/host"
	"cluebot/bot/internal/route"
	"cluebot/bot/internal/screen"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/text"
	"cluebot/storage"
)

const (
	playAction     route.Action[playArgs]     = "pentago play"
	moveAction     route.Action[moveArgs]     = "pentago move"
	hintAction     route.Action[route.None]   = "pentago hint"
	boardAction    route.Action[route.None]   = "pentago board"
	resignAction   route.Action[route.None]   = "pentago resign"
	acceptAction   route.Action[route.None]   = "pentago-accept"
	lookAction     route.Action[route.None]   = "pentago-look"
	drawAction     route.Action[route.None]   = "pentago draw"
	settingsAction route.Action[route.None]   = "pentago settings"
	agreeAction    route.Action[route.Moment] = "pentago-agree"
	rematchAction  route.Action[route.None]   = "pentago-rematch"
)

type playArgs struct {
	Opponent route.User `arg:"opponent"`
	Level    string     `arg:"level"`
	Colour   string     `arg:"colour"`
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
			option{Name: "level", Description: "How well the bot plays (medium by default)", Choices: []text.Sentence{"easy", "medium", "hard"}},
			option{Name: "colour", Description: "Your colour (white by default, which opens)", Choices: []text.Sentence{"white", "black", "random"}}),
		host.Row(moveAction, move, contender, begun, onMove).Command("Place a marble and turn a quadrant",
			option{Name: "move", Description: "A cell, a quadrant and a direction, like b2 tr cw or 1/5 2R", Required: true}),
		host.Row(hintAction, hint, contender, begun, onMove).Command("Ask the engine for your best move").Costs(1),
		host.Row(boardAction, repost, host.Exists).Command("Bring the Pentago board to the bottom of the channel"),
		host.Row(resignAction, resign, contender).Command("Give up the game, or call off a challenge"),
		host.Row(drawAction, offerDraw, contender, begun).Command("Offer a draw, or accept one"),
		host.Row(settingsAction, host.ChooseLanguage[*Game], host.Manager).Command("Change the language in which the channel sees the game"),
		host.Row(acceptAction, accept, contender),
		host.Row(agreeAction, agree, contender, begun),
		host.Row(rematchAction, rematch, host.Admitted),
		host.Row(lookAction, look, host.Exists),
	}
}

func contender(c host.Caller, g *Game) error {
	if g.IsOver() {
		return text.Refuse("That game has ended. Start another with /pentago play.")
	}
	return g.Admits(c.User.ID)
}

func begun(_ host.Caller, g *Game) error {
	if m := g.Match; m.Challenge {
		return text.Refuse("{who} has yet to press Accept.", m.Sides[m.challenged()].Name)
	}
	return nil
}

func onMove(c host.Caller, g *Game) error {
	if mover := g.Match.Sides[g.Match.mover()]; mover.User != c.User.ID {
		return text.Refuse("It is {who}'s move. Wait for yours.", mover.Name)
	}
	return nil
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
	b := c.Game.board()
	return c.Notice(b.status(c.Screen), b.panel(c.Screen)...), err
}

// move takes a typed move, a cell from a menu, or the button that turns a quadrant.
func move(c *call, a moveArgs) (chat.Reply, error) {
	read := c.Game.board()
	if err := a.Check(len(read.Moves)); err != nil {
		return chat.Reply{}, err
	}
	m, whole, err := readMove(a.Move + strings.Join(c.Picked, ""))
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

// repost shows a spectator the board in private.
func repost(c *call, _ route.None) (chat.Reply, error) {
	if host.Insider(c.Caller, c.Game) != nil {
		return showAfter(c, nil)
	}
	return showAfter(c, c.Repost())
}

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
