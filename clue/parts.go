package clue

import (
	"slices"
	"sync"

	"cluebot/internal/match"
)

// Suspects returns the category whose cards are characters: the one headed or
// filled as such, or else the first that is not the rooms.
func (d *Deck) Suspects() CardSet { return d.findParts().suspects }

// Weapons is like [Deck.Suspects] for the weapons. A deck of two categories has none.
func (d *Deck) Weapons() CardSet { return d.findParts().weapons }

type lazyParts struct {
	once              sync.Once
	suspects, weapons CardSet
}

func (d *Deck) findParts() *lazyParts {
	d.parts.once.Do(func() {
		d.parts.suspects = d.part(suspectKind, d.rooms)
		d.parts.weapons = d.part(weaponKind, d.rooms|d.parts.suspects)
	})
	return d.parts
}

func (d *Deck) part(kind cardKind, taken CardSet) CardSet {
	for _, fits := range []func(Category) bool{
		func(c Category) bool { return kindOfHeading(c.Name) == kind },
		func(c Category) bool { return kindOfCards(c.Cards) == kind },
		func(c Category) bool { return kindOfHeading(c.Name) == "" && kindOfCards(c.Cards) == "" },
		func(Category) bool { return kind == suspectKind },
	} {
		for i, category := range d.categories {
			if d.groups[i]&taken == 0 && fits(category) {
				return d.groups[i]
			}
		}
	}
	return 0
}

// Counterpart finds the card, among some, that takes the place of one from another
// box: Gloria for Miss Scarlet, or Dr. Orchid for Mrs. White.
func (d *Deck) Counterpart(name string, among CardSet) (_ Card, found bool) {
	index := families()
	wanted, known := index.byName[match.Fold(name)]
	if !known {
		return 0, false
	}
	for _, name := range slices.Concat([]string{name}, index.all[wanted].Near) {
		for c := range among.All() {
			i, known := index.byName[match.Fold(d.Original().Name(c))]
			if known && i == index.byName[match.Fold(name)] {
				return c, true
			}
		}
	}
	return 0, false
}
