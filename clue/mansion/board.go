package mansion

import (
	"slices"

	"cluebot/clue"
	"cluebot/internal/i18n"
)

// A Board is where everything stands. The zero value is a game without one.
type Board struct {
	// Rooms has the card of each room on the plan.
	Rooms [Rooms]clue.Card `json:"rooms"`
	// Pawns are by starting square, clockwise from Scarlet's.
	Pawns [MaxPawns]Pawn `json:"pawns"`
	// Weapons has those that lie in each room.
	Weapons [Rooms]clue.CardSet `json:"weapons"`
	// Dice is the latest roll, and Rolls counts them all.
	Dice  Dice `json:"dice"`
	Rolls int  `json:"rolls"`
	// Trail is the way that the latest mover took.
	Trail Path `json:"trail"`
}

// Dice are the two faces of a roll.
type Dice [2]uint8

// Sum is the steps that a roll gives.
func (d Dice) Sum() int { return int(d[0] + d[1]) }

// A Pawn is a suspect on the board.
type Pawn struct {
	// Present is false where the deck has too few suspects to fill the starting squares.
	Present bool      `json:"present"`
	Suspect clue.Card `json:"suspect"`
	// Seat is [clue.Nobody] for a suspect whom nobody plays.
	Seat clue.Holder `json:"seat"`
	At   Spot        `json:"at"`
	// Summoned lets its player suggest where it stands, on their next turn.
	Summoned bool `json:"summoned,omitempty"`
	// Retired is set once its player is out, after which walks are planned round it.
	Retired bool `json:"retired,omitempty"`
	// Last is what its player did with their latest turn.
	Last Outing `json:"last,omitzero"`
}

// A Way is how a pawn's turn began.
type Way string

// The ways. A player who has had no turn yet has none.
const (
	OnFoot    Way = "foot"
	ByPassage Way = "passage"
	// InPlace is a suggestion after a summons.
	InPlace Way = "stayed"
	// Waited is a turn without a move: hemmed in, or out of time.
	Waited Way = "waited"
)

// An Outing is one turn's move, kept so that it can be told.
type Outing struct {
	Way  Way  `json:"way"`
	Dice Dice `json:"dice,omitzero"`
	To   Spot `json:"to"`
	// Toward is where a pawn on foot was heading.
	Toward Room `json:"toward,omitempty"`
	// Step is the dealer's at the time, and After the latest entry of the public log.
	Step  int          `json:"step"`
	After clue.EntryID `json:"after,omitempty"`
}

// The classic names of the rooms and of the pawns, by which other boxes' cards find their places.
var (
	classicRooms = []string{
		"Kitchen", "Ballroom", "Conservatory", "Billiard Room", "Library", "Study", "Hall", "Lounge", "Dining Room",
	}
	classicPawns = []string{"Scarlet", "Mustard", "White", "Green", "Peacock", "Plum"}
)

// Check says why so many players cannot play a deck in the mansion.
func Check(deck *clue.Deck, seats int) error {
	switch rooms, suspects := deck.Rooms().Len(), deck.Suspects().Len(); {
	case rooms != Rooms:
		return i18n.Refuse("The mansion has {rooms} rooms, and this deck has {n}. "+
			"Play the quick game, or pick another edition.", Rooms, rooms)
	case seats > MaxPawns:
		return i18n.Refuse("The mansion takes up to {max} players, and this game has {n}. The quick game takes more.",
			MaxPawns, seats)
	case seats > suspects:
		return i18n.Refuse("Each player needs a character, and this deck has {n}. The quick game takes more players.",
			suspects)
	}
	return nil
}

// arrange puts cards in the places of their classic counterparts, and fills the gaps in deck order.
func arrange(deck *clue.Deck, cards clue.CardSet, classic []string) (places []clue.CardSet, allKnown bool) {
	places = make([]clue.CardSet, len(classic))
	for i, name := range classic {
		if card, found := deck.Counterpart(name, cards); found {
			places[i], cards = card.Set(), cards&^card.Set()
		}
	}
	allKnown = !slices.Contains(places, 0)
	for i := range places {
		if places[i] == 0 {
			places[i], cards = cards&-cards, cards&(cards-1)
		}
	}
	return places, allKnown
}

