package stored

import "cluebot/clue"

// Assistance is how much the bot works out.
type Assistance string

// The levels of assistance.
const (
	PlainSheet Assistance = "log"
	Deductions Assistance = "deductions"
	Odds       Assistance = "odds"
)

// Assistances run from the least help to the most.
var Assistances = []Assistance{PlainSheet, Deductions, Odds}

// A Display is how a reader likes their table shown.
type Display string

// The displays.
const (
	Grid    Display = "grid"
	Picture Display = "picture"
	Lists   Display = "lists"
)

// A Sign is what a player pencils into a cell. Nothing reasons from it.
type Sign string

// The signs, as a grid shows them.
const (
	Tick  Sign = "+"
	Cross Sign = "x"
	Hunch Sign = "!"
)

// A Pencilled row is the cards that have one sign in one holder's column.
type Pencilled struct {
	Holder clue.Holder  `json:"holder"`
	Sign   Sign         `json:"sign"`
	Cards  clue.CardSet `json:"cards"`
}
