package clue

import (
	"encoding/json"
	"strings"

	"cluebot/internal/i18n"
)

// A Category is one kind of card. The envelope holds one card of each.
type Category struct {
	Name  string   `json:"name"`
	Cards []string `json:"cards"`
}

// A Deck is an immutable list of categories. Cards are numbered through them in order.
type Deck struct {
	categories []Category
	groups     []CardSet
	names      []string
	rooms      CardSet
	// short is set in the deck of a box, and in a translation of it.
	short []string
	// original is set in a translation, and is what is stored and exported.
	original *Deck
	// These are worked out when they are first needed, which for most requests is never.
	matcher *lazyMatcher
	parts   *lazyParts
}

// NewDeck tidies the names and checks them against the limits.
func NewDeck(categories []Category) (*Deck, error) {
	if n := len(categories); n < MinCategories || n > MaxCategories {
		return nil, i18n.Refuse("A deck needs {min} to {max} categories, and this one has {n}.",
			MinCategories, MaxCategories, n)
	}
	d := &Deck{matcher: &lazyMatcher{}, parts: &lazyParts{}}
	for _, category := range categories {
		if err := d.add(category); err != nil {
			return nil, err
		}
	}
	d.rooms = d.groups[roomCategory(d.categories)]
	return d, nil
}

func (d *Deck) add(category Category) error {
	title := TidyName(category.Name)
	if err := categoryNames.check(title); err != nil {
		return err
	}
	if n := len(category.Cards); n < 1 || n > MaxCategoryCards {
		return i18n.Refuse("A category needs 1 to {max} cards, and {category} has {n}.",
			MaxCategoryCards, i18n.Category(title), n)
	}
	first := len(d.names)
	if first+len(category.Cards) > MaxCards {
		return i18n.Refuse("A deck holds at most {max} cards. Leave some out.", MaxCards)
	}
	var group CardSet
	for _, name := range category.Cards {
		name = TidyName(name)
		if err := cardNames.check(name); err != nil {
			return err
		}
		for _, earlier := range d.names {
			if strings.EqualFold(earlier, name) {
				return i18n.Refuse("The deck lists {card} twice. Give each card its own name.", name)
			}
		}
		group |= Card(len(d.names)).Set()
		d.names = append(d.names, name)
	}
	d.groups = append(d.groups, group)
	d.categories = append(d.categories, Category{title, d.names[first:len(d.names):len(d.names)]})
	return nil
}

// Len counts the cards.
func (d *Deck) Len() int { return len(d.names) }

// Cards returns every card of the deck.
func (d *Deck) Cards() CardSet { return 1<<len(d.names) - 1 }

// Categories returns the names in the deck. The caller must not change them.
func (d *Deck) Categories() []Category { return d.categories }

// Groups returns the cards of each category. The caller must not change them.
func (d *Deck) Groups() []CardSet { return d.groups }

// Rooms returns the category that a player at a board cannot choose freely: the one
// headed as rooms or places, or else the one with known rooms in it, or else the last.
func (d *Deck) Rooms() CardSet { return d.rooms }

// CategoryOf returns the position of a card's category.
func (d *Deck) CategoryOf(c Card) int {
	i := 0
	for !d.groups[i].Has(c) {
		i++
	}
	return i
}

// Name returns a card's full name.
func (d *Deck) Name(c Card) string { return d.names[c] }

// Names returns the full names of some cards, in deck order.
func (d *Deck) Names(cards CardSet) []string {
	names := make([]string, 0, cards.Len())
	for c := range cards.All() {
		names = append(names, d.names[c])
	}
	return names
}

// checkOneOfEach accepts the cards of a suggestion or an accusation.
func (d *Deck) checkOneOfEach(cards CardSet) error {
	for i, group := range d.groups {
		if named := cards & group; named.Len() > 1 {
			return i18n.Refuse("{chain} are in the same category, {category}. Name one card of each category.",
				i18n.Chain(d.Names(named)), i18n.Category(d.categories[i].Name))
		}
	}
	for i, group := range d.groups {
		if cards&group == 0 {
			return i18n.Refuse("No {category} is named. Name one card of each category.",
				i18n.Category(d.categories[i].Name))
		}
	}
	return nil
}

// MarshalJSON writes the list of categories.
func (d *Deck) MarshalJSON() ([]byte, error) { return json.Marshal(d.Original().categories) }

// UnmarshalJSON reads and checks a list of categories.
func (d *Deck) UnmarshalJSON(data []byte) error {
	var categories []Category
	if err := json.Unmarshal(data, &categories); err != nil {
		return err
	}
	read, err := NewDeck(categories)
	if err != nil {
		return err
	}
	*d = *read
	return nil
}
