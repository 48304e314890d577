package action

import (
	"strings"

	"cluebot/bot/ui"
	"cluebot/clue"
)

// Forms, and what goes wrong at a real board.
const (
	TurnForm  ui.Action[TurnFormArgs]  = "turnform"
	Reveal    ui.Action[RevealArgs]    = "reveal"
	HandForm  ui.Action[Picks]         = "handform"
	Departure ui.Action[DepartureArgs] = "departure"
	LateGuest ui.Action[GuestArgs]     = "lateguest"
	More      ui.Action[ui.None]       = "more"
	Display   ui.Action[ui.None]       = "display"
)

// Picks are the cards chosen in a form, which has a field for each category.
type Picks struct {
	First  string `arg:"c0"`
	Second string `arg:"c1"`
	Third  string `arg:"c2"`
	Fourth string `arg:"c3"`
	Fifth  string `arg:"c4"`
}

// Values lists the cards' numbers.
func (p Picks) Values() []string {
	return strings.Split(strings.Join([]string{p.First, p.Second, p.Third, p.Fourth, p.Fifth}, ","), ",")
}

// TurnFormArgs are the draft with which the form opens, and then what was chosen in it.
type TurnFormArgs struct {
	DraftArgs
	Picks
	Answer string `arg:"answer"`
	By     string `arg:"by"`
}

// RevealArgs are what was chosen in the form for a card that was seen outside a suggestion.
type RevealArgs struct {
	// FaceDown opens it for a look at a face-down card.
	FaceDown bool   `arg:"down"`
	Holder   string `arg:"holder"`
	SeenBy   string `arg:"seen_by"`
	Picks
}

// DepartureArgs say what becomes of a seat that someone has left.
type DepartureArgs struct {
	Seat clue.Holder `arg:"seat"`
	Fate Fate        `arg:"fate"`
	Picks
}

// A Fate is one answer to that.
type Fate string

// The fates of a seat.
const (
	PlayedOn Fate = "guest"
	Out      Fate = "out"
	FaceUp   Fate = "up"
)
