package advisor

import (
	"math"

	"cluebot/clue"
	"cluebot/internal/seeded"
)

// A claim orders the cards of a suggestion in one deal, so that the least is
// the one shown. From the top it holds the holder's place in the order of
// answering, how reluctant the holder is to show the card, and its category.
type claim uint16

const (
	placeShift   = 12
	categoryBits = 3
	// unclaimed is a card that none of the other players holds.
	unclaimed claim = math.MaxUint16
)

func (c claim) place() int    { return int(c >> placeShift) }
func (c claim) category() int { return int(c & (1<<categoryBits - 1)) }

// A sample is the deals on which every candidate is scored, laid out by card.
type sample struct {
	rule          clue.Rule
	seats, groups int
	claims        [clue.MaxCards][]claim
	envelopes     []clue.CardSet
	// class numbers each deal's envelope, and classes counts the different ones.
	class   []uint16
	classes int
	// doubt is the entropy of the envelope, in bits.
	doubt float64
	// nLogN holds n·log₂n for every count of deals.
	nLogN []float64
}

func newSample(v clue.View, deals []clue.Deal, seed seeded.Seed) *sample {
	s := &sample{
		rule: v.Rule, seats: len(v.Players), groups: len(v.Deck.Groups()), nLogN: make([]float64, len(deals)+1),
	}
	for n := 1; n <= len(deals); n++ {
		s.nLogN[n] = float64(n) * math.Log2(float64(n))
	}
	s.classify(deals)
	var category [clue.MaxCards]claim
	for card := range v.Deck.Cards().All() {
		category[card] = claim(v.Deck.CategoryOf(card))
		s.claims[card] = make([]claim, len(deals))
		for i := range deals {
			s.claims[card][i] = unclaimed
		}
	}
	rng, seen, place := seed.Split(choiceStream).Fast(), shownTo(v), claim(0)
	for seat := range v.After(v.Viewer) {
		for i := range deals {
			for card := range deals[i][seat].All() {
				reluctance := claim(rng.Uint64() >> 55)
				// In half of the deals the players are careful, and show a card again if they can.
				if i%2 == 0 && seen.Has(card) {
					reluctance = 0
				}
				s.claims[card][i] = place<<placeShift | reluctance<<categoryBits | category[card]
			}
		}
		place++
	}
	return s
}

func (s *sample) classify(deals []clue.Deal) {
	numbers := map[clue.CardSet]uint16{}
	var counts []int
	for i := range deals {
		envelope := deals[i][clue.Envelope]
		number, known := numbers[envelope]
		if !known {
			number, counts = uint16(len(counts)), append(counts, 0)
			numbers[envelope] = number
		}
		counts[number]++
		s.envelopes, s.class = append(s.envelopes, envelope), append(s.class, number)
	}
	s.classes, s.doubt = len(counts), s.nLogN[len(deals)]
	for _, n := range counts {
		s.doubt -= s.nLogN[n]
	}
	s.doubt /= float64(len(deals))
}

// crowded reports whether there are too few deals for each envelope to tell the envelopes apart.
func (s *sample) crowded() bool { return s.classes*dealsPerEnvelope > len(s.class) }

// shownTo returns the cards that others have shown to the viewer.
func shownTo(v clue.View) (seen clue.CardSet) {
	for _, e := range v.Entries {
		if e.Kind == clue.Shown && e.Holder != v.Viewer {
			seen |= e.Cards
		}
	}
	return seen
}
