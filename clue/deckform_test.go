package clue_test

import (
	"encoding/json"
	"strings"
	"testing"

	"cluebot/clue"
)

// outline writes a deck on one line, with a star before its rooms.
func outline(deck *clue.Deck) string {
	var parts []string
	for i, category := range deck.Categories() {
		part := category.Name + "=" + strings.Join(category.Cards, "|")
		if deck.Groups()[i] == deck.Rooms() {
			part = "*" + part
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, " ")
}

func TestRoomsAreTheSameHoweverADeckIsKept(t *testing.T) {
	for _, e := range clue.Editions() {
		c := e.Deck.Categories()
		for _, names := range [][3]string{{c[2].Name, c[0].Name, c[1].Name}, {"A", "B", "C"}} {
			turned := must(clue.NewDeck([]clue.Category{
				{Name: names[0], Cards: c[2].Cards}, {Name: names[1], Cards: c[0].Cards},
				{Name: names[2], Cards: c[1].Cards},
			}))
			stored := string(must(json.Marshal(turned)))
			var loaded clue.Deck
			succeed(t, json.Unmarshal([]byte(stored), &loaded))
			file := must(clue.ReadFile(
				[]byte(`{"format": 1, "deck": ` + stored + `, "players": [{"name": "Ann"}, {"name": "Bo"}]}`)))
			exported := must(file.View().File())
			for _, deck := range []*clue.Deck{
				e.Deck, turned, &loaded, file.Deck, must(clue.ReadFile(exported)).Deck,
				filledIn(turned.Form()),
			} {
				if got := listed(deck, deck.Rooms()); got != strings.Join(c[2].Cards, ", ") {
					t.Errorf("%s under %q: the rooms are %s", e.ID, names, got)
				}
			}
		}
	}
}

func TestOneListInManyLayouts(t *testing.T) {
	for _, list := range []string{
		"Mr. Burns, Extend-O-Glove, Lisa",
		"\ufeffSUSPECTS :Mr.   Burns;Extend-O-Glove,\r\n\r\nLisa,\n",
		"**Suspects (3):** Mr. Burns, Extend-O-Glove, and Lisa.",
		"# Suspects\n- Mr. Burns\n*Extend-O-Glove\n•\tLisa",
		"1. Mr. Burns\n2)Extend-O-Glove\n[ ] “Lisa”",
		"Mr. Burns\tExtend-O-Glove\tLisa",
	} {
		deck, doubts, err := clue.DeckForm{Suspects: list, Rooms: "Attic, Porch"}.Read()
		if err != nil {
			t.Fatalf("%q: %v", list, err)
		}
		if got := outline(deck); got != "Suspect=Mr. Burns|Extend-O-Glove|Lisa *Room=Attic|Porch" ||
			doubts.Odd != nil || doubts.Headings != nil {
			t.Errorf("%q is %s, with doubts %q", list, got, doubts)
		}
	}
}

func TestTheRoomsAreThoseOfTheirField(t *testing.T) {
	deck := filledIn(clue.DeckForm{
		Suspects: "Elenco: Al, Bea", Rooms: "Locais: Banco, Boate", Others: "Horas: Cedo, Tarde\nMotives:\nGreed\nLove",
	})
	if got := outline(deck); got != "Elenco=Al|Bea Horas=Cedo|Tarde Motive=Greed|Love *Locais=Banco|Boate" {
		t.Error(got)
	}
}

func TestADeckReadsBackFromItsForm(t *testing.T) {
	marked := must(clue.NewDeck([]clue.Category{
		{Name: "Suspect", Cards: []string{"Act II: Bo", "- Al", "1. Cy", `"Di", Jr.`, "Suspects", "and Ed"}},
		{Name: "Rooms, etc.", Cards: []string{"Attic.", "“Den”"}},
	}))
	for _, deck := range []*clue.Deck{deckOf("german"), deckOf("wizards"), deckOf("awkward"), marked} {
		if got, want := outline(filledIn(deck.Form())), outline(deck); got != want {
			t.Errorf("%q:\n got %s\nwant %s", deck.Form(), got, want)
		}
	}
}
