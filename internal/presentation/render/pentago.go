package render

import (
	"fmt"

	"cluebot/internal/presentation/text"
	"cluebot/internal/rules/pentago"
)

// Marble is a side's letter in a text board.
func Marble(s pentago.Side) string { return [...]string{"O", "X"}[s] }

// PentagoBoard is a board in text, with the marked cells in brackets.
func PentagoBoard(p pentago.Position, marked pentago.Cells) Section {
	lines := []string{"   a  b  c    d  e  f"}
	for row := range pentago.Size {
		if row == pentago.Size/2 {
			lines = append(lines, "  ---------+----------")
		}
		line := fmt.Sprint(row+1, " ")
		for column := range pentago.Size {
			if column == pentago.Size/2 {
				line += "| "
			}
			cell, mark, format := pentago.At(column, row), "·", " %s "
			for side, marbles := range p {
				if marbles.Has(cell) {
					mark = Marble(pentago.Side(side))
				}
			}
			if marked.Has(cell) {
				format = "[%s]"
			}
			line += fmt.Sprintf(format, mark)
		}
		lines = append(lines, line)
	}
	return Section{Lines: lines, Code: true}
}

// Side names a side by its colour.
func (w Words) Side(s pentago.Side) string { return w.Say([...]text.Sentence{"White", "Black"}[s]) }

// PentagoMove tells a move, which has no turn if its placement won.
func (w Words) PentagoMove(m pentago.Move, turned bool) string {
	if !turned {
		return "**" + m.Cell.String() + "**"
	}
	quadrant := [...]text.Sentence{"top left", "top right", "bottom left", "bottom right"}[m.Twist.Quadrant()]
	direction := [...]text.Sentence{"clockwise", "anticlockwise"}[m.Twist.Direction()]
	return fmt.Sprintf("**%s** (%s, %s)", m, w.Say(quadrant), w.Say(direction))
}

// Prospects says what a search found, to the side that it was made for.
func (w Words) Prospects(r pentago.Result) string {
	switch {
	case r.Score.IsWin() && r.Depth == 1:
		return w.Say("It wins at once.")
	case r.Score.IsWin():
		return w.Say("It forces a win within {n} {n|move|moves} of yours.", (r.Depth+1)/2)
	case r.Score.IsLoss():
		return w.Say("Every move loses against best play. This one holds out longest.")
	}
	return w.Say("No win can be forced by either side in the next {n} {n|move|moves}.", r.Depth)
}
