package clue_test

import (
	"testing"

	"cluebot/clue"
)

func TestPartsAreFoundInAnyOrder(t *testing.T) {
	deck := must(clue.NewDeck([]clue.Category{
		{Name: "Rooms", Cards: []string{"Attic", "Barn"}},
		{Name: "Things", Cards: []string{"Rope", "Wrench"}},
		{Name: "Guests", Cards: []string{"Miss Scarlet", "Professor Plum"}},
	}))
	if groups := deck.Groups(); deck.Suspects() != groups[2] || deck.Weapons() != groups[1] {
		t.Errorf("the suspects are %q, and the weapons %q", deck.Names(deck.Suspects()), deck.Names(deck.Weapons()))
	}
	pair := must(clue.NewDeck([]clue.Category{
		{Name: "A", Cards: []string{"a1", "a2"}}, {Name: "Room", Cards: []string{"b1", "b2"}},
	}))
	if pair.Suspects() != pair.Groups()[0] || pair.Weapons() != 0 {
		t.Errorf("two categories give the suspects %q and the weapons %q",
			pair.Names(pair.Suspects()), pair.Names(pair.Weapons()))
	}
}

func TestCounterparts(t *testing.T) {
	for edition, names := range map[string][2]string{
		"2016": {"Mrs. White", "Dr. Orchid"}, "uk": {"Mr. Green", "Reverend Green"},
	} {
		deck := must(clue.FindEdition(edition)).Deck
		if card, found := deck.Counterpart(names[0], deck.Suspects()); !found || deck.Name(card) != names[1] {
			t.Errorf("%s: %s is played by %s (%v)", edition, names[0], deck.Name(card), found)
		}
		if _, found := deck.Counterpart(names[0], deck.Rooms()); found {
			t.Errorf("%s: %s is a room", edition, names[0])
		}
	}
}
