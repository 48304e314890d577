package clue

import (
	"iter"
	"slices"
	"strings"

	"cluebot/internal/i18n"
	"cluebot/internal/ident"
)

// UnknownSize is the hand size of a player whose cards nobody counted.
const UnknownSize = -1

// A Player is whoever sits in a seat.
type Player struct {
	Name string `json:"name"`
	// User is empty for a guest or a computer.
	User     ident.User `json:"user,omitempty"`
	HandSize int        `json:"hand_size"`
}

// A Rule says who answers a suggestion.
type Rule string

// The answering rules.
const (
	FirstAnswers Rule = "first"
	AllAnswer    Rule = "all"
)

// A Setup is what everybody knows before the first turn.
type Setup struct {
	// Edition is the id of the box, and empty for a custom deck.
	Edition  string   `json:"edition,omitempty"`
	Deck     *Deck    `json:"deck"`
	Players  []Player `json:"players"`
	Rule     Rule     `json:"rule"`
	FaceUp   CardSet  `json:"face_up,omitempty"`
	FaceDown int      `json:"face_down,omitempty"`
}

// Seats returns every seat.
func (s *Setup) Seats() HolderSet { return 1<<len(s.Players) - 1 }

// Holders returns every place that holds cards in this game.
func (s *Setup) Holders() HolderSet {
	holders := s.Seats() | Envelope.Set()
	if s.FaceUp != 0 {
		holders |= FaceUp.Set()
	}
	if s.FaceDown > 0 {
		holders |= FaceDown.Set()
	}
	return holders
}

// HolderName returns a player's name, or envelope, face_up or face_down.
func (s *Setup) HolderName(h Holder) string {
	if h.IsSeat() {
		return s.Players[h].Name
	}
	return reservedNames[h-Envelope]
}

// reservedNames starts with the names of Envelope to Nobody.
var reservedNames = []string{"envelope", "face_up", "face_down", "nobody"}

// SeatOf returns a user's seat, or [Nobody].
func (s *Setup) SeatOf(user ident.User) Holder {
	for seat, player := range s.Players {
		if user != "" && player.User == user {
			return Holder(seat)
		}
	}
	return Nobody
}

// After yields the other seats in the order in which they answer seat.
func (s *Setup) After(seat Holder) iter.Seq[Holder] {
	return func(yield func(Holder) bool) {
		n := len(s.Players)
		for step := 1; step < n && yield(Holder((int(seat)+step)%n)); {
			step++
		}
	}
}

// InHands counts the cards that the players hold between them.
func (s *Setup) InHands() int {
	return s.Deck.Len() - len(s.Deck.groups) - s.FaceUp.Len() - s.FaceDown
}

// unstated returns the cards left for the hands of unknown size, and how many such hands there are.
func (s *Setup) unstated() (cards, hands int) {
	cards = s.InHands()
	for _, player := range s.Players {
		if player.HandSize == UnknownSize {
			hands++
		} else {
			cards -= player.HandSize
		}
	}
	return cards, hands
}

// Size returns the fewest and the most cards that a holder may have. They
// differ, by one, when hands of unknown size cannot share their cards evenly.
func (s *Setup) Size(h Holder) (least, most int) {
	switch {
	case h == Envelope:
		least = len(s.Deck.groups)
	case h == FaceUp:
		least = s.FaceUp.Len()
	case h == FaceDown:
		least = s.FaceDown
	case s.Players[h].HandSize != UnknownSize:
		least = s.Players[h].HandSize
	default:
		cards, hands := s.unstated()
		return cards / hands, (cards + hands - 1) / hands
	}
	return least, least
}

// Passes returns who must have passed if these seats, and no others, showed a card.
func (s *Setup) Passes(by Holder, shows HolderSet) HolderSet {
	var passes HolderSet
	for seat := range s.After(by) {
		if !shows.Has(seat) {
			passes |= seat.Set()
		} else if s.Rule == FirstAnswers {
			break
		}
	}
	return passes
}

// Check reports why no game could be played with this setup.
func (s *Setup) Check() error {
	if n := len(s.Players); n < MinSeats || n > MaxSeats {
		return i18n.Refuse("A game needs {min} to {max} players, and this one has {n}.", MinSeats, MaxSeats, n)
	}
	if s.Deck == nil || s.FaceUp&^s.Deck.Cards() != 0 {
		return i18n.Refuse("A game needs a deck that holds its face-up cards.")
	}
	if s.Rule != FirstAnswers && s.Rule != AllAnswer {
		return i18n.Refuse("The rule “{typed}” is unknown. Use first or all.", i18n.Typed(s.Rule))
	}
	if err := s.CheckNames(); err != nil {
		return err
	}
	for i, group := range s.Deck.groups {
		if group&^s.FaceUp == 0 {
			return i18n.Refuse("Every {category} is face up, which leaves none for the envelope.",
				i18n.Category(s.Deck.categories[i].Name))
		}
	}
	return s.checkSizes()
}

// CheckNames reports why the players could not be told apart.
func (s *Setup) CheckNames() error {
	for seat, player := range s.Players {
		if err := playerNames.check(player.Name); err != nil {
			return err
		}
		if slices.Contains(reservedNames, strings.ToLower(player.Name)) {
			return i18n.Refuse("“{name}” has its own meaning here. Give that player another name.", player.Name)
		}
		for _, other := range s.Players[:seat] {
			if strings.EqualFold(other.Name, player.Name) || player.User != "" && other.User == player.User {
				return i18n.Refuse("{who} is in two seats. Give each seat its own name.", player.Name)
			}
		}
	}
	return nil
}

func (s *Setup) checkSizes() error {
	if s.FaceDown < 0 || s.InHands() < 0 {
		return i18n.Refuse("{n} cards cannot lie face down: choose 0 to {max}.", s.FaceDown, s.InHands()+s.FaceDown)
	}
	for _, player := range s.Players {
		if player.HandSize < UnknownSize || player.HandSize > MaxCards {
			return i18n.Refuse("{who} cannot hold {n} cards: the players share {shared}.",
				player.Name, player.HandSize, s.InHands())
		}
	}
	if cards, hands := s.unstated(); cards < 0 || cards > 0 && hands == 0 {
		return i18n.Refuse(
			"The hand sizes add up to {sum}, but the players share {shared} cards. Correct them, or leave them out.",
			s.InHands()-cards, s.InHands())
	}
	return nil
}
