package action

import "cluebot/bot/ui"

// The mansion, and a player's own pencil.
const (
	Character ui.Action[ui.None]     = "character"
	Shuffle   ui.Action[ShuffleArgs] = "shuffle"
	Map       ui.Action[PageArgs]    = "map"
	Seal      ui.Action[PageArgs]    = "seal"
	Mark      ui.Action[MarkArgs]    = "mark"
)

// ShuffleArgs say whether the seats are to be shuffled.
type ShuffleArgs struct {
	On bool `arg:"on"`
}

// MarkArgs are what was chosen in the form for marks.
type MarkArgs struct {
	Holders string `arg:"holders"`
	Sign    string `arg:"sign"`
	Picks
}
