package clue

import (
	_ "embed" // for the editions and the names of their cards
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"cluebot/internal/i18n"
	"cluebot/internal/match"
)

// twoPlayerFaceDown is how many cards the two-player rules set aside.
const twoPlayerFaceDown = 4

// An Edition is a published box: its cards and how it is played.
type Edition struct {
	ID, Name string
	Deck     *Deck
	Rule     Rule
	// Reveals is set where cards are also seen outside a suggestion: by Clue cards, or by snooping.
	Reveals bool

	// evenHands is set where the cards left over from an even deal lie face down.
	evenHands bool
	also      []string
}

// editionData brackets the short form of a card's name, as in "Professor [Plum]".
//
//go:embed data/editions.json
var editionData []byte

// boxes ends with the deck of save strings, which has no id and is not on offer.
var boxes = sync.OnceValue(func() []Edition {
	var listed []struct {
		ID, Name  string
		Also      []string
		Rule      Rule
		Reveals   bool
		EvenHands bool `json:"even_hands"`
		Deck      []Category
	}
	mustLoad(json.Unmarshal(editionData, &listed))
	editions := make([]Edition, len(listed))
	for i, l := range listed {
		editions[i] = Edition{l.ID, l.Name, boxedDeck(l.Deck), l.Rule, l.Reveals, l.EvenHands, l.Also}
	}
	return editions
})

func mustLoad(err error) {
	if err != nil {
		panic("clue: broken embedded data: " + err.Error())
	}
}

// boxedDeck takes names that may bracket their short forms.
func boxedDeck(categories []Category) *Deck {
	var short []string
	for _, category := range categories {
		for i, name := range category.Cards {
			category.Cards[i], name = i18n.SplitShort(name)
			short = append(short, name)
		}
	}
	deck, err := NewDeck(categories)
	mustLoad(err)
	deck.short = short
	return deck
}

func offered() []Edition { return boxes()[:len(boxes())-1] }

func saveStringDeck() *Deck { return boxes()[len(boxes())-1].Deck }

// Editions lists the known boxes, classic first.
func Editions() []Edition { return slices.Clone(offered()) }

// FindEdition finds a box by its id, its name, a common name or the start of its id.
func FindEdition(typed string) (Edition, error) {
	editions := offered()
	if i := slices.IndexFunc(editions, func(e Edition) bool { return e.ID == typed }); i >= 0 {
		return editions[i], nil
	}
	key := editionKey(typed)
	var ids []string
	var begun []Edition
	for _, e := range editions {
		if slices.ContainsFunc(append([]string{e.ID, e.Name}, e.also...),
			func(name string) bool { return editionKey(name) == key }) {
			return e, nil
		}
		if key != "" && strings.HasPrefix(editionKey(e.ID), key) {
			begun = append(begun, e)
		}
		ids = append(ids, e.ID)
	}
	if len(begun) != 1 {
		return Edition{}, i18n.ToDecks.Refuse("The edition “{typed}” is unknown. Choose {choices}, "+
			"or paste your box's cards with /clue deck.", i18n.Typed(TidyName(typed)), i18n.Any(ids))
	}
	return begun[0], nil
}

// editionKey drops the words that any box has in its name, unless nothing else is left.
func editionKey(name string) string {
	telling := slices.DeleteFunc(match.Words(name), func(w string) bool {
		return w == "clue" || w == "cluedo" || w == "edition"
	})
	if len(telling) == 0 {
		return match.Fold(name)
	}
	return strings.Join(telling, "")
}

// Setup seats players at this box, with its rule and the cards that it leaves
// face down. None are face down if the stated hands take up the whole deck.
func (e Edition) Setup(players []Player) Setup {
	s := Setup{Edition: e.ID, Deck: e.Deck, Players: slices.Clone(players), Rule: e.Rule}
	if spare, _ := s.unstated(); spare == 0 || len(players) < MinSeats {
		return s
	}
	if len(players) == 2 {
		s.FaceDown = twoPlayerFaceDown
	}
	if e.evenHands {
		s.FaceDown += s.InHands() % len(players)
	}
	return s
}

// box returns the edition that has exactly this deck, or nil.
func (d *Deck) box() *Edition {
	editions := boxes()
	for i := range editions {
		if d.equal(editions[i].Deck) {
			return &editions[i]
		}
	}
	return nil
}

func (d *Deck) equal(other *Deck) bool {
	return d == other || slices.EqualFunc(d.categories, other.categories, func(a, b Category) bool {
		return a.Name == b.Name && slices.Equal(a.Cards, b.Cards)
	})
}

// Short returns a name for narrow tables that no other card of the deck has.
// In a custom deck it is the full name.
func (d *Deck) Short(c Card) string {
	short := d.shortNames()
	if short != nil {
		return short[c]
	}
	return d.names[c]
}

// shortNames is nil for a custom deck.
func (d *Deck) shortNames() []string {
	if d.short != nil {
		return d.short
	}
	box := d.box()
	if box != nil {
		return box.Deck.short
	}
	return nil
}
