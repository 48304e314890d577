package pentago

import (
	"context"

	"cluebot/bot/chat"
	"cluebot/bot/ui"
	"cluebot/internal/i18n"
	"cluebot/internal/ident"
)

// A boardModel is the model from which every message is drawn. Everyone sees the same.
type boardModel struct {
	ui.Head
	Match
	Over bool
}

// control goes stale once any move is made.
func (b boardModel) control(m Move) chat.ControlID {
	return moveAction.With(b, moveArgs{Moment: ui.At(len(b.Moves)), Move: m.String()})
}

func (b boardModel) name(side Side) string { return "**" + chat.Escape(b.Sides[side].Name) + "**" }

func (b boardModel) status(s ui.Screen) string {
	name := b.name
	switch outcome := b.Position().Outcome(); {
	case b.Challenge && b.Over:
		return s.Say("The challenge is off.")
	case b.Challenge:
		return s.Say("{who} challenges {whom} to Pentago.", name(b.Challenger), name(b.challenged()))
	case b.Quitter != nil:
		return s.Say("{loser} resigned, so {winner} wins.", name(*b.Quitter), name(b.Quitter.Other()))
	case b.Agreed:
		return s.Say("{who} and {whom} agreed to a draw.", name(White), name(black))
	case outcome == whiteWins:
		return s.Say("{who} wins with five in a row.", name(White))
	case outcome == blackWins:
		return s.Say("{who} wins with five in a row.", name(black))
	case outcome == draw && b.Position().Fives() != 0:
		return s.Say("Both have five in a row, so it is a draw.")
	case outcome == draw:
		return s.Say("The board is full, so it is a draw.")
	case b.Over:
		return s.Say("The game has ended.")
	}
	return s.Say("{who} to move, as {side} ({marble}).", name(b.mover()),
		sideName(s.Printer, b.mover()), marbleLetter(b.mover()))
}

// terms says what accepting a challenge means.
func (b boardModel) terms(s ui.Screen) string {
	return s.Say("{who} plays White, and opens.", b.name(White))
}

// turns is false for a move whose placement wins.
func turns(before Position, m Move) bool {
	placed, _ := before.Place(m.Cell)
	return placed.Fives() == 0
}

// lastMoves tells the latest moves, and how to mark the last.
func (b boardModel) lastMoves(s ui.Screen, count int) (lines []string, last *lastMove) {
	for i := max(0, len(b.Moves)-count); i < len(b.Moves); i++ {
		before, m := b.positionAfter(i), b.Moves[i]
		_, marble, _ := before.Play(m)
		last = &lastMove{Marble: marble, Twist: m.Twist, Turned: turns(before, m)}
		lines = append(lines, s.Say("{n} · {who} played {move}.", i+1,
			chat.Escape(b.Sides[i%2].Name), tellMove(s.Printer, m, last.Turned)))
	}
	return lines, last
}

func addPosition(ctx context.Context, s ui.Screen, doc *ui.Doc, p Position, last *lastMove) error {
	var marked Cells
	if last != nil {
		marked = last.Marble.Set()
	}
	draw := func() (chat.File, error) { return picture(s.Printer, p, last) }
	return ui.AddPicture(ctx, doc, draw, boardText(p, marked))
}

var engineLevels = map[Level]i18n.Sentence{
	easy:   "The bot plays at the easy level.",
	medium: "The bot plays at the medium level.",
	hard:   "The bot plays at the hard level.",
}

