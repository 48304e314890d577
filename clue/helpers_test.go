package clue_test

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/internal/i18n/i18ntest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func errOf[T any](_ T, err error) error { return err }

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// refused wants a refusal that says all of the parts, and can be translated.
func refused(t *testing.T, err error, parts ...string) {
	t.Helper()
	refusedTyping(t, "", err, parts...)
}

// untranslatable matches what was typed, and the JSON library's own words.
var untranslatable = regexp.MustCompile(`(?s)“.*?”|jsontext: .*|invalid (character|UTF-8|escape|surrogate).*`)

// namesInTests are the cards, categories, editions and players that refusals may name.
var namesInTests = sync.OnceValue(func() []string {
	names := append(deckIDs(), "Ann", "Anna", "Bo", "Cy", "Di",
		"ANN", "Zoë", "Lee", "Eve", "René", "Rene", "Green", "Player")
	for _, id := range deckIDs() {
		for _, category := range deckOf(id).Categories() {
			names = append(append(names, category.Name), category.Cards...)
		}
	}
	return names
})

// refusedTyping also lets the translation repeat names from what was typed.
func refusedTyping(t *testing.T, typed string, err error, parts ...string) {
	t.Helper()
	if !i18n.IsRefusal(err) {
		t.Errorf("got %v, want a refusal saying %q", err, parts)
		return
	}
	translated, _ := i18ntest.Printer(t).Refusal(err)
	leaks := i18ntest.Leaks(untranslatable.ReplaceAllString(translated, ""), namesInTests()...)
	leaks = slices.DeleteFunc(leaks, func(word string) bool { return strings.Contains(typed, word) })
	if len(leaks) > 0 || translated == err.Error() {
		t.Errorf("%q is translated as %q, which leaves %q", err, translated, leaks)
	}
	for _, part := range parts {
		if !strings.Contains(err.Error(), part) {
			t.Errorf("%q does not say %q", err, part)
		}
	}
}

// deckOf gives an edition's deck, or one of the custom decks wizards and awkward.
func deckOf(id string) *clue.Deck {
	switch id {
	case "wizards":
		return filledIn(clue.DeckForm{
			Suspects: "Draco Malfoy, Lucius Malfoy, Crabbe & Goyle, Umbridge",
			Weapons:  "Items: Sleeping Draught, Vanishing Cabinet, Portkey, Dagger",
			Rooms: "Locations: Great Hall, Room of Requirement, Malfoy Manor, Hog's Head, Library, " +
				"12 Grimmauld Place",
		})
	case "awkward":
		return must(clue.NewDeck([]clue.Category{
			{
				Name: "Who", Cards: []string{
					"The", "A", "Al", "Alan", "Al Pine", "Rosé", "Rose", "张三", "张三丰", "ハハ", "パパ", "İz", "Smith, Jr.",
				},
			},
			{
				Name: "What", Cards: []string{
					"C", "C++", "C#", "🔪", "🔪🔪", "👨‍🍳", "❤️", "?", "???", ",", "w/", "With", "'", "-1", "1", "10",
				},
			},
			{
				Name: "Where", Cards: []string{
					"Room", "Ball", "Ballroom", "In the", "Green", "House", "Conservatory", "A/B", "(Attic)", "रसोई",
				},
			},
		}))
	}
	return must(clue.FindEdition(id)).Deck
}

// cardsOf looks up full names without the matcher.
func cardsOf(deck *clue.Deck, names ...string) clue.CardSet {
	var cards clue.CardSet
	for _, name := range names {
		i := slices.Index(deck.Names(deck.Cards()), name)
		if i < 0 {
			panic("no card " + name)
		}
		cards |= clue.Card(i).Set()
	}
	return cards
}

func listed(deck *clue.Deck, cards clue.CardSet) string { return strings.Join(deck.Names(cards), ", ") }

func deckIDs() []string {
	ids := []string{"wizards", "awkward"}
	for _, e := range clue.Editions() {
		ids = append(ids, e.ID)
	}
	return ids
}

func filledIn(form clue.DeckForm) *clue.Deck {
	deck, _, err := form.Read()
	return must(deck, err)
}
