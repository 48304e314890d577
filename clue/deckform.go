package clue

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"cluebot/internal/i18n"
)

// A DeckForm is a deck as a person fills it in. Each field is a list of names between commas or line ends,
// which a heading like "Villains:" may lead. Others has any number of lists, each with its heading.
type DeckForm struct{ Suspects, Weapons, Rooms, Others string }

// DeckDoubts are the cards of a form that may not be what its author meant.
type DeckDoubts struct {
	// Odd may each be more than a card, less than one, or none.
	Odd []string
	// Headings stand at the top of a column, where a heading without its colon would.
	Headings []string
}

// usualNames are singular, so that messages can say "No Room is named". The first three are those of the fields.
var (
	usualNames = []string{"Suspect", "Weapon", "Room", "Character", "Location", "Place", "Item", "Motive"}
	fieldKinds = []cardKind{suspectKind, weaponKind, roomKind}
)

// Read makes the deck. It drops and joins nothing on a guess, but lists what should be looked at.
func (f DeckForm) Read() (_ *Deck, doubts DeckDoubts, _ error) {
	lists, err := f.lists()
	if err != nil {
		return nil, doubts, err
	}
	var categories []Category
	for _, l := range lists {
		categories = append(categories, Category{l.name, l.cards()})
		doubts.Odd = append(doubts.Odd, l.oddCards()...)
		if l.mayStartWithHeading() {
			doubts.Headings = append(doubts.Headings, l.cards()[0])
		}
	}
	rooms := slices.IndexFunc(lists, func(l cardList) bool { return l.kind == roomKind })
	if rooms >= 0 && roomCategory(categories) != rooms {
		// Where names do not tell, the last category is taken for the rooms.
		moved := categories[rooms]
		categories = append(slices.Delete(categories, rooms, rooms+1), moved)
		if other := roomCategory(categories); other != len(categories)-1 {
			return nil, doubts, i18n.Refuse("{category} would be taken for the rooms. "+
				"Give it another heading, or take the heading off the rooms.", i18n.Category(categories[other].Name))
		}
	}
	deck, err := NewDeck(categories)
	return deck, doubts, err
}

func (f DeckForm) lists() (lists []cardList, _ error) {
	for i, field := range []string{f.Suspects, f.Weapons, f.Rooms} {
		lines := splitLines(field)
		if len(lines) == 0 {
			continue
		}
		l := newCardList(lines, fieldKinds[i])
		if headed := kindOfHeading(l.name); headed != l.kind && slices.Contains(fieldKinds, headed) {
			return nil, i18n.Refuse("“{typed}” heads the list of another field. Move those cards there.",
				i18n.Typed(l.name))
		}
		l.name = cmp.Or(l.name, usualNames[i])
		lists = append(lists, l)
	}
	if len(lists) < MinCategories {
		return nil, i18n.Refuse("Fill in at least two of suspects, weapons and rooms, each in its own field.")
	}
	for lines := splitLines(f.Others); len(lines) > 0; {
		end := 1
		for end < len(lines) && !heading.MatchString(lines[end]) {
			end++
		}
		l := newCardList(lines[:end], otherKind)
		if l.name == "" {
			return nil, i18n.Refuse("“{typed}” has no category. Start its line with one, like “Motives:”.",
				i18n.Typed(lines[0]))
		}
		lists, lines = append(lists, l), lines[end:]
	}
	return lists, nil
}

// Form writes the deck so that it reads back with the same categories and cards.
func (d *Deck) Form() (f DeckForm) {
	fields := map[CardSet]*string{d.Suspects(): &f.Suspects, d.Weapons(): &f.Weapons, d.Rooms(): &f.Rooms}
	unheaded := map[*string]string{&f.Suspects: usualNames[0], &f.Weapons: usualNames[1], &f.Rooms: usualNames[2]}
	for i, category := range d.categories {
		var names []string
		for _, card := range category.Cards {
			names = append(names, protect(card))
		}
		field, list := cmp.Or(fields[d.groups[i]], &f.Others), strings.Join(names, ", ")
		if category.Name != unheaded[field] {
			list = protect(category.Name) + ": " + list
		}
		*field = strings.TrimSpace(*field + "\n" + list)
	}
	return f
}

// plainName needs no quotes to be read back.
var plainName = regexp.MustCompile(`^\pL[\pL\pM'’]*(\.? [\pL\pM'’]+|-\pL+)*$`)

// protect puts a name in quotes that it does not hold itself, unless it is plain.
func protect(name string) string {
	if plainName.MatchString(name) && bareName(name) == name {
		return name
	}
	for _, pair := range [][2]string{{`"`, `"`}, {"«", "»"}} {
		if !strings.Contains(name, pair[1]) {
			return pair[0] + name + pair[1]
		}
	}
	return "“" + name + "”"
}
