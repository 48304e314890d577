package clue_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"cluebot/clue"
	"cluebot/solver/solvertest"
)

func TestEditions(t *testing.T) {
	want := []string{
		"classic", "uk", "2016", "2023", "master-detective",
		"discover-the-secrets", "german", "spanish", "2012", "french",
	}
	if got := deckIDs()[2:]; !slices.Equal(got, want) {
		t.Errorf("the editions are %q", got)
	}
	for _, e := range clue.Editions() {
		if found := must(clue.FindEdition(e.Name)); found.ID != e.ID {
			t.Errorf("%q finds %s", e.Name, found.ID)
		}
	}
	for typed, id := range map[string]string{
		" Classic ": "classic", "Clue": "classic", "cluedo": "uk", "Cluedo 2023 edition": "2023", "orchid": "2016",
		"Master Detective": "master-detective", "master": "master-detective", "Español": "spanish", "deutsch": "german",
	} {
		if got, err := clue.FindEdition(typed); err != nil || got.ID != id {
			t.Errorf("%q finds %q (%v), want %s", typed, got.ID, err, id)
		}
	}
	for _, typed := range []string{"", "20", "simpsons"} {
		refused(t, errOf(clue.FindEdition(typed)), "classic, uk")
	}
}

func TestEditionSetup(t *testing.T) {
	for _, c := range []struct {
		id                       string
		players, cards, faceDown int
		rule                     clue.Rule
	}{
		{"classic", 4, 21, 0, clue.FirstAnswers},
		{"classic", 2, 21, 4, clue.FirstAnswers},
		{"master-detective", 10, 30, 0, clue.AllAnswer},
		{"discover-the-secrets", 2, 24, 5, clue.FirstAnswers},
		{"discover-the-secrets", 3, 24, 0, clue.FirstAnswers},
		{"discover-the-secrets", 6, 24, 3, clue.FirstAnswers},
	} {
		edition := must(clue.FindEdition(c.id))
		s := edition.Setup(solvertest.Setup(edition.Deck, c.players, "").Players)
		succeed(t, s.Check())
		if s.Edition != c.id || s.Deck.Len() != c.cards || s.FaceDown != c.faceDown || s.Rule != c.rule {
			t.Errorf("got %+v, want %+v", s, c)
		}
	}
	wholeDeck := clue.Editions()[0].Setup([]clue.Player{{Name: "Ann", HandSize: 9}, {Name: "Bo", HandSize: 9}})
	succeed(t, wholeDeck.Check())
}

func TestBadDecksAreRefused(t *testing.T) {
	for form, cause := range map[clue.DeckForm]string{
		{}:                                      "at least two",
		{Suspects: "a, b", Others: "Why: c, d"}: "at least two",
		{Suspects: "a, b", Weapons: "What:"}:    "What has 0",
		{Suspects: "a, b", Weapons: "c, A"}:     "A twice",
		{Suspects: "a", Rooms: "b", Others: "C: c\nD: d\nE: e\nF: f"}:    "2 to 5 categories",
		{Suspects: "a, b", Rooms: strings.Repeat("x", 41)}:               "longer than 40",
		{Suspects: "a, b", Rooms: strings.Repeat("x,", 26)}:              "1 to 25 cards",
		{Suspects: "a, b", Rooms: "c, d", Others: "e, f"}:                "has no category",
		{Suspects: "Rooms: a, b", Weapons: "c, d"}:                       "another field",
		{Suspects: "a, b", Rooms: "Zonas: c, d", Others: "Places: e, f"}: "taken for the rooms",
	} {
		_, _, err := form.Read()
		refusedTyping(t, fmt.Sprint(form), err, cause)
	}
	full := solvertest.Deck(25, 25, 14)
	if full.Cards().Len() != clue.MaxCards || full.CategoryOf(63) != 2 {
		t.Errorf("the largest deck has the cards %b", full.Cards())
	}
	refused(t, errOf(clue.NewDeck(append(slices.Clone(full.Categories()),
		clue.Category{Name: "More", Cards: []string{"x"}}))), "at most 64")
}

func TestFindHolder(t *testing.T) {
	s := clue.Setup{Deck: deckOf("classic"), FaceDown: 2}
	for _, name := range []string{"Ann", "Anna", "Zoë Lee", "Eve", "René", "Rene", "🙂", "Green"} {
		s.Players = append(s.Players, clue.Player{Name: name})
	}
	for typed, want := range map[string]clue.Holder{
		"ann": 0, " @ANNA ": 1, "zoe lee": 2, "zoelee": 2, "z": 2,
		"lee": 2, "e": 3, "rené": 4, "@rene": 5, "🙂": 6, "green": 7,
		"Envelope": clue.Envelope, "env": clue.Envelope, "the envelope": clue.Envelope,
		"face down": clue.FaceDown, "face_down": clue.FaceDown,
	} {
		if got, err := s.FindHolder(typed); err != nil || got != want {
			t.Errorf("%q finds %d (%v), want %d", typed, got, err, want)
		}
	}
	refused(t, errOf(s.FindHolder("an")), "Ann or Anna")
	refused(t, errOf(s.FindHolder("face up")), "No cards lie face up")
	for _, typed := range []string{"Bob", "", "@", "nobody"} {
		refused(t, errOf(s.FindHolder(typed)), "Ann, Anna, Zoë Lee")
	}
}
