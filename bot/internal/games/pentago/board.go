package pentago

import (
	"context"
	"strings"

	"cluebot/bot/internal/route"
	"cluebot/bot/internal/screen"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/picture"
	"cluebot/internal/presentation/render"
	"cluebot/internal/presentation/text"
	"cluebot/internal/rules/pentago"
)

// A board is the model from which every message is drawn. Everyone sees the same.
type board struct {
	screen.Head
	Match
	Over bool
}

// control goes stale once any move is made.
func (b board) control(m pentago.Move) chat.ControlID {
	return moveAction.With(b, moveArgs{Moment: route.At(len(b.Moves)), Move: m.String()})
}

func (b board) name(side pentago.Side) string { return "**" + render.Escape(b.Sides[side].Name) + "**" }

func (b board) status(s screen.Screen) string {
	name := b.name
	switch outcome := b.Position().Outcome(); {
	case b.Challenge && b.Over:
		return s.Say("The challenge is off.")
	case b.Challenge:
		return s.Say("{who} challenges {whom} to Pentago.", name(b.Challenger), name(b.challenged()))
	case b.Quitter != nil:
		return s.Say("{loser} resigned, so {winner} wins.", name(*b.Quitter), name(b.Quitter.Other()))
	case b.Agreed:
		return s.Say("{who} and {whom} agreed to a draw.", name(pentago.White), name(pentago.Black))
	case outcome == pentago.WhiteWins:
		return s.Say("{who} wins with five in a row.", name(pentago.White))
	case outcome == pentago.BlackWins:
		return s.Say("{who} wins with five in a row.", name(pentago.Black))
	case outcome == pentago.Draw && b.Position().Fives() != 0:
		return s.Say("Both have five in a row, so it is a draw.")
	case outcome == pentago.Draw:
		return s.Say("The board is full, so it is a draw.")
	case b.Over:
		return s.Say("The game has ended.")
	}
	return s.Say("{who} to move, as {side} ({marble}).", name(b.mover()), s.Side(b.mover()), render.Marble(b.mover()))
}

// terms says what accepting a challenge means.
func (b board) terms(s screen.Screen) string {
	return s.Say("{who} plays White, and opens.", b.name(pentago.White))
}

// turns is false for a move whose placement wins.
func turns(before pentago.Position, m pentago.Move) bool {
	placed, _ := before.Place(m.Cell)
	return placed.Fives() == 0
}

// lastMoves tells the latest moves, and how to mark the last.
func (b board) lastMoves(s screen.Screen, count int) (lines []string, last *picture.LastMove) {
	for i := max(0, len(b.Moves)-count); i < len(b.Moves); i++ {
		before, m := b.positionAfter(i), b.Moves[i]
		_, marble, _ := before.Play(m)
		last = &picture.LastMove{Marble: marble, Twist: m.Twist, Turned: turns(before, m)}
		lines = append(lines, s.Say("{n} · {who} played {move}.", i+1, render.Escape(b.Sides[i%2].Name), s.PentagoMove(m, last.Turned)))
	}
	return lines, last
}

func addPosition(ctx context.Context, s screen.Screen, doc *render.Doc, p pentago.Position, last *picture.LastMove) error {
	var marked pentago.Cells
	if last != nil {
		marked = last.Marble.Set()
	}
	doc.Add(render.PentagoBoard(p, marked))
	return screen.AddPicture(ctx, doc, func() (chat.File, error) { return picture.Pentago(s.Printer, p, last) })
}

var engineLevels = map[pentago.Level]text.Sentence{
	pentago.Easy:   "The bot plays at the easy level.",
	pentago.Medium: "The bot plays at the medium level.",
	pentago.Hard:   "The bot plays at the hard level.",
}

func drawBoard(ctx context.Context, p *text.Printer, b board) (chat.Message, error) {
	s := screen.New(p, b.Head)
	lines, last := b.lastMoves(s, len(b.Sides))
	doc := s.Doc(s.Say("Pentago")+" · "+b.status(s), render.Say(lines...))
	if len(b.Moves) < 2 && !b.Over && !b.Challenge {
		doc.Add(s.Line("Place a marble, then turn a quadrant. Five in a row wins. Pick a cell below, or type `/pentago move b2 tr cw`."))
	}
	if b.hasEngine() && !b.Over {
		doc.Add(s.Line(engineLevels[b.Level]))
	}
	if b.Challenge && !b.Over {
		doc.Add(render.Say(b.terms(s)))
	}
	if by, stands := b.offer(); stands {
		doc.Add(render.Say(b.tellOffer(s, by)))
	}
	err := addPosition(ctx, s, doc, b.Position(), last)
	return s.Reply(doc, b.panel(s)...).Messages[0], err
}

