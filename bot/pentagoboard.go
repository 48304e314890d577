package bot

import (
	"context"
	"fmt"
	"strconv"

	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/picture"
	"cluebot/internal/presentation/render"
	"cluebot/internal/rules/pentago"
)

// pentagoControl is for a move, and goes stale once any move is made.
func (g *game) pentagoControl(options ...string) chat.ControlID {
	return g.control(doPentagoMove, append(options, stepOption, strconv.Itoa(len(g.Pentago.Moves)))...)
}

func (g *game) contenderName(side pentago.Side) string {
	return "**" + render.Escape(g.Pentago.Sides[side].Name) + "**"
}

func (g *game) pentagoStatus() string {
	p, name := g.Pentago, g.contenderName
	switch outcome := p.position().Outcome(); {
	case p.Challenge && g.isOver():
		return "The challenge is off."
	case p.Challenge:
		return fmt.Sprintf("%s challenges %s to Pentago.", name(pentago.White), name(pentago.Black))
	case p.Quitter != nil:
		return fmt.Sprintf("%s resigned, so %s wins.", name(*p.Quitter), name(p.Quitter.Other()))
	case outcome == pentago.WhiteWins:
		return name(pentago.White) + " wins with five in a row."
	case outcome == pentago.BlackWins:
		return name(pentago.Black) + " wins with five in a row."
	case outcome == pentago.Draw && p.position().Fives() != 0:
		return "Both have five in a row, so it is a draw."
	case outcome == pentago.Draw:
		return "The board is full, so it is a draw."
	case g.isOver():
		return "The game has ended."
	}
	return fmt.Sprintf("%s to move, as %s (%s).", name(p.mover()), p.mover(), render.Marble(p.mover()))
}

// lastMoves tells the latest move of each side, and how to mark the last.
func (g *game) lastMoves() (lines []string, last *picture.LastMove) {
	p := g.Pentago
	for i := max(0, len(p.Moves)-2); i < len(p.Moves); i++ {
		before, m := p.positionAfter(i), p.Moves[i]
		_, marble, _ := before.Play(m)
		last = &picture.LastMove{Marble: marble, Twist: m.Twist, Turned: turns(before, m)}
		lines = append(lines, fmt.Sprintf("%d · %s played %s.", i+1, render.Escape(p.Sides[i%2].Name), render.PentagoMove(m, last.Turned)))
	}
	return lines, last
}

func addPentagoBoard(ctx context.Context, doc *render.Doc, p pentago.Position, last *picture.LastMove) error {
	var marked pentago.Cells
	if last != nil {
		marked = last.Marble.Set()
	}
	doc.Add(render.PentagoBoard(p, marked))
	return addPicture(ctx, doc, func() (chat.File, error) { return picture.Pentago(p, last) })
}

// pentagoMessage is the board. Pentago has no secrets, so everyone sees the same.
func (g *game) pentagoMessage(ctx context.Context) (chat.Message, error) {
	p := g.Pentago
	lines, last := g.lastMoves()
	doc := g.doc("Pentago", render.Say(append(lines, g.pentagoStatus())...))
	if len(p.Moves) < 2 {
		doc.Add(render.Say("Place a marble, then turn a quadrant. Five in a row wins. Pick a cell below, or type `/pentago move b2 tr cw`."))
	}
	if g.playsTheEngine() {
		doc.Add(render.Say("The bot plays at the " + string(p.Level) + " level."))
	}
	err := addPentagoBoard(ctx, doc, p.position(), last)
	return reply(doc, g.pentagoPanel()...).Messages[0], err
}

// pentagoPanel offers the empty cells in two menus, since one holds only 25.
func (g *game) pentagoPanel() (rows []chat.Row) {
	switch {
	case g.isOver():
		return nil
	case g.Pentago.Challenge:
		return buttonRows(styled(chat.Primary, button("Accept", g.control(doAccept))), button("Decline", g.control(doResign)))
	}
	const half = pentago.Size / 2
	empty := g.Pentago.position().Empty()
	for top := 0; top < pentago.Size; top += half {
		var choices []chat.Choice
		for i := range half * pentago.Size {
			if cell := pentago.At(i%pentago.Size, top+i/pentago.Size); empty.Has(cell) {
				choices = append(choices, chat.Choice{Label: cell.String(), Value: cell.String()})
			}
		}
		if len(choices) > 0 {
			rows = append(rows, pickOne(g.pentagoControl("n", strconv.Itoa(top)), fmt.Sprintf("Place in rows %d to %d", top+1, top+half), choices))
		}
	}
	return append(rows, buttonRows(button("Hint", g.control(doPentagoHint)))...)
}

// pentagoReply shows the caller the board. A move is on disk by now, so it is confirmed even without its picture.
func (c *call) pentagoReply() (chat.Reply, error) {
	if m, err := c.game.pentagoMessage(c.ctx); err == nil {
		return replyWith(m), nil
	}
	return c.say(c.game.pentagoStatus(), c.game.pentagoPanel()...), nil
}

func (c *call) repostPentago() (chat.Reply, error) {
	if _, err := c.repostBoard(); err != nil {
		return chat.Reply{}, err
	}
	return c.pentagoReply()
}

// askForTwist shows the board with the marble placed, and buttons laid out like the quadrants.
func (c *call) askForTwist(placed pentago.Position, cell pentago.Cell) (chat.Reply, error) {
	g := c.game
	doc := g.doc("Your move", render.Say(fmt.Sprintf("Your marble goes on **%s**. Now turn a quadrant, ↻ clockwise or ↺ anticlockwise.", cell)))
	if err := addPentagoBoard(c.ctx, doc, placed, &picture.LastMove{Marble: cell}); err != nil {
		return chat.Reply{}, err
	}
	rows := make([]chat.Row, 2)
	for twist := range pentago.Twist(pentago.Twists) {
		label := [...]string{"↻", "↺"}[twist.Direction()] + " " + twist.String()
		row := &rows[twist.Quadrant()/2]
		row.Buttons = append(row.Buttons, button(label, g.pentagoControl("move", pentago.Move{Cell: cell, Twist: twist}.String())))
	}
	return reply(doc, append(rows, g.pentagoPanel()...)...), nil
}

// pentagoPrompt calls on the person who must accept or move, or gives the result.
func (g *game) pentagoPrompt() chat.Message {
	lines, _ := g.lastMoves()
	awaited, rows := g.Pentago.mover(), buttonRows(styled(chat.Primary, button("See the board", g.control(doPentagoLook))))
	if g.Pentago.Challenge {
		awaited, rows = pentago.Black, g.pentagoPanel()
	}
	m := reply(g.doc("", render.Say(append(lines[max(0, len(lines)-1):], g.pentagoStatus())...)), rows...).Messages[0]
	if user := g.Pentago.Sides[awaited].User; !g.isOver() {
		m.Content, m.Ping = mentionOf(user), []chat.UserID{user}
	}
	return m
}
