package action

import (
	"bytes"

	"cluebot/bot/ui"
)

// Line is /turn.
const Line ui.Action[LineArgs] = "turn"

// LineArgs are a typed line of turns, and what its questions have settled so far.
type LineArgs struct {
	Line ui.Phrase `arg:"line"`
	// Settled stands for the line's first turns. One with a Target is that entry, typed again.
	Settled Drafts `arg:"settled"`
	ui.Confirmed
	ui.Moment
}

// Drafts are turns in the order of play.
type Drafts []Draft

// MarshalText writes the drafts for a stored question.
func (drafts Drafts) MarshalText() ([]byte, error) {
	written := make([][]byte, len(drafts))
	for i, d := range drafts {
		written[i], _ = d.MarshalText() // every draft can be written
	}
	return bytes.Join(written, []byte(" ")), nil
}

// UnmarshalText reads what MarshalText wrote.
func (drafts *Drafts) UnmarshalText(written []byte) error {
	for field := range bytes.FieldsSeq(written) {
		var d Draft
		if err := d.UnmarshalText(field); err != nil {
			return err
		}
		*drafts = append(*drafts, d)
	}
	return nil
}