// Lay puts a deck's nine rooms on the plan. Classic is set if its own box has them in the same places.
func Lay(deck *clue.Deck) (rooms [Rooms]clue.Card, classic bool) {
	places, classic := arrange(deck, deck.Rooms(), classicRooms)
	for r, card := range places {
		rooms[r] = card.First()
	}
	return rooms, classic && deck.Rooms().Len() == Rooms
}

// Cast gives every seat a character. Picks has a suspect or nothing for each seat, and
// the rest are handed out clockwise from Scarlet. The deck must pass [Check].
func Cast(deck *clue.Deck, picks []clue.CardSet) []clue.Card {
	order, _ := arrange(deck, deck.Suspects(), classicPawns)
	order = slices.DeleteFunc(order, func(c clue.CardSet) bool { return c == 0 || slices.Contains(picks, c) })
	cast := make([]clue.Card, len(picks))
	for seat, pick := range picks {
		if pick == 0 {
			pick, order = order[0], order[1:]
		}
		cast[seat] = pick.First()
	}
	return cast
}

// New sets up the board for a [Cast].
func New(deck *clue.Deck, cast []clue.Card) Board {
	var b Board
	b.Rooms, _ = Lay(deck)
	var standing clue.CardSet
	for _, suspect := range cast {
		standing |= suspect.Set()
	}
	for suspect := range deck.Suspects().All() {
		if standing.Len() < MaxPawns {
			standing |= suspect.Set()
		}
	}
	places, _ := arrange(deck, standing, classicPawns)
	for i, suspect := range places {
		b.Pawns[i].Seat = clue.Nobody
		if suspect == 0 {
			continue
		}
		b.Pawns[i] = Pawn{Present: true, Suspect: suspect.First(), Seat: clue.Nobody, At: starts[i]}
		if seat := slices.Index(cast, suspect.First()); seat >= 0 {
			b.Pawns[i].Seat = clue.Holder(seat)
		}
	}
	for i, weapon := range slices.Collect(deck.Weapons().All()) {
		b.Weapons[2*i%Rooms] |= weapon.Set()
	}
	return b
}

// Exists reports whether the game has a board.
func (b *Board) Exists() bool { return b.Rooms[0] != b.Rooms[1] }

// Opener returns who starts: Scarlet, or the first seat if nobody plays her.
func (b *Board) Opener() clue.Holder {
	if seat := b.Pawns[0].Seat; seat.IsSeat() {
		return seat
	}
	return 0
}

// Pawn returns the pawn of a seat in the game.
func (b *Board) Pawn(seat clue.Holder) *Pawn {
	return &b.Pawns[slices.IndexFunc(b.Pawns[:], func(p Pawn) bool { return p.Seat == seat })]
}

// Among returns the rooms whose cards are in a set.
func (b *Board) Among(cards clue.CardSet) (rooms RoomSet) {
	for r, card := range b.Rooms {
		if cards.Has(card) {
			rooms |= Room(r).Set()
		}
	}
	return rooms
}

// Here returns the card of the room that a seat is in, and nothing in a corridor.
func (b *Board) Here(seat clue.Holder) clue.CardSet {
	if r, inside := b.Pawn(seat).At.Room(); inside {
		return b.Rooms[r].Set()
	}
	return 0
}

// Passage returns where a seat's secret passage leads, if it stands at one.
func (b *Board) Passage(seat clue.Holder) (_ Room, found bool) {
	if r, inside := b.Pawn(seat).At.Room(); inside {
		return r.Passage()
	}
	return 0, false
}

// Summon brings the suspect and the weapon of a suggestion to its room.
func (b *Board) Summon(cards clue.CardSet, to Room) {
	for i := range b.Pawns {
		if p := &b.Pawns[i]; p.Present && cards.Has(p.Suspect) && p.At != to.Spot() {
			p.At, p.Summoned = to.Spot(), true
		}
	}
	for r := range b.Weapons {
		weapon := b.Weapons[r] & cards
		b.Weapons[r] &^= weapon
		b.Weapons[to] |= weapon
	}
}

// Retire stops a pawn for good. One that closes a door goes into that room.
func (b *Board) Retire(seat clue.Holder) {
	b.Pawn(seat).Retired = true
	for _, door := range Doors() {
		if p := b.Pawn(seat); p.At == door.Outside {
			p.At = door.Room.Spot()
		}
	}
}
