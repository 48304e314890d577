// Package rivals is the one model of how other people play. It weighs each deal
// that fits a view by the chance of what the rivals asked and showed in it, and
// so learns each one's style as the game goes on. It reads the view alone, and
// keeps nothing.
package rivals

import (
	"cmp"

	"cluebot/clue"
	"cluebot/internal/seeded"
	"cluebot/solver"
)

// A Habit is the gist of a style, fit to tell a player.
type Habit uint8

// The habits.
const (
	// Unread is a rival of whom too little has been seen.
	Unread Habit = iota
	// Straight asks only about cards that are still in doubt.
	Straight
	// CoversSolved names an own card only in a category that is solved.
	CoversSolved
	// NamesOwn often names own cards.
	NamesOwn
	// FillsTwo names own cards in all categories but the one under test.
	FillsTwo
	// Misleads names own and random cards.
	Misleads
	// Overlooks asks about cards that could have been ruled out.
	Overlooks
	// ClosesIn asks about the cards in doubt that have the fewest possible holders.
	ClosesIn

	habits
)

// A manner is how a player picks the cards of a suggestion, where they are free to. Its numbers are chances.
type manner struct {
	habit Habit
	// prior is relative to the others'.
	prior float64
	// fill is of testing one category with own cards in the others.
	fill float64
	// Otherwise own is of an own card in a category that is open, and ownSolved in one that is not.
	own, ownSolved float64
	// stray is of any card at all. It is never 0, so that no turn rules a deal out.
	stray float64
}

var manners = [...]manner{
	{Straight, 0.10, 0, 0, 0.02, 0.01},
	{CoversSolved, 0.15, 0, 0, 0.97, 0.01},
	{CoversSolved, 0.06, 0, 0.08, 0.6, 0.05},
	{NamesOwn, 0.14, 0, 0.3, 0.95, 0.01},
	{NamesOwn, 0.07, 0, 0.3, 0.4, 0.15},
	{NamesOwn, 0.06, 0, 0.65, 0.9, 0.04},
	{FillsTwo, 0.13, 0.97, 0.2, 0.9, 0.01},
	{FillsTwo, 0.05, 0.45, 0.1, 0.9, 0.04},
	{Misleads, 0.10, 0, 0.5, 0.6, 0.4},
	{Misleads, 0.05, 0, 0.4, 0.4, 0.85},
	{Overlooks, 0.05, 0, 0, 0.1, 0.02},
	{Overlooks, 0.04, 0, 0.3, 0.6, 0.15},
	{ClosesIn, 0.12, 0, 0, 0.02, 0.02},
}

// dice are the chances that a room was the one within reach, with their priors.
var dice = [...]struct{ chance, prior float64 }{{0.01, 0.28}, {0.4, 0.52}, {0.9, 0.2}}

// walkedDice replaces those chances in a mansion, where nobody names just the room that they like.
var walkedDice = [len(dice)]float64{0.3, 0.5, 0.9}

// alike is the prior that a whole group plays in one style, as families do.
const alike = 0.4

// A Style is a manner, and a share of rooms that the dice choose. The zero Style is a logician's.
type Style uint8

const styles = len(manners) * len(dice)

func (s Style) manner() *manner   { return &manners[int(s)/len(dice)] }
func (s Style) roomDice() float64 { return dice[int(s)%len(dice)].chance }

var priors = func() (p [styles]float64) {
	total := 0.0
	for _, m := range &manners {
		total += m.prior
	}
	for s := range Style(styles) {
		p[s] = s.manner().prior / total * dice[int(s)%len(dice)].prior
	}
	return p
}()

// Deduces is false for a player who only ticks off the cards that they see.
func (s Style) Deduces() bool { return s.manner().habit != Overlooks }

// Favours returns the cards that a player who deduces asks about, of those that may be in the envelope.
func (s Style) Favours(deck *clue.Deck, may *solver.Grid) clue.CardSet {
	if s.manner().habit == ClosesIn {
		return fewestHolders(deck, may)
	}
	return may[clue.Envelope]
}