func drawBoard(ctx context.Context, p *i18n.Printer, b boardModel) (chat.Message, error) {
	s := ui.NewScreen(p, b.Head)
	lines, last := b.lastMoves(s, len(b.Sides))
	doc := s.Doc(b.status(s), ui.Say(lines...)).As(ui.Board, s.Say("Pentago"))
	if len(b.Moves) < 2 && !b.Over && !b.Challenge {
		doc.Add(s.Line("Place a marble, then turn a quadrant. Five in a row wins. " +
			"Pick a cell below, or type `/pentago move b2 tr cw`."))
	}
	if b.hasEngine() && !b.Over {
		doc.Footer = s.Say(engineLevels[b.Level])
	}
	if b.Challenge {
		doc.Add(ui.Say(b.terms(s)))
		return s.Reply(doc, b.panel(s)...).Messages[0], nil
	}
	if by, stands := b.offer(); stands {
		doc.Add(ui.Say(b.tellOffer(s, by)))
	}
	err := addPosition(ctx, s, doc, b.Position(), last)
	return s.Reply(doc, b.panel(s)...).Messages[0], err
}

// panel offers the empty cells in two menus, since one holds only 25.
func (b boardModel) panel(s ui.Screen) (rows []chat.Row) {
	switch {
	case b.wasPlayedOut():
		return ui.Rows(b.rematchButton(s))
	case b.Over:
		return nil
	case b.Challenge:
		return ui.Rows(ui.Primary(s.Button(acceptAction.On(b), "Accept")), s.Button(resignAction.On(b), "Decline"))
	}
	const half = size / 2
	empty := b.Position().Empty()
	for top := 0; top < size; top += half {
		var choices []chat.Choice
		for i := range half * size {
			if cell := at(i%size, top+i/size); empty.Has(cell) {
				choices = append(choices, chat.Choice{Label: cell.String(), Value: cell.String()})
			}
		}
		if len(choices) > 0 {
			id := moveAction.With(b, moveArgs{Moment: ui.At(len(b.Moves)), Menu: top})
			rows = append(rows, ui.PickOne(id, s.Label("Place in rows {first} to {last}", top+1, top+half), choices))
		}
	}
	buttons := []chat.Button{s.Button(hintAction.On(b), "Hint")}
	if by, stands := b.offer(); stands {
		buttons = append(buttons, b.agreeButton(s, by))
	}
	return append(rows, ui.Rows(buttons...)...)
}

func (b boardModel) rematchButton(s ui.Screen) chat.Button {
	return s.Button(rematchAction.On(b), "Rematch")
}

// askForTwist shows the board with the marble placed, and buttons laid out like the quadrants.
func (b boardModel) askForTwist(ctx context.Context, s ui.Screen, placed Position, cell Cell) (chat.Reply, error) {
	doc := s.Doc(s.Say("Your marble goes on **{cell}**. Now turn a quadrant.", cell))
	err := addPosition(ctx, s, doc, placed, &lastMove{Marble: cell})
	rows := make([]chat.Row, 4)
	for twist := range Twist(twists) {
		arrow := [...]string{"↻", "↺"}[twist.Direction()]
		label := s.Label("{arrow} {quadrant}", arrow, i18n.Later(quadrantNames[twist.Quadrant()]))
		row := &rows[int(twist.Quadrant()/2)*2+int(twist.Direction())]
		row.Buttons = append(row.Buttons, ui.Labelled(b.control(Move{Cell: cell, Twist: twist}), label))
	}
	return s.Reply(doc, append(rows, ui.Rows(s.Button(lookAction.On(b), "Another cell"))...)...), err
}

// drawCall is the channel's board, which calls on the person who must accept or move.
func drawCall(ctx context.Context, p *i18n.Printer, b boardModel) (chat.Message, error) {
	b.Head = b.SeenIn(b.Channel)
	m, err := drawBoard(ctx, p, b)
	if b.Over || b.hasEngine() {
		return m, err
	}
	user := b.Sides[b.mover()].User
	m.Content = p.Say("{who}, your move, as {side} ({marble}).",
		ui.Mention(user), sideName(p, b.mover()), marbleLetter(b.mover()))
	if b.Challenge {
		user = b.Sides[b.challenged()].User
		m.Content = p.Say("{whom}, {who} challenges you to Pentago.", ui.Mention(user), b.name(b.Challenger))
	}
	m.Ping = []ident.User{user}
	return m, err
}
