package pentago

import (
	"fmt"

	"cluebot/bot/ui"
	"cluebot/internal/i18n"
)

// marbleLetter is a side's letter in a text board.
func marbleLetter(s Side) string { return [...]string{"O", "X"}[s] }

// boardText is a board in text, with the marked cells in brackets.
func boardText(p Position, marked Cells) ui.Section {
	lines := []string{"   a  b  c    d  e  f"}
	for row := range size {
		if row == size/2 {
			lines = append(lines, "  ---------+----------")
		}
		line := fmt.Sprint(row+1, " ")
		for column := range size {
			if column == size/2 {
				line += "| "
			}
			cell, mark, format := at(column, row), "·", " %s "
			for side, marbles := range p {
				if marbles.Has(cell) {
					mark = marbleLetter(Side(side))
				}
			}
			if marked.Has(cell) {
				format = "[%s]"
			}
			line += fmt.Sprintf(format, mark)
		}
		lines = append(lines, line)
	}
	return ui.Section{Lines: lines, Code: true}
}

// sideName names a side by its colour.
func sideName(p *i18n.Printer, s Side) string {
	return p.Say([...]i18n.Sentence{"White", "Black"}[s])
}

var quadrantNames = [...]i18n.Sentence{"top left", "top right", "bottom left", "bottom right"}

// tellMove tells a move, which has no turn if its placement won.
func tellMove(p *i18n.Printer, m Move, turned bool) string {
	if !turned {
		return "**" + m.Cell.String() + "**"
	}
	quadrant := quadrantNames[m.Twist.Quadrant()]
	direction := [...]i18n.Sentence{"clockwise", "anticlockwise"}[m.Twist.Direction()]
	return fmt.Sprintf("**%s** (%s, %s)", m, p.Say(quadrant), p.Say(direction))
}

// tellProspects says what a search found, to the side that it was made for.
func tellProspects(p *i18n.Printer, r Result) string {
	switch {
	case r.Score.IsWin() && r.Depth == 1:
		return p.Say("It wins at once.")
	case r.Score.IsWin():
		return p.Say("It forces a win within {n} {n|move|moves} of yours.", (r.Depth+1)/2)
	case r.Score.IsLoss():
		return p.Say("Every move loses against best play. This one holds out longest.")
	}
	return p.Say("No win can be forced by either side in the next {n} {n|move|moves}.", r.Depth)
}
