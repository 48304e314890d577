package clue

import (
	"slices"
	"strings"

	"cluebot/internal/match"
)

// A cardKind is the part that a category plays. It is empty where that is not known.
type cardKind string

const (
	suspectKind cardKind = "suspect"
	weaponKind  cardKind = "weapon"
	roomKind    cardKind = "room"
	otherKind   cardKind = "other"
)

// A headingWord is a word that heads a category.
type headingWord struct {
	kind cardKind
	// sure is set where no card would have the word for a name.
	sure bool
}

var headingWords = func() map[string]headingWord {
	words := map[string]headingWord{}
	for meaning, list := range map[headingWord]string{
		{suspectKind, true}: "suspects characters verdächtige verdächtigen " +
			"verdaechtige personen täter charaktere personnages sospechosos personajes",
		{suspectKind, false}: "suspect character people persons person who culprits " +
			"murderers villains wer figuren qui personnage sospechoso personaje personas quién",
		{weaponKind, true}: "weapons items waffen tatwaffen mordwaffen tatwerkzeuge gegenstände armes armas",
		{
			weaponKind, false,
		}: "weapon item objects tools things what how waffe tatwaffe womit arme objets quoi arma objetos qué",
		{
			roomKind, true,
		}: "rooms locations places räume raeume zimmer orte tatorte pièces lieux salles habitaciones lugares estancias",
		{
			roomKind, false,
		}: "room location place scenes scene areas venues where raum " +
			"ort tatort schauplätze wo pièce lieu salle endroits où " +
			"habitación lugar salas cuartos escenarios ubicaciones dónde",
		{otherKind, true}:  "motives mobiles motivos móviles",
		{otherKind, false}: "motive motiv why times time when hours hour",
	} {
		for _, word := range match.Words(list) {
			words[word] = meaning
		}
	}
	return words
}()

// aroundHeading are the folded words that a heading may have beside its own.
var aroundHeading = strings.Fields("i the our all list of possible murder crime " +
	"card cards die der karten les le la des du cartes los las el de del cartas")

// readHeading gives the meaning of a line that is just a heading.
func readHeading(line string) headingWord {
	words := slices.DeleteFunc(match.Words(line), func(w string) bool { return slices.Contains(aroundHeading, w) })
	if len(words) != 1 {
		return headingWord{}
	}
	return headingWords[words[0]]
}

// kindOfHeading goes by the first telling word, as in "Rooms of the castle".
func kindOfHeading(heading string) cardKind {
	for _, word := range match.Words(heading) {
		if meaning, known := headingWords[word]; known {
			return meaning.kind
		}
	}
	return ""
}

// commonRooms are the last words of rooms that no box has.
var commonRooms = strings.Fields("room hall attic cellar basement porch garden shed " +
	"pantry tower dungeon keller dachboden garten cave grenier jardin sotano desvan")

func kindOfCard(name string) cardKind {
	key := match.Fold(name)
	if kind, known := families().kinds[key]; known {
		return kind
	}
	if words := match.Words(name); strings.HasSuffix(key, "zimmer") ||
		len(words) > 0 && slices.Contains(commonRooms, words[len(words)-1]) {
		return roomKind
	}
	return ""
}

func countKinds(cards []string) map[cardKind]int {
	counts := map[cardKind]int{}
	for _, card := range cards {
		if kind := kindOfCard(card); kind != "" {
			counts[kind]++
		}
	}
	return counts
}

// kindOfCards is the kind of most of the known cards, if they are a third of all.
func kindOfCards(cards []string) cardKind {
	counts := countKinds(cards)
	for kind, n := range counts {
		if 3*n >= len(cards) && 2*n > counts[suspectKind]+counts[weaponKind]+counts[roomKind] {
			return kind
		}
	}
	return ""
}

// roomCategory depends on the names alone, so that a deck has the same rooms however it was stored.
func roomCategory(categories []Category) int {
	for _, fits := range []func(Category) bool{
		func(c Category) bool { return readHeading(c.Name).kind == roomKind },
		func(c Category) bool { return kindOfHeading(c.Name) == roomKind },
		func(c Category) bool { return kindOfCards(c.Cards) == roomKind },
		func(c Category) bool { return kindOfHeading(c.Name) == "" && kindOfCards(c.Cards) == "" },
	} {
		for i, category := range slices.Backward(categories) {
			if fits(category) {
				return i
			}
		}
	}
	return len(categories) - 1
}
