package pentago

import (
	"strings"

	"cluebot/bot/chat"
	"cluebot/bot/engine"
	"cluebot/bot/ui"
	"cluebot/internal/i18n"
	"cluebot/storage"
)

const (
	playAction     ui.Action[playArgs]  = "pentago play"
	moveAction     ui.Action[moveArgs]  = "pentago move"
	hintAction     ui.Action[ui.None]   = "pentago hint"
	boardAction    ui.Action[ui.None]   = "pentago board"
	resignAction   ui.Action[ui.None]   = "pentago resign"
	acceptAction   ui.Action[ui.None]   = "pentago-accept"
	lookAction     ui.Action[ui.None]   = "pentago-look"
	drawAction     ui.Action[ui.None]   = "pentago draw"
	settingsAction ui.Action[ui.None]   = "pentago settings"
	agreeAction    ui.Action[ui.Moment] = "pentago-agree"
	rematchAction  ui.Action[ui.None]   = "pentago-rematch"
)

type playArgs struct {
	Opponent ui.UserArg `arg:"opponent"`
	Level    string     `arg:"level"`
	Colour   string     `arg:"colour"`
}

type moveArgs struct {
	ui.Moment
	Move string `arg:"move"`
	// Menu tells apart the ids of one message's menus.
	Menu int `arg:"n"`
}

type (
	call   = engine.Call[*Game]
	option = engine.Option[*Game]
)

// Kind is Pentago, for the engine.
type Kind struct{}

// Name is part of [engine.Kind], as are the methods below.
func (Kind) Name() storage.Kind { return "pentago" }

// Blank has no match.
func (Kind) Blank() *Game { return &Game{} }

// NoGame points to the command that starts one.
func (Kind) NoGame() error {
	return i18n.ToPentago.Refuse("There is no Pentago game here.")
}

// Actions lists the commands and controls.
func (Kind) Actions() []engine.Action[*Game] {
	return []engine.Action[*Game]{
		engine.Row(playAction, startMatch).Command("Play Pentago against the bot, or challenge someone",
			option{Name: "opponent", Description: "Who to challenge (the bot by default)"},
			option{
				Name: "level", Description: "How well the bot plays (medium by default)",
				Choices: []i18n.Sentence{"easy", "medium", "hard"},
			},
			option{
				Name: "colour", Description: "Your colour (white by default, which opens)",
				Choices: []i18n.Sentence{"white", "black", "random"},
			}),
		engine.Row(moveAction, move, contender, begun, onMove).Command("Place a marble and turn a quadrant",
			option{
				Name: "move", Description: "A cell, a quadrant and a direction, like b2 tr cw or 1/5 2R",
				Required: true,
			}),
		engine.Row(hintAction, hint, contender, begun, onMove).Command("Ask the engine for your best move").Costs(1),
		engine.Row(boardAction, repost, engine.Exists).Command("Bring the Pentago board to the bottom of the channel"),
		engine.Row(resignAction, resign, contender).Command("Give up the game, or call off a challenge"),
		engine.Row(drawAction, offerDraw, contender, begun).Command("Offer a draw, or accept one"),
		engine.Row(settingsAction, engine.ChooseLanguage[*Game], engine.Manager).
			Command("Change the language in which the channel sees the game"),
		engine.Row(acceptAction, accept, contender),
		engine.Row(agreeAction, agree, contender, begun),
		engine.Row(rematchAction, rematch, engine.Admitted),
		engine.Row(lookAction, look, engine.Exists),
	}
}

func contender(c engine.Caller, g *Game) error {
	if g.IsOver() {
		return i18n.ToPentago.Refuse("That game has ended.")
	}
	return g.Admits(c.User.ID)
}

func begun(_ engine.Caller, g *Game) error {
	if m := g.Match; m.Challenge {
		return i18n.Wait.Refuse("{who} has yet to press Accept.", m.Sides[m.challenged()].Name)
	}
	return nil
}

func onMove(c engine.Caller, g *Game) error {
	if mover := g.Match.Sides[g.Match.mover()]; mover.User != c.User.ID {
		return i18n.Wait.Refuse("It is {who}'s move. Wait for yours.", mover.Name)
	}
	return nil
}

func resign(c *call, _ ui.None) (chat.Reply, error) {
	err := c.Change(func(g *Game) error {
		if c.How == chat.Press && !g.Match.Challenge {
			return i18n.ToBoard.Refuse("The challenge has already been accepted. To give up, use /pentago resign.")
		}
		side, _ := g.Match.sideOf(c.User.ID)
		g.Match.Quitter = &side
		return nil
	})
	return showAfter(c, err)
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
		err := ui.At(len(read.Moves)).Check(len(g.Match.Moves))
		g.Match.Moves = append(g.Match.Moves, m)
		return err
	})
	if err == nil {
		c.Advance()
	}
	return showAfter(c, err)
}

// repost shows a spectator the board in private.
func repost(c *call, _ ui.None) (chat.Reply, error) {
	if engine.Insider(c.Caller, c.Game) != nil {
		return look(c, ui.None{})
	}
	return showAfter(c, c.Repost())
}

// look shows the board in private. A move is on disk by now, so it is confirmed even without its picture.
func look(c *call, _ ui.None) (chat.Reply, error) {
	b := c.Game.board()
	m, err := drawBoard(c.Ctx, c.Printer, b)
	if err != nil {
		return c.Notice(b.status(c.Screen), b.panel(c.Screen)...), nil //nolint:nilerr // the words will do
	}
	return ui.Just(m), nil
}

// showAfter answers a change with a line, since the board follows in the channel, unless none can.
func showAfter(c *call, err error) (chat.Reply, error) {
	switch {
	case err != nil:
		return chat.Reply{}, err
	case c.Game.Muted || c.In != c.Game.Channel:
		return look(c, ui.None{})
	}
	return c.Notice(c.Game.board().status(c.Screen)), nil
}
