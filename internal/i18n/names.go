package i18n

import (
	"slices"
	"strings"
)

// Known translates what was printed in English from a sentence without placeholders, like a command's description.
func (p *Printer) Known(english string) string { return p.Say(Sentence(english)) }

// categories are the names that boxes have, and that custom decks are given, at the start of a sentence and inside one.
var categories = [][2]Sentence{
	{"Suspect", "suspect"}, {"Weapon", "weapon"}, {"Room", "room"}, {"Motive", "motive"},
	{"Character", "character"}, {"Item", "item"}, {"Location", "location"}, {"Place", "place"},
}

func (p *Printer) category(name string, form int) (translated string, usual bool) {
	i := slices.IndexFunc(categories, func(c [2]Sentence) bool { return string(c[0]) == name })
	if i < 0 {
		return name, false
	}
	return p.Say(categories[i][form]), true
}

// Category translates a usual name of a category. Any other is its deck's own.
func (p *Printer) Category(name string) string {
	name, _ = p.category(name, 0)
	return name
}

// CategoryWithin is [Printer.Category] for the middle of a sentence.
// A deck's own name loses its capitals only where the usual ones do.
func (p *Printer) CategoryWithin(name string) string {
	name, usual := p.category(name, 1)
	if sample := p.Say(categories[0][1]); !usual && sample == strings.ToLower(sample) {
		return strings.ToLower(name)
	}
	return name
}
