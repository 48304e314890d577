package clue_test

import (
	"encoding/json"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"cluebot/clue"
	"cluebot/solver/solvertest"
)

//nolint:misspell // the slips are the point
func TestRead(t *testing.T) {
	for _, c := range []struct{ deck, phrases, want string }{
		{"classic", "scarlett|red|amapola|rose|miss|MISS SCARLETT|mrs scarlet", "Miss Scarlet"},
		{"classic", "col|kernel mustard|yellow|col. mustard|col mustard|colonel", "Colonel Mustard"},
		{"classic", "proffesor plum|plumb|purple|prof plum|plmu|mr plum|ＰＬＵＭ", "Professor Plum"},
		{"classic", "mr|gre|rev green|reverend green|mr.green", "Mr. Green"},
		{"2016", "miss orchid|orchard|dr orchid", "Dr. Orchid"},
		{"classic", "dagger", "Knife"},
		{"classic", "gun|pistol", "Revolver"},
		{"classic", "spanner", "Wrench"},
		{"classic", "leadpipe|lead piping|pipe|lead|lead-pipe|led pipe", "Lead Pipe"},
		{"classic", "candle stick|chandelier|candle", "Candlestick"},
		{"classic", "billard room|billiards|pool|pool room|billiardroom", "Billiard Room"},
		{"classic", "conservartory|cons|greenhouse|con|green house", "Conservatory"},
		{"classic", "dinning|dinning room", "Dining Room"},
		{"classic", "ball room|ball", "Ballroom"},
		{"classic", "libary", "Library"},
		{"classic", "hall|the hall", "Hall"},
		{"classic", "rope|robe", "Rope"},
		{"german", "kueche|kuche|KÜCHE|Ku\u0308che|kitchen", "Küche"},
		{"german", "weiss|WEISS|frau weiß|mrs white", "Weiß"},
		{"german", "gruen|grun", "Grün"},
		{"french", "cle|clef anglaise|la clé anglaise|wrench", "Clé anglaise"},
		{"french", "grand salon|salle de bal|ballroom", "Grand salon"},
		{"french", "mlle rose|rose|scarlet", "Mademoiselle Rose"},
		{"french", "barre de fer|tuyau|matraque", "Matraque"},
		{"french", "veranda|jardin d’hiver", "Véranda"},
		{"spanish", "punal|knife", "Puñal"},
		{"spanish", "salon de baile|baile|sala de baile", "Salón de Baile"},
		{"spanish", "mora con la soga en la sala", "Mora, Soga, Sala"},
		{"uk", "wrench knife mr green lead pipe", "Reverend Green, Dagger, Lead Piping, Spanner"},
		{"2023", "mrs white mrs peacock", "Chef White, Solicitor Peacock"},
		{"master-detective", "rose|mme rose", "Madame Rose"},
		{"master-detective", "grey|sgt gray", "Sergeant Gray"},
		{"discover-the-secrets", "colonel mustard in the spa with the axe", "Mustard, Ax, Spa"},
		{
			"classic", "pl ro ha|Plum in the hall w/ rope|plum,rope/hall|hall;ROPE + plum.|plum\r\nrope\r\nhall",
			"Professor Plum, Rope, Hall",
		},
		{"classic", "di ro|dining rope", "Rope, Dining Room"},
		{"classic", "co mu", "Colonel Mustard, Conservatory"},
		{"classic", "ca st", "Candlestick, Study"},
		{"classic", "|in the", ""},
		{"wizards", "draco|dra malfoy", "Draco Malfoy"},
		{"wizards", "crabbe and goyle|goyle", "Crabbe & Goyle"},
		{"wizards", "knife hogs head bibliothek", "Dagger, Hog's Head, Library"},
		{"awkward", "green house", "Green, House"},
		{"awkward", "张三丰🔪", "张三丰, 🔪"},
	} {
		deck := deckOf(c.deck)
		for phrase := range strings.SplitSeq(c.phrases, "|") {
			got, err := deck.Read(phrase)
			if err != nil || listed(deck, got) != c.want {
				t.Errorf("%s: %q is %q (%v), want %q", c.deck, phrase, listed(deck, got), err, c.want)
			}
		}
	}
}

func TestTwoLettersNameEveryClassicCard(t *testing.T) {
	deck := deckOf("classic")
	for c := range deck.Cards().All() {
		for other := range deck.Cards().All() {
			phrase := deck.Short(c)[:2] + " " + deck.Short(other)[:2]
			if got, err := deck.Read(phrase); err != nil || got != c.Set()|other.Set() {
				t.Errorf("%q is %q (%v)", phrase, listed(deck, got), err)
			}
		}
	}
}