// panel offers the empty cells in two menus, since one holds only 25.
func (b board) panel(s screen.Screen) (rows []chat.Row) {
	switch {
	case b.wasPlayedOut():
		return screen.Rows(b.rematchButton(s))
	case b.Over:
		return nil
	case b.Challenge:
		return screen.Rows(screen.Primary(s.Button(acceptAction.On(b), "Accept")), s.Button(resignAction.On(b), "Decline"))
	}
	const half = pentago.Size / 2
	empty := b.Position().Empty()
	for top := 0; top < pentago.Size; top += half {
		var choices []chat.Choice
		for i := range half * pentago.Size {
			if cell := pentago.At(i%pentago.Size, top+i/pentago.Size); empty.Has(cell) {
				choices = append(choices, chat.Choice{Label: cell.String(), Value: cell.String()})
			}
		}
		if len(choices) > 0 {
			id := moveAction.With(b, moveArgs{Moment: route.At(len(b.Moves)), Menu: top})
			rows = append(rows, screen.PickOne(id, s.Say("Place in rows {first} to {last}", top+1, top+half), choices))
		}
	}
	buttons := []chat.Button{s.Button(hintAction.On(b), "Hint")}
	if by, stands := b.offer(); stands {
		buttons = append(buttons, b.agreeButton(s, by))
	}
	return append(rows, screen.Rows(buttons...)...)
}

func (b board) rematchButton(s screen.Screen) chat.Button {
	return s.Button(rematchAction.On(b), "Rematch")
}

func (b board) lookButton(s screen.Screen) chat.Button {
	return screen.Primary(s.Button(lookAction.On(b), "See the board"))
}

// askForTwist shows the board with the marble placed, and buttons laid out like the quadrants.
func (b board) askForTwist(ctx context.Context, s screen.Screen, placed pentago.Position, cell pentago.Cell) (chat.Reply, error) {
	doc := s.Doc(s.Say("Your move"), s.Line("Your marble goes on **{cell}**. Now turn a quadrant, ↻ clockwise or ↺ anticlockwise.", cell))
	err := addPosition(ctx, s, doc, placed, &picture.LastMove{Marble: cell})
	rows := make([]chat.Row, 2)
	for twist := range pentago.Twist(pentago.Twists) {
		label := [...]string{"↻", "↺"}[twist.Direction()] + " " + twist.String()
		row := &rows[twist.Quadrant()/2]
		row.Buttons = append(row.Buttons, screen.Named(b.control(pentago.Move{Cell: cell, Twist: twist}), label))
	}
	return s.Reply(doc, append(rows, b.panel(s)...)...), err
}

// drawPrompt calls on the person who must accept or move, or gives the result.
func drawPrompt(_ context.Context, p *text.Printer, b board) (chat.Message, error) {
	s := screen.New(p, b.SeenIn(b.Channel))
	lines, _ := b.lastMoves(s, 1)
	lines = append(lines, b.status(s))
	awaited, rows := b.mover(), screen.Rows(b.lookButton(s))
	switch by, offered := b.offer(); {
	case b.wasPlayedOut():
		rows = screen.Rows(b.lookButton(s), b.rematchButton(s))
	case b.Challenge && b.Over:
		rows = nil
	case b.Challenge:
		awaited, lines, rows = b.challenged(), append(lines, b.terms(s)), b.panel(s)
	case offered && b.Offers[by] < b.due(): // a later offer is announced below this prompt
		lines, rows = append(lines, b.tellOffer(s, by)), screen.Rows(b.lookButton(s), b.agreeButton(s, by))
	}
	m := s.Notice(strings.Join(lines, "\n"), rows...).Messages[0]
	if user := b.Sides[awaited].User; !b.Over {
		m.Content, m.Ping = screen.Mention(user)+" "+m.Content, []chat.UserID{user}
	}
	return m, nil
}
