package clue

import (
	_ "embed" // for the other names of cards
	"encoding/json"
	"slices"
	"sync"

	"cluebot/internal/match"
)

// A family is one card under all the names that boxes and players give it.
type family struct {
	Kind cardKind
	// Spellings are forms of one name. The first identifies the family.
	Spellings []string
	// Printed are its names in other boxes.
	Printed []string
	// Nicknames are understood, but a custom card of that name is not taken for this one.
	Nicknames []string
	// Near lists the families to offer when a deck lacks this one.
	Near []string
}

//go:embed data/cards.json
var familyData []byte

// A familyIndex finds a family by a folded spelling or printed name.
type familyIndex struct {
	all    []family
	byName map[string]int
	// kinds has the nicknames too.
	kinds map[string]cardKind
}

var families = sync.OnceValue(func() familyIndex {
	index := familyIndex{byName: map[string]int{}, kinds: map[string]cardKind{}}
	mustLoad(json.Unmarshal(familyData, &index.all))
	for i, f := range index.all {
		for _, name := range slices.Concat(f.Spellings, f.Printed) {
			index.byName[match.Fold(name)] = i
		}
		for _, name := range slices.Concat(f.Spellings, f.Printed, f.Nicknames) {
			index.kinds[match.Fold(name)] = f.Kind
		}
	}
	return index
})

type lazyMatcher struct {
	once sync.Once
	*match.Matcher
}

// reader returns the deck's matcher. Every copy of a known box shares one.
func (d *Deck) reader() *match.Matcher {
	d.matcher.once.Do(func() {
		box := d.box()
		if box != nil && d.short == nil {
			d.matcher.Matcher = box.Deck.reader()
		} else {
			d.matcher.Matcher = match.New(d.allNames(), smallWords())
		}
	})
	return d.matcher.Matcher
}

// allNames lists what the deck's cards are called, and the known cards that it lacks.
func (d *Deck) allNames() []match.Name {
	var names []match.Name
	add := func(rank match.Rank, cards CardSet, texts ...string) {
		for _, text := range texts {
			names = append(names, match.Name{Text: text, Rank: rank, Things: uint64(cards)})
		}
	}
	index := families()
	members := make([]CardSet, len(index.all))
	for c := range d.Cards().All() {
		add(match.Full, c.Set(), d.Name(c))
		if d.Short(c) != d.Name(c) {
			add(match.Spelling, c.Set(), d.Short(c))
		}
		if d.original != nil {
			// People cut the English names short too, so "ro" is Rope as much as Rohrzange.
			add(match.Spelling, c.Set(), d.original.Name(c))
		}
		add(match.Alias, c.Set(), d.foreignNames(c)...)
		key := match.Fold(d.Name(c))
		i, known := index.byName[match.Fold(d.Original().Name(c))]
		if !known {
			continue
		}
		members[i] |= c.Set()
		f, rank := index.all[i], match.Alias
		if slices.ContainsFunc(f.Spellings, func(s string) bool { return match.Fold(s) == key }) {
			rank = match.Spelling
		}
		add(rank, c.Set(), f.Spellings...)
		add(match.Alias, c.Set(), slices.Concat(f.Printed, f.Nicknames)...)
	}
	for i, f := range index.all {
		if members[i] != 0 {
			continue
		}
		var near CardSet
		for _, name := range f.Near {
			near |= members[index.byName[match.Fold(name)]]
		}
		add(match.Absent, near, slices.Concat(f.Spellings, f.Printed, f.Nicknames)...)
	}
	return names
}