func TestUnclearWordsAreAskedAbout(t *testing.T) {
	for _, c := range []struct{ deck, word, choices string }{
		{"classic", "rev", "Mr. Green, Revolver"},
		{"uk", "rev", "Reverend Green, Revolver"},
		{"classic", "mrs", "Mrs. White, Mrs. Peacock"},
		{"classic", "p", "Professor Plum, Mrs. Peacock, Lead Pipe"},
		{"classic", "b room", "Ballroom, Billiard Room"},
		{"master-detective", "pea", "Mrs. Peacock, Miss Peach"},
		{"master-detective", "gre", "Mr. Green, Sergeant Gray"},
		{"german", "rohr", "Heizungsrohr, Rohrzange"},
		{"spanish", "salón", "Salón de Baile, Salón del Billar"},
		{"wizards", "malfoy", "Draco Malfoy, Lucius Malfoy, Malfoy Manor"},
		{"2016", "white", "Dr. Orchid"},
		{"2016", "Mrs. White", "Dr. Orchid"},
		{"classic", "orchid", "Mrs. White"},
		{"master-detective", "study", "Studio"},
		{"classic", "studio", "Study"},
	} {
		deck := deckOf(c.deck)
		_, err := deck.Read(c.word + " library")
		var question *clue.AmbiguousError
		if !errors.As(err, &question) {
			t.Errorf("%s: %q gives %v, want a question", c.deck, c.word, err)
			continue
		}
		refused(t, err, strings.Split(c.choices, ", ")...)
		var offered clue.CardSet
		for _, choice := range question.Choices {
			offered |= choice.Card.Set()
			if got := must(deck.Read(choice.Phrase)); got != choice.Card.Set()|must(deck.Read("library")) {
				t.Errorf("the choice %q is read as %q", choice.Phrase, listed(deck, got))
			}
		}
		if question.Word != c.word || listed(deck, offered) != c.choices {
			t.Errorf("%s: %q offers %q, want %q for %q", c.deck,
				question.Word, listed(deck, offered), c.choices, c.word)
		}
	}
}

func TestCardsOfOtherBoxesAreNotGuessedAt(t *testing.T) {
	for _, c := range [][2]string{
		{"classic", "peach"}, {"classic", "poison"}, {"classic", "bat"}, {"classic", "trophy room"},
		{"classic", "banana"}, {"master-detective", "hall"}, {"master-detective", "ballroom"},
	} {
		refused(t, errOf(deckOf(c[0]).Read(c[1])), c[1], "not a card in this deck")
	}
	refused(t, errOf(deckOf("classic").Read("green showed plum")), "“showed” is not a card")
	refused(t, errOf(deckOf("classic").Read(strings.Repeat("plum ", 1000))), "characters")
	refused(t, errOf(deckOf("classic").Read("p p")), "Say which")
	refused(t, errOf(deckOf("classic").Read(strings.Repeat("p ", 65))), "64 names")
}

func TestReadOneOfEach(t *testing.T) {
	deck := deckOf("classic")
	for phrase, want := range map[string]string{
		"plum rev hall":       "Professor Plum, Revolver, Hall",
		"rev rope hall":       "Mr. Green, Rope, Hall",
		"rev green hall":      "Mr. Green, Revolver, Hall",
		"green rev hall":      "Mr. Green, Revolver, Hall",
		"rev green rope hall": "Mr. Green, Rope, Hall",
		"white p study":       "Mrs. White, Lead Pipe, Study",
		"pl bi ro":            "Professor Plum, Rope, Billiard Room",
	} {
		if got, err := deck.ReadOneOfEach(phrase); err != nil || listed(deck, got) != want {
			t.Errorf("%q is %q (%v), want %q", phrase, listed(deck, got), err, want)
		}
	}
	refused(t, errOf(deck.ReadOneOfEach("plum rope knife")), "Knife and Rope", "Weapon")
	refused(t, errOf(deck.ReadOneOfEach("plum rope")), "No Room")
	refused(t, errOf(deck.ReadOneOfEach("")), "No Suspect")
	refused(t, errOf(deck.ReadOneOfEach("p rope hall")), "could be Professor Plum or Mrs. Peacock.")
	refused(t, errOf(deckOf("2016").ReadOneOfEach("white rope hall")), "Dr. Orchid")
	refused(t, errOf(deckOf("wizards").ReadOneOfEach("draco malfoy portkey")), "No Location")
}

func TestReadAmong(t *testing.T) {
	deck := deckOf("classic")
	among := cardsOf(deck, "Mrs. Peacock", "Lead Pipe", "Hall")
	for phrase, want := range map[string]string{"mrs": "Mrs. Peacock", "the pipe": "Lead Pipe", "white": "Mrs. White"} {
		if got, err := deck.ReadAmong(phrase, among); err != nil || deck.Name(got) != want {
			t.Errorf("%q is %q (%v), want %q", phrase, deck.Name(got), err, want)
		}
	}
	refused(t, errOf(deck.ReadAmong("p", among)), "could be Mrs. Peacock or Lead Pipe.")
	refused(t, errOf(deck.ReadAmong("pipe hall", among)), "just one")
	refused(t, errOf(deck.ReadAmong(" ", among)), "No card")
	refused(t, errOf(deck.ReadAmong("orchid", deck.Cards())), "Did you mean Mrs. White")
}