// fewestHolders returns, of each category's suspects, those that can be in the fewest other places.
func fewestHolders(deck *clue.Deck, may *solver.Grid) (cards clue.CardSet) {
	// atLeast[n] is the suspects that have n possible holders or more.
	atLeast := [clue.MaxHolders + 2]clue.CardSet{may[clue.Envelope]}
	most := 0
	for _, possible := range may {
		if possible != 0 {
			most++
			for n := most; n > 0; n-- {
				atLeast[n] |= atLeast[n-1] & possible
			}
		}
	}
	for _, group := range deck.Groups() {
		n := 1
		for n < most && group&atLeast[n]&^atLeast[n+1] == 0 {
			n++
		}
		cards |= group & atLeast[n] &^ atLeast[n+1]
	}
	return cards
}

// Ask draws a suggestion, given the cards that the player thinks may be in the envelope.
// It also returns those of its cards that were named for that reason.
func (s Style) Ask(rng *seeded.Fast, deck *clue.Deck, hand, suspects clue.CardSet) (cards, probes clue.CardSet) {
	m, tested := s.manner(), clue.CardSet(0)
	if rng.Unit() < m.fill {
		tested = deck.Groups()[seeded.Bit(rng, openGroups(deck, suspects)).First()]
	}
	for _, group := range deck.Groups() {
		switch own := m.ownChance(group, suspects, tested); {
		case rng.Unit() < m.stray, group == deck.Rooms() && rng.Unit() < s.roomDice():
			cards |= seeded.Bit(rng, group)
		case hand&group != 0 && rng.Unit() < own:
			cards |= seeded.Bit(rng, hand&group)
		default:
			probes |= seeded.Bit(rng, suspects&group)
		}
	}
	return cards | probes, probes
}

// openGroups has a bit for each category that is not solved, or for all if none is left.
func openGroups(deck *clue.Deck, suspects clue.CardSet) (open clue.CardSet) {
	for i, group := range deck.Groups() {
		if (suspects & group).Len() > 1 {
			open |= 1 << i
		}
	}
	return cmp.Or(open, 1<<len(deck.Groups())-1)
}

// ownChance is of naming an own card in a category, while testing one or, if that is 0, none.
func (m *manner) ownChance(group, suspects, tested clue.CardSet) float64 {
	switch {
	case tested == group:
		return 0
	case tested != 0:
		return 1
	case (suspects & group).Len() > 1:
		return m.own
	}
	return m.ownSolved
}

// An ask is one suggestion as its maker saw it: for each category, the chance of
// the card named if it was drawn from all, from the suspects, or from the hand.
type ask struct {
	deck                *clue.Deck
	suspects, open      clue.CardSet
	any, suspected, own [clue.MaxCategories]float64
}

func newAsk(deck *clue.Deck, cards, hand, suspects clue.CardSet) ask {
	a := ask{deck: deck, suspects: suspects, open: openGroups(deck, suspects)}
	share := func(among clue.CardSet) float64 { return float64((cards & among).Len()) / float64(max(1, among.Len())) }
	for i, group := range deck.Groups() {
		a.any[i], a.suspected[i] = share(group), share(group&suspects)
		a.own[i] = share(cmp.Or(group&hand, group&suspects))
	}
	return a
}

// chance is that of [Style.Ask] giving the suggestion, if the room was chosen and if the dice chose it.
func (a *ask) chance(m *manner) (chosen, rolled float64) {
	add := func(weight float64, tested clue.CardSet) {
		var room, anyRoom float64
		for i, group := range a.deck.Groups() {
			own := m.ownChance(group, a.suspects, tested)
			if p := m.stray*a.any[i] + (1-m.stray)*(own*a.own[i]+(1-own)*a.suspected[i]); group == a.deck.Rooms() {
				room, anyRoom = p, a.any[i]
			} else {
				weight *= p
			}
		}
		chosen, rolled = chosen+weight*room, rolled+weight*anyRoom
	}
	add(1-m.fill, 0)
	if m.fill > 0 {
		for i := range a.open.All() {
			add(m.fill/float64(a.open.Len()), a.deck.Groups()[i])
		}
	}
	return chosen, rolled
}
