package clue

import (
	"cmp"
	"sync"

	"cluebot/internal/i18n"
	"cluebot/internal/match"
)

// translations has the classic deck for each printer that names cards.
var translations sync.Map

// smallWords are those of every language, since anyone may type in any.
var smallWords = sync.OnceValue(func() *match.Vocabulary {
	var all []match.SmallWords
	for _, tag := range i18n.Languages() {
		all = append(all, match.SmallWords(tag.Printer().SmallWords()))
	}
	return match.NewVocabulary(all...)
})

func classicDeck() *Deck { return boxes()[0].Deck }

// In returns the deck as a reader sees and types it. Only the classic cards change their names, and none its number.
func (d *Deck) In(p *i18n.Printer) *Deck {
	d = d.Original()
	_, namesCards := p.CardName(d.names[0])
	if !namesCards || !d.equal(classicDeck()) {
		return d
	}
	made, found := translations.Load(p)
	if !found {
		made, _ = translations.LoadOrStore(p, translateClassic(p))
	}
	return made.(*Deck)
}

func translateClassic(p *i18n.Printer) *Deck {
	deck := classicDeck().renamed(classicDeck().Cards(), func(c Card) string {
		name, _ := p.CardName(classicDeck().Name(c))
		return name
	})
	deck.original = classicDeck()
	return deck
}

// Only makes a smaller deck of a box's cards, under their short names.
func (d *Deck) Only(cards CardSet) *Deck { return d.renamed(cards, d.Short) }

func (d *Deck) renamed(cards CardSet, name func(Card) string) *Deck {
	categories := make([]Category, len(d.groups))
	for card := range cards.All() {
		i := d.CategoryOf(card)
		categories[i] = Category{d.categories[i].Name, append(categories[i].Cards, name(card))}
	}
	return boxedDeck(categories)
}

// Original returns the deck under the names that are stored and exported.
func (d *Deck) Original() *Deck { return cmp.Or(d.original, d) }

// Nouns names some cards for a sentence, which may give them articles.
func (d *Deck) Nouns(cards CardSet) i18n.Nouns { return d.nouns(cards, (*Deck).Name) }

// ShortNouns is the same with their short names.
func (d *Deck) ShortNouns(cards CardSet) i18n.Nouns { return d.nouns(cards, (*Deck).Short) }

func (d *Deck) nouns(cards CardSet, name func(*Deck, Card) string) (nouns i18n.Nouns) {
	isBoxed := d.shortNames() != nil
	for c := range cards.All() {
		nouns.List = append(nouns.List, i18n.Noun{Name: name(d, c), English: name(d.Original(), c), Boxed: isBoxed})
	}
	return nouns
}

// Label names a card on a control.
func (d *Deck) Label(c Card) i18n.Label {
	return i18n.Label{Text: d.Name(c), English: d.Original().Name(c)}
}

// foreignNames are what a classic card is called in each language.
func (d *Deck) foreignNames(c Card) (names []string) {
	for _, tag := range i18n.Languages() {
		translation := d.In(tag.Printer())
		if translation.original != nil {
			names = append(names, translation.Name(c))
		}
	}
	return names
}
