// Package dealer deals a game and referees it, for people and computers alike.
//
// The dealer alone reads the deal. It writes what happens into the game's
// public log, and tells each seat its hand and the cards that it sees. A
// computer player is handed that seat's view, like anyone else.
package dealer

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"cluebot/clue"
	"cluebot/clue/mansion"
)

// A Phase says what kind of move the game waits for.
type Phase string

// The phases of a turn, and the end of the game.
const (
	// Opening waits for the player's first move of the turn.
	Opening Phase = "opening"
	// Moving waits for the player to say where a roll takes them.
	Moving Phase = "moving"
	// Arrived waits for a suggestion in the room just entered.
	Arrived Phase = "arrived"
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
	// Opened is the step at which this turn began.
	Opened int `json:"opened,omitempty"`
	// Board exists in a mansion game.
	Board mansion.Board `json:"board,omitzero"`
}

// YetToSuggest reports whether the turn's suggestion may still come.
func (p Progress) YetToSuggest() bool {
	return p.Phase == Opening || p.Phase == Moving || p.Phase == Arrived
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
	if p.YetToSuggest() {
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
		if err := game.Tell(seat,
			clue.Event{Kind: clue.Hand, Holder: seat, Cards: d.sealed.Deal[seat]}, 0); err != nil {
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

// A Reveal is the deal, opened at the end of the game.
type Reveal struct {
	Deal clue.Deal
	// Proof is the salt and the deal on one line. Its SHA-256 is the seal.
	Proof string
	// Rolls are all that were made in a mansion, in order.
	Rolls []mansion.Dice
}

// Seal is the salted hash that commits the dealer to the deal, and tells nothing of it.
func (d *Dealer) Seal(s *clue.Setup) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(d.proof(s))))
}

// Reveal gives nothing until the game is over.
func (d *Dealer) Reveal(s *clue.Setup) (r Reveal, over bool) {
	if d.Phase != Over {
		return Reveal{}, false
	}
	r = Reveal{Deal: d.sealed.Deal, Proof: d.proof(s)}
	for n := range d.Board.Rolls {
		r.Rolls = append(r.Rolls, roll(d.sealed.Salt, n+1))
	}
	return r, true
}

// proofEscapes keeps a card's name from passing for two, and from ending a code block or a shell's quotes.
var proofEscapes = strings.NewReplacer("%", "%25", ",", "%2C", ";", "%3B", "'", "%27", "`", "%60")

// proof numbers the seats, since players' names can change.
func (d *Dealer) proof(s *clue.Setup) string {
	parts := []string{"salt: " + d.sealed.Salt}
	for holder := range s.Holders().All() {
		names := s.Deck.Original().Names(d.sealed.Deal[holder])
		for i := range names {
			names[i] = proofEscapes.Replace(names[i])
		}
		place := fmt.Sprint("seat ", int(holder)+1)
		if !holder.IsSeat() {
			place = s.HolderName(holder)
		}
		parts = append(parts, strings.TrimSpace(place+": "+strings.Join(names, ", ")))
	}
	return strings.Join(parts, "; ")
}
