package action

import (
	"bytes"
	"fmt"

	"cluebot/bot/ui"
	"cluebot/clue"
)

// Line is /turn.
const Line ui.Action[LineArgs] = "turn"

// LineArgs are a typed line of turns, and what its questions have settled so far.
type LineArgs struct {
	Line ui.Phrase `arg:"line"`
	// Settled stands for the line's first turns. One with a Target is that entry, typed again.
	Settled TypedTurns `arg:"settled"`
	ui.Confirmed
	ui.Moment
}

// A TypedTurn is a draft, with what only a line can add to it.
type TypedTurn struct {
	Draft
	// SeenFrom has each seat's card, where several showed one.
	SeenFrom [clue.MaxSeats]clue.CardSet
	// Public is set for a fact that everyone learned.
	Public bool
}

// TypedTurns are in the order of play.
type TypedTurns []TypedTurn

// MarshalText writes the turns for a stored question, one to a line.
func (turns TypedTurns) MarshalText() (written []byte, _ error) {
	for _, t := range turns {
		draft, _ := t.Draft.MarshalText() // every draft can be written
		written = fmt.Appendf(written, "%s %t", draft, t.Public)
		for _, card := range t.SeenFrom {
			written = fmt.Appendf(written, " %d", uint64(card))
		}
		written = append(written, '\n')
	}
	return written, nil
}

// UnmarshalText reads what MarshalText wrote.
func (turns *TypedTurns) UnmarshalText(written []byte) error {
	for line := range bytes.Lines(written) {
		var t TypedTurn
		var draft []byte
		fields := []any{&draft, &t.Public}
		for seat := range t.SeenFrom {
			fields = append(fields, &t.SeenFrom[seat])
		}
		if _, err := fmt.Sscan(string(line), fields...); err != nil {
			return ui.ErrStale
		}
		if err := t.Draft.UnmarshalText(draft); err != nil {
			return err
		}
		*turns = append(*turns, t)
	}
	return nil
}
