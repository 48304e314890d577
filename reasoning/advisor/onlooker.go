package advisor

import (
	"context"
	"math"

	"cluebot/clue"
	"cluebot/internal/seeded"
	"cluebot/reasoning/odds"
)

const onlookerDeals = 300

// A spread is where one card may be, in the terms that decide who answers.
type spread struct {
	envelope float64
	// missed is the chance that the first so many players to answer all lack the card.
	missed [clue.MaxSeats + 1]float64
}

// An onlooker hears every turn and sees no card. It stands in for the opponents.
type onlooker struct {
	seats int
	// public is the onlooker's odds, and private the viewer's.
	public, private [clue.MaxCards]spread
}

func newOnlooker(
	ctx context.Context, odds *odds.Service, v clue.View, deals []clue.Deal, seed seeded.Seed,
) (*onlooker, error) {
	public, err := odds.Deals(ctx, v.With(turns(v)), seed.Split(onlookerStream), onlookerDeals)
	if err != nil {
		return nil, err
	}
	// A few of the viewer's deals keep the onlooker from ruling out what is merely rare.
	public = append(public, deals[:len(public)/30]...)
	return &onlooker{seats: len(v.Players), public: spreads(v, public), private: spreads(v, deals)}, nil
}

func spreads(v clue.View, deals []clue.Deal) (all [clue.MaxCards]spread) {
	var counts [clue.MaxHolders][clue.MaxCards]int
	for holder := range v.Holders().All() {
		for i := range deals {
			for card := range deals[i][holder].All() {
				counts[holder][card]++
			}
		}
	}
	n := float64(len(deals))
	for card := range v.Deck.Cards().All() {
		s, left, place := &all[card], len(deals), 0
		s.envelope, s.missed[0] = float64(counts[clue.Envelope][card])/n, 1
		for seat := range v.After(v.Viewer) {
			left, place = left-counts[seat][card], place+1
			s.missed[place] = float64(left) / n
		}
	}
	return all
}

// learns estimates the bits by which hearing who answers first brings the
// onlooker nearer the true envelope. It takes the cards to lie independently.
func (o *onlooker) learns(cards clue.CardSet) (bits float64) {
	for place := range o.seats {
		heard, expected := o.chance(&o.public, cards, place), o.chance(&o.private, cards, place)
		if heard <= 0 || expected <= 0 {
			continue
		}
		for card := range cards.All() {
			rest, prior := cards&^card.Set(), o.public[card].envelope
			heardIfIn := o.chance(&o.public, rest, place)
			expectedIn := o.private[card].envelope * o.chance(&o.private, rest, place)
			bits += gain(expectedIn, heardIfIn, heard)
			bits += gain(expected-expectedIn, heard-prior*heardIfIn, heard*(1-prior))
		}
	}
	return max(0, bits)
}

// chance says how likely the player in a place is to answer first. The last place is nobody.
func (o *onlooker) chance(odds *[clue.MaxCards]spread, cards clue.CardSet, place int) float64 {
	reaches, passes := 1.0, 1.0
	for card := range cards.All() {
		reaches *= odds[card].missed[place]
		passes *= odds[card].missed[place+1]
	}
	if place == o.seats-1 {
		return reaches
	}
	return reaches - passes
}

// gain is the bits won when the odds of the truth grow by after/before, times the chance of that.
func gain(chance, after, before float64) float64 {
	const negligible = 1e-9
	if min(chance, after, before) < negligible {
		return 0
	}
	return chance * math.Log2(after/before)
}
