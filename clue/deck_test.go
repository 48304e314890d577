package clue_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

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

func TestParseDeck(t *testing.T) {
	want := []clue.Category{
		{Name: "Suspect", Cards: []string{"Lisa", "Mr. Burns"}},
		{Name: "Weapon", Cards: []string{"Extend-O-Glove", "Donut"}},
		{Name: "Room", Cards: []string{"Kwik-E-Mart", "12 Elm Street"}},
	}
	for _, text := range []string{
		"Suspects: Lisa, Mr. Burns\nWeapons: Extend-O-Glove, Donut\nRooms: Kwik-E-Mart, 12 Elm Street",
		"SUSPECTS :Lisa;Mr.   Burns,\n\n\nweapons: Extend-O-Glove,\nDonut\n**Rooms:** Kwik-E-Mart, 12 Elm Street\n",
		"Suspects:\nLisa\nMr. Burns\nWeapons:\n\nExtend-O-Glove\n\nDonut\nRooms:\nKwik-E-Mart\n12 Elm Street",
		"Suspects\nLisa\nMr. Burns\nWeapons\nExtend-O-Glove\nDonut\nRooms\nKwik-E-Mart\n12 Elm Street",
		"Suspect\nLisa\nMr. Burns\n\nWeapon\nExtend-O-Glove\nDonut\n\nRoom\nKwik-E-Mart\n12 Elm Street",
		"Lisa\nMr. Burns\n\nExtend-O-Glove\nDonut\n\n\nKwik-E-Mart\n12 Elm Street",
		"Lisa, Mr. Burns\nExtend-O-Glove, Donut\nKwik-E-Mart, 12 Elm Street",
		"# Suspects\n- Lisa\n* Mr. Burns\n**Weapons**\n• Extend-O-Glove\n•Donut\nRoom\n1. " +
			"Kwik-E-Mart\n2) 12 Elm Street",
		"- Suspects: Lisa, Mr. Burns\n- Weapons: Extend-O-Glove, Donut\n- Rooms: Kwik-E-Mart, 12 Elm Street",
		"Suspects\n---\nLisa\nMr. " +
			"Burns\n\nWeapons\n---\nExtend-O-Glove\nDonut\n\nRooms\n---\nKwik-E-Mart\n12 Elm Street",
	} {
		for _, saved := range []string{text, "\ufeff " + strings.ReplaceAll(text, "\n", " \r\n\t")} {
			deck, err := clue.ParseDeck(saved)
			if err != nil {
				t.Errorf("%q: %v", saved, err)
			} else if diff := cmp.Diff(want, deck.Categories()); diff != "" {
				t.Errorf("%q:\n%s", saved, diff)
			}
		}
	}
}

func TestBadDecksAreRefused(t *testing.T) {
	for text, cause := range map[string]string{
		"":                                       "at least 2 categories",
		"Who: a, b":                              "this text has 1",
		"Who: a, b\nWhat:":                       "What has 0",
		"Who: a, b\nWhat: c, A":                  "A twice",
		"a,b\nc,d\ne,f\ng,h\ni,j\nk,l":           "2 to 5 categories",
		"a,b\nc," + strings.Repeat("x", 41):      "longer than 40",
		"a,b\n" + strings.Repeat("x,", 26):       "1 to 25 cards",
		strings.Repeat(" ", clue.MaxFileBytes+1): "1 MiB",
	} {
		refusedTyping(t, text, errOf(clue.ParseDeck(text)), cause)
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
