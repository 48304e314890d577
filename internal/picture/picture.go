// Package picture draws a view's odds as PNG files that read on a phone.
package picture

import (
	"errors"

	"cluebot/clue"
	"cluebot/internal/chat"
	"cluebot/solver"
)

// A Point is the envelope's odds after an entry, or at the start if After is 0.
type Point struct {
	After    clue.EntryID
	Envelope [clue.MaxCards]float64
}

// HeatMap draws the odds of each card with each holder.
func HeatMap(clue.View, *solver.Table) (chat.File, error) {
	return chat.File{}, errors.ErrUnsupported
}

// Chart draws the envelope's odds turn by turn.
func Chart(clue.View, []Point) (chat.File, error) {
	return chat.File{}, errors.ErrUnsupported
}