func TestNamesRoundTrip(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, id := range deckIDs() {
		var deck clue.Deck
		succeed(t, json.Unmarshal(must(json.Marshal(deckOf(id))), &deck))
		for c := range deck.Cards().All() {
			for _, name := range []string{deck.Name(c), deck.Short(c), " " + strings.ToUpper(deck.Name(c))} {
				if got, err := deck.Read(name); err != nil || got != c.Set() {
					t.Errorf("%s: %q is %q (%v)", id, name, listed(&deck, got), err)
				}
			}
			if deck.Short(c) != deckOf(id).Short(c) {
				t.Errorf("%s: storage changed the short name %q", id, deck.Short(c))
			}
		}
		for range 100 {
			cards := clue.CardSet(rng.Uint64()&rng.Uint64()) & deck.Cards()
			if got, err := deck.Read(listed(&deck, cards)); err != nil || got != cards {
				t.Fatalf("%s: %q is %q (%v)", id, listed(&deck, cards), listed(&deck, got), err)
			}
			var turn clue.CardSet
			for _, group := range deck.Groups() {
				turn |= solvertest.Pick(rng, group).Set()
			}
			phrase := strings.Join(deck.Names(turn), " ")
			if got, err := deck.ReadOneOfEach(phrase); err != nil || got != turn {
				t.Fatalf("%s: %q is %q (%v)", id, phrase, listed(&deck, got), err)
			}
		}
	}
}

func TestAnyNameRoundTrips(t *testing.T) {
	pieces := strings.Split(
		"a|A|é|e|\u0301|\ufe0f|\u200d|ß|ss|İ|ı|K|the|mr|rose|room|1|½|™|张|ハ|🔪| | |,|.|'|’|/|+|-|\xff|\ufffd", "|")
	rng := rand.New(rand.NewPCG(2, 2))
	for range 500 {
		names := make([]string, 6)
		for i := range names {
			for range 1 + rng.IntN(4) {
				names[i] += pieces[rng.IntN(len(pieces))]
			}
		}
		deck, err := clue.NewDeck([]clue.Category{{Name: "Who", Cards: names[:3]}, {Name: "How", Cards: names[3:]}})
		if err != nil {
			continue
		}
		for c := range deck.Cards().All() {
			if got, err := deck.Read(deck.Name(c)); err != nil || got != c.Set() {
				t.Fatalf("in %+q, %+q is %+q (%v)", names, deck.Name(c), deck.Names(got), err)
			}
		}
	}
}

func TestComplete(t *testing.T) {
	deck := deckOf("classic")
	for _, c := range []struct {
		phrase    string
		oneOfEach bool
		count     int
		first     string
	}{
		{"", true, 21, "Professor Plum"},
		{"plum ro", true, 10, "Professor Plum, Rope"},
		{"plum rope ", true, 10, "Professor Plum, Rope"},
		{"plum rope l", true, 2, "Professor Plum, Rope, Library"},
		{"rev green hall", true, 1, "Revolver, Mr. Green, Hall"},
		{"hall plum w", true, 1, "Hall, Professor Plum, Wrench"},
		{"plum rope dining ro", true, 1, "Professor Plum, Rope, Dining Room"},
		{"plum rope billiard r", true, 1, "Professor Plum, Rope, Billiard Room"},
		{"mrs rope hall", true, 2, "Mrs. White, Rope, Hall"},
		{"rope knife", false, 20, "Rope, Knife"},
		{
			"pl mu gr sc wh pe ca co bi", false, 13,
			"Plum, Mustard, Green, Scarlet, White, Peacock, Candlestick, Conservatory, Billiard",
		},
		{"rope knife", true, 0, ""},
		{"banana", false, 0, ""},
	} {
		got := deck.Complete(c.phrase, c.oneOfEach)
		if len(got) != c.count || len(got) > 0 && got[0] != c.first {
			t.Errorf("%q completes to %q, want %d starting with %q", c.phrase, got, c.count, c.first)
		}
	}
}

func TestCompleteOffersACardAtEveryKeystroke(t *testing.T) {
	for _, id := range slices.DeleteFunc(deckIDs(), func(id string) bool { return id == "awkward" }) {
		deck := deckOf(id)
		for _, name := range deck.Names(deck.Cards()) {
			for end := range name {
				if got := deck.Complete(name[:end], true); end > 0 && !slices.Contains(got, name) {
					t.Errorf("%s: %q completes to %q", id, name[:end], got)
				}
			}
		}
	}
}

func BenchmarkRead(b *testing.B) {
	deck := deckOf("classic")
	for b.Loop() {
		must(deck.ReadOneOfEach("kernel musturd in the librery w/ rev"))
	}
}

func BenchmarkComplete(b *testing.B) {
	deck := deckOf("master-detective")
	for b.Loop() {
		deck.Complete("plum rope kitchen poison gazebo", false)
	}
}
