package action

import "cluebot/bot/internal/route"

// The mansion, and a player's own pencil.
const (
	Character route.Action[route.None]  = "character"
	Shuffle   route.Action[ShuffleArgs] = "shuffle"
	Map       route.Action[route.None]  = "map"
	Seal      route.Action[route.None]  = "seal"
	Mark      route.Action[MarkArgs]    = "mark"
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
