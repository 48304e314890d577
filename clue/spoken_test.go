package clue_test

import (
	"strings"
	"testing"

	"cluebot/clue"
)

//nolint:misspell // other languages
func TestTurnsAsPeopleSayThem(t *testing.T) {
	for _, c := range []struct{ deck, phrases, want string }{
		{
			"classic", "coln mustard rope hall|ColMustard rope hall|MustardRopeHall|I " +
				"suspect Mustard with the rope in the hall", "Colonel Mustard, Rope, Hall",
		},
		{
			"classic", "ProfPlum knife library|drplum knife library|le Professeur Violet " +
				"avec le poignard dans la bibliothèque", "Professor Plum, Knife, Library",
		},
		{
			"classic", "Mademoiselle Rose, chandelier, cuisine|c'est Mlle Rose avec le chandelier dans la cuisine",
			"Miss Scarlet, Candlestick, Kitchen",
		},
		{
			"classic", "Docteur Olive, corde, cuisine|Prado con la cuerda en la cocina|ich " +
				"glaube es war Herr Grün mit dem Seil in der Küche", "Mr. Green, Rope, Kitchen",
		},
		{"classic", "Pervenche, corde, bibliothèque", "Mrs. Peacock, Rope, Library"},
		{"classic", "Moutarde avec la corde dans la cuisine", "Colonel Mustard, Rope, Kitchen"},
		{"classic", "mu le con|con le mu|I suspect mu le con", "Colonel Mustard, Lead Pipe, Conservatory"},
		{"german", "Madame Leblanc avec la clé anglaise dans le bureau", "Weiß, Rohrzange, Arbeitszimmer"},
		{"master-detective", "Mademoiselle Rose, Hufeisen, fontaine", "Miss Scarlet, Horseshoe, Fountain"},
		{"2012", "plum pistol garage|Mora con el revólver en el garaje", "Professor Plum, Pistol, Garage"},
		{"2012", "plum knife study|violet poignard bureau", "Professor Plum, Dagger, Office"},
	} {
		deck := deckOf(c.deck)
		for phrase := range strings.SplitSeq(c.phrases, "|") {
			if got, err := deck.ReadOneOfEach(phrase); err != nil || listed(deck, got) != c.want {
				t.Errorf("%s: %q is %q (%v), want %q", c.deck, phrase, listed(deck, got), err, c.want)
			}
		}
	}
}

func TestAnUnknownBoxPointsToCustomDecks(t *testing.T) {
	refused(t, errOf(clue.FindEdition("simpsons")), "/clue deck")
	for _, room := range []string{"garage", "bathroom"} {
		refused(t, errOf(deckOf("classic").ReadOneOfEach("plum pistol "+room)), room, "/clue deck")
	}
}

func TestSeatNumbers(t *testing.T) {
	var s clue.Setup
	for _, name := range []string{"Ann", "美玲", "Computer 4", "1", "Bo 5"} {
		s.Players = append(s.Players, clue.Player{Name: name})
	}
	for typed, want := range map[string]clue.Holder{"2": 1, "#2": 1, "Seat 3": 2, "1": 3, "seat 1": 0, "5": 4} {
		if got, err := s.FindHolder(typed); err != nil || got != want {
			t.Errorf("%q finds %d (%v), want %d", typed, got, err, want)
		}
	}
	refusedTyping(t, "Computer", errOf(s.FindHolder("4")), "Computer 4 or 1")
	for _, typed := range []string{"0", "6"} {
		refusedTyping(t, "美玲 Computer", errOf(s.FindHolder(typed)), "not in this game")
	}
}
