package stored

import (
	"slices"

	"cluebot/clue"
)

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

// A Display is how a reader likes their table shown. The default is a picture.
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

// SignAt returns what is pencilled in a cell, or "".
func SignAt(marks []Pencilled, h clue.Holder, c clue.Card) Sign {
	for _, m := range marks {
		if m.Holder == h && m.Cards.Has(c) {
			return m.Sign
		}
	}
	return ""
}

// Pencil puts a sign into some cells of a sheet's marks. With no sign, it rubs them out.
func Pencil(marks []Pencilled, mark Pencilled) []Pencilled {
	for i, old := range marks {
		switch {
		case old.Holder != mark.Holder:
		case old.Sign == mark.Sign:
			mark.Cards, marks[i].Cards = mark.Cards|old.Cards, 0
		default:
			marks[i].Cards &^= mark.Cards
		}
	}
	return slices.DeleteFunc(append(marks, mark), func(m Pencilled) bool { return m.Cards == 0 || m.Sign == "" })
}
