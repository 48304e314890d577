package stored

import (
	"slices"
	"time"

	"cluebot/bot/cluegame/dealer"
	"cluebot/clue"
	"cluebot/clue/mansion"
	"cluebot/internal/ident"
)

// Dealing is how a table wants the bot to deal. A rematch keeps it.
type Dealing struct {
	// Strategy is empty unless the bot deals.
	Strategy dealer.Strategy `json:"strategy"`
	Mansion  bool            `json:"mansion,omitempty"`
	Shuffle  bool            `json:"shuffle,omitempty"`
	// Minutes for a move are zero for the bot's own timer.
	Minutes int    `json:"minutes,omitempty"`
	Parts   []Part `json:"parts,omitempty"`
}

// Timer is how long the table gives a move, or zero.
func (d Dealing) Timer() time.Duration { return time.Duration(d.Minutes) * time.Minute }

// A Part is a character that someone has picked.
type Part struct {
	User    ident.User `json:"user"`
	Suspect clue.Card  `json:"suspect"`
}

// Picks has, for each player, the character that they picked or nothing.
func (d Dealing) Picks(players []clue.Player) []clue.CardSet {
	picks := make([]clue.CardSet, len(players))
	for _, part := range d.Parts {
		if seat := slices.IndexFunc(players, func(p clue.Player) bool { return p.User == part.User }); seat >= 0 {
			picks[seat] = part.Suspect.Set()
		}
	}
	return picks
}

// Unpick frees a user's character.
func (d *Dealing) Unpick(user ident.User) {
	d.Parts = slices.DeleteFunc(d.Parts, func(p Part) bool { return p.User == user })
}

// MaxSeats is how many may play.
func (d Dealing) MaxSeats() int {
	if d.Mansion {
		return mansion.MaxPawns
	}
	return clue.MaxSeats
}

// Mode names the way to play, as the option mode does.
func (d Dealing) Mode() Mode {
	switch {
	case d.Mansion:
		return MansionMode
	case d.Strategy != "":
		return DealtMode
	}
	return TableMode
}

// A Mode is a way to play, as the option mode names it.
type Mode string

// The ways to play.
const (
	TableMode   Mode = "table"
	DealtMode   Mode = "dealt"
	MansionMode Mode = "mansion"
)

// A Delegation is what a player leaves to the bot. It then always does that, so that no wait tells anything.
type Delegation string

// The delegations.
const (
	ByHand       Delegation = "none"
	Shows        Delegation = "shows"
	ShowsAndEnds Delegation = "ends"
)

// Delegated holds the seats whose cards the bot shows, and those whose turns it ends.
type Delegated struct {
	Shows clue.HolderSet `json:"shows,omitempty"`
	Ends  clue.HolderSet `json:"ends,omitempty"`
}

// Of returns a seat's choice.
func (d Delegated) Of(seat clue.Holder) Delegation {
	switch {
	case d.Ends.Has(seat):
		return ShowsAndEnds
	case d.Shows.Has(seat):
		return Shows
	}
	return ByHand
}

// Set changes it.
func (d *Delegated) Set(seat clue.Holder, to Delegation) {
	d.Shows &^= seat.Set()
	d.Ends &^= seat.Set()
	if to != ByHand {
		d.Shows |= seat.Set()
	}
	if to == ShowsAndEnds {
		d.Ends |= seat.Set()
	}
}
