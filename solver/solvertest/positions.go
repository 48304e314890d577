// Package solvertest makes seeded games with a known deal, for tests and benchmarks.
package solvertest

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"cluebot/clue"
	"cluebot/internal/ident"
)

var names = []string{"Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo"}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Deck makes a deck with categories of these sizes.
func Deck(sizes ...int) *clue.Deck {
	categories := make([]clue.Category, len(sizes))
	for i, size := range sizes {
		categories[i].Name = []string{"Suspect", "Weapon", "Room", "Motive", "Hour"}[i]
		for j := range size {
			categories[i].Cards = append(categories[i].Cards, fmt.Sprintf("%s %c", categories[i].Name, 'A'+j))
		}
	}
	return must(clue.NewDeck(categories))
}

// Setup seats players with hands of unknown size. Each one's user id is their name.
func Setup(deck *clue.Deck, players int, rule clue.Rule) clue.Setup {
	setup := clue.Setup{Deck: deck, Rule: rule}
	for _, name := range names[:players] {
		setup.Players = append(setup.Players,
			clue.Player{Name: name, User: ident.User(name), HandSize: clue.UnknownSize})
	}
	return setup
}

// Counted states every hand size, with the extra cards in the first seats.
func Counted(setup clue.Setup) clue.Setup {
	setup.Players = slices.Clone(setup.Players)
	n := len(setup.Players)
	for seat := range n {
		setup.Players[seat].HandSize = (setup.InHands() + n - 1 - seat) / n
	}
	return setup
}

// Pick returns one of the cards at random.
func Pick(rng *rand.Rand, cards clue.CardSet) clue.Card {
	return slices.Collect(cards.All())[rng.IntN(cards.Len())]
}

// Shuffle deals the cards. Every deal that fits the setup is as likely as any other.
func Shuffle(rng *rand.Rand, setup clue.Setup) clue.Deal {
	deal := clue.Deal{clue.FaceUp: setup.FaceUp}
	for _, group := range setup.Deck.Groups() {
		deal[clue.Envelope] |= Pick(rng, group&^setup.FaceUp).Set()
	}
	var places, roomy []clue.Holder
	for h := range (setup.Seats() | clue.FaceDown.Set()).All() {
		least, most := setup.Size(h)
		places = append(places, slices.Repeat([]clue.Holder{h}, least)...)
		if most > least {
			roomy = append(roomy, h)
		}
	}
	for _, i := range rng.Perm(len(roomy)) {
		places = append(places, roomy[i])
	}
	rest := slices.Collect((setup.Deck.Cards() &^ deal[clue.Envelope] &^ setup.FaceUp).All())
	for place, i := range rng.Perm(len(rest)) {
		deal[places[place]] |= rest[i].Set()
	}
	return deal
}

// A Position is a game and the truth behind it.
type Position struct {
	Game *clue.Game
	Deal clue.Deal
}

// Play deals, notes every hand in its owner's log, and plays some turns.
func Play(rng *rand.Rand, setup clue.Setup, turns int) Position {
	p := Position{Game: must(clue.NewGame(setup)), Deal: Shuffle(rng, setup)}
	for seat := range setup.Seats().All() {
		p.note(seat, clue.Event{Kind: clue.Hand, Holder: seat, Cards: p.Deal[seat]}, 0)
	}
	for turn := range turns {
		p.Suggest(rng, clue.Holder(turn%len(setup.Players)))
	}
	return p
}

// View returns what the player in a seat knows, or a spectator for [clue.Nobody].
func (p Position) View(seat clue.Holder) clue.View {
	if seat == clue.Nobody {
		return p.Game.PublicView()
	}
	return p.Game.View(p.Game.Players[seat].User)
}

// Guess returns one card of each category at random.
func (p Position) Guess(rng *rand.Rand) clue.CardSet {
	var cards clue.CardSet
	for _, group := range p.Game.Deck.Groups() {
		cards |= Pick(rng, group).Set()
	}
	return cards
}

// Suggest plays a random suggestion. Both players who see a shown card note it.
func (p Position) Suggest(rng *rand.Rand, by clue.Holder) {
	turn := clue.Event{Kind: clue.Suggestion, Holder: by, Cards: p.Guess(rng)}
	for seat := range p.Game.After(by) {
		if p.Deal[seat]&turn.Cards != 0 && (turn.Shows == 0 || p.Game.Rule == clue.AllAnswer) {
			turn.Shows |= seat.Set()
		}
	}
	turn.Passes = p.Game.Passes(by, turn.Shows)
	id := must(p.Game.Record(turn))
	for seat := range turn.Shows.All() {
		shown := clue.Event{Kind: clue.Shown, Holder: seat, Cards: Pick(rng, p.Deal[seat]&turn.Cards).Set()}
		p.note(by, shown, id)
		p.note(seat, shown, id)
	}
}

// Accuse plays a random accusation, unless it would be right.
func (p Position) Accuse(rng *rand.Rand, by clue.Holder) {
	if cards := p.Guess(rng); cards != p.Deal[clue.Envelope] {
		must(p.Game.Record(clue.Event{Kind: clue.Accusation, Holder: by, Cards: cards}))
	}
}

// note stops at a full private log, which long games of the all rule reach.
func (p Position) note(seat clue.Holder, e clue.Event, turn clue.EntryID) {
	_, _ = p.Game.Note(p.Game.Players[seat].User, e, turn)
}
