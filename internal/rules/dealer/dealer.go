// Package dealer deals a game and referees it, for people and computers alike.
//
// The dealer alone reads the deal. It writes what happens into the game's
// public log, and tells each seat its hand and the cards that it sees. A
// computer player is handed that seat's view, like anyone else.
package dealer

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"

	"cluebot/clue"
)

// A Phase says what kind of move the game waits for.
type Phase string

// The phases of a turn, and the end of the game.
const (
	// Opening waits for the player to suggest, accuse or end the turn.
	Opening Phase = "opening"
	// Answering waits for those who hold a match to show one.
	Answering Phase = "answering"
	// Closing waits for the player to accuse or end the turn.
	Closing Phase = "closing"
	Over    Phase = "over"
)

// Progress is where the game stands. All of it is public.
type Progress struct {
	Phase Phase       `json:"phase"`
	Turn  clue.Holder `json:"turn"`
	// Owing is the seats that have yet to show a card for the suggestion Asked.
	Owing clue.HolderSet `json:"owing,omitempty"`
	Asked clue.Entry     `json:"asked,omitzero"`
	Out   clue.HolderSet `json:"out,omitempty"`
	// Step counts the changes of phase, so that a button can tell whether its moment has passed.
	Step int `json:"step"`
}

// Awaited returns the seats that may move now.
func (p Progress) Awaited() clue.HolderSet {
	switch p.Phase {
	case Answering:
		return p.Owing
	case Over:
		return 0
	default:
		return p.Turn.Set()
	}
}

// Mark returns the view with the dealer's next player to open a turn. Mark a
// view last, since one made from it with other entries goes by those alone.
func (p Progress) Mark(v clue.View) clue.View {
	if p.Phase == Opening {
		return v.WithNextPlayer(p.Turn)
	}
	return v.WithNextPlayer(v.NextInPlay(p.Turn, p.Out))
}

// A Dealer holds the sealed deal of one game.
type Dealer struct {
	Progress
	sealed sealed
}

type sealed struct {
	Deal clue.Deal `json:"deal"`
	Salt string    `json:"salt"`
	// Pile is the face-down cards, in the order in which players peek at them.
	Pile   []int              `json:"pile,omitempty"`
	Peeked [clue.MaxSeats]int `json:"peeked"`
}

// Deal shuffles and starts a game. Where hand sizes are unknown the first seats
// get the extra cards.
func Deal(setup clue.Setup, rng *rand.Rand) (*clue.Game, *Dealer, error) {
	game, err := clue.NewGame(setup)
	if err != nil {
		return nil, nil, err
	}
	countHands(&game.Setup)
	d := &Dealer{Progress: Progress{Phase: Opening}, sealed: shuffle(&game.Setup, rng)}
	for seat := range game.Seats().All() {
		if err := game.Tell(seat, clue.Event{Kind: clue.Hand, Holder: seat, Cards: d.sealed.Deal[seat]}, 0); err != nil {
			return nil, nil, err
		}
	}
	return game, d, nil
}

func countHands(s *clue.Setup) {
	for seat := range s.Seats().All() {
		_, most := s.Size(seat)
		s.Players[seat].HandSize = most
	}
}

func shuffle(s *clue.Setup, rng *rand.Rand) sealed {
	deal := clue.Deal{clue.FaceUp: s.FaceUp}
	for _, group := range s.Deck.Groups() {
		deal[clue.Envelope] |= pick(rng, group&^s.FaceUp).Set()
	}
	rest := slices.Collect((s.Deck.Cards() &^ s.FaceUp &^ deal[clue.Envelope]).All())
	rng.Shuffle(len(rest), func(i, j int) { rest[i], rest[j] = rest[j], rest[i] })
	for seat, player := range s.Players {
		for _, card := range rest[:player.HandSize] {
			deal[seat] |= card.Set()
		}
		rest = rest[player.HandSize:]
	}
	var pile []int
	for _, card := range rest {
		deal[clue.FaceDown] |= card.Set()
		pile = append(pile, int(card))
	}
	return sealed{Deal: deal, Pile: pile, Salt: fmt.Sprintf("%016x%016x", rng.Uint64(), rng.Uint64())}
}

func pick(rng *rand.Rand, cards clue.CardSet) clue.Card {
	for range rng.IntN(cards.Len()) {
		cards &= cards - 1
	}
	return cards.First()
}

type storedDealer struct {
	Progress
	Sealed sealed `json:"sealed"`
}

// MarshalJSON writes the dealer, deal and all, for storage.
func (d *Dealer) MarshalJSON() ([]byte, error) {
	return json.Marshal(storedDealer{d.Progress, d.sealed})
}

// UnmarshalJSON reads what [Dealer.MarshalJSON] wrote.
func (d *Dealer) UnmarshalJSON(data []byte) error {
	var stored storedDealer
	err := json.Unmarshal(data, &stored)
	d.Progress, d.sealed = stored.Progress, stored.Sealed
	return err
}
