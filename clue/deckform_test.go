package clue_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"cluebot/clue"
	"cluebot/internal/i18n"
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

func wantDeck(t *testing.T, pasted, want string) {
	t.Helper()
	if deck, err := clue.ParseDeck(pasted); err != nil {
		t.Errorf("%q: %v", pasted, err)
	} else if got := outline(deck); got != want {
		t.Errorf("%q:\n got %s\nwant %s", pasted, got, want)
	}
}

func TestOneDeckInManyLayouts(t *testing.T) {
	const object = `{"suspects": ["Cook", "Dr. Orchid"], "weapons": ["Saw", "Vase"], "rooms": ["Attic", "Porch"]}`
	const list = `[{"name": "Suspect", "cards": ["Cook", "Dr. Orchid"]}, {"name": "Weapon", "cards": ["Saw", "Vase"]}, {"name": "Room", "cards": ["Attic", "Porch"]}]`
	const lines = "Suspects: Cook, Dr. Orchid\nWeapons: Saw, Vase\nRooms: Attic, Porch"
	const columns = "Suspects,Weapons,Rooms\nCook,Saw,Attic\nDr. Orchid,Vase,Porch\n"
	layouts := []string{
		object, list, "```json\n" + object + "\n```", "My deck:\n" + object, "const deck = " + object + ";",
		strings.ReplaceAll(object, `"`, "”"), `{"title": "Mine", "cards": ` + object + "}",
		`{"format": 1, "deck": ` + list + `, "players": [{"name": "Ann"}], "events": []}`,
		`[["Cook", "Dr. Orchid"], ["Saw", "Vase"], ["Attic", "Porch"]]`,
		"name: Mine\nsuspects: [Cook, \"Dr. Orchid\"]\nweapons: ['Saw', 'Vase']\nrooms:\n  - Attic\n  - \"Porch\"",
		"deck:\n  - name: Suspects\n    cards:\n      - Cook\n      - Dr. Orchid\n  - name: " +
			"Weapons\n    cards: [Saw, Vase]\n  - name: Rooms\n    cards: [Attic, Porch]",
		"The suspects are Cook and Dr. Orchid. The weapons are Saw and Vase. The rooms are Attic and Porch.",
		"Suspects: Cook, Dr. Orchid; Weapons: Saw, Vase; Rooms: Attic, Porch",
		"Suspects - Cook / Dr. Orchid\nWeapons = Saw | Vase\nRooms: Attic · Porch",
		"Suspects: “Cook”, “Dr. Orchid”\nWeapons: `Saw`, **Vase**\nRooms: 1. Attic 2. Porch",
		"**Suspects** Cook, Dr. Orchid\nWeapons Saw, Vase\nRooms? Attic, Porch",
		"Suspects,Weapons,Rooms,Notes\nCook,Saw,Attic,torn\nDr. Orchid,Vase,Porch,",
		":detective: Suspects: Cook, Dr. Orchid\n<:saw:123> Weapons: Saw, Vase\nIII. Rooms\nAttic\nPorch",
		strings.ReplaceAll(object, `", "`, ", "), strings.ReplaceAll(lines, ": ", ":\n- "),
		"Our game\n\n" + lines, "# Our game\n" + lines,
		"Clue: Manor edition\n" + lines, "Hi all, here is our deck\n" + lines,
		"Our game\n\nCook, Dr. Orchid\nSaw, Vase\nAttic, Porch",
		"Suspects (2): Cook, Dr. Orchid\n2 weapons: Saw, Vase\n🏠 Rooms x2\nAttic\nPorch",
		"1. Suspects\n   a) Cook\n   b) Dr. Orchid\n2. Weapons\n   1.Saw\n   2.Vase\n3. Rooms\n(1) Attic\n2.\tPorch",
		"Suspect: Cook\nSuspect: Dr. Orchid\nWeapon: Saw\nWeapon: Vase\nRoom: Attic\nRoom: Porch",
		"| Suspects | Weapons | Rooms |\n|---|:-:|---|\n| Cook | Saw | Attic |\n| Dr. Orchid | Vase | Porch |",
		"| Category | Cards |\n|---|---|\n| Suspects | Cook, Dr. " +
			"Orchid |\n| Weapons | Saw, Vase |\n| Rooms | Attic, Porch |",
		"Card,Type\nCook,Suspect\nSaw,Weapon\nAttic,Room\nDr. Orchid,Suspect\nVase,Weapon\nPorch,Room",
		"Suspects\tCook\tDr. Orchid\nWeapons\tSaw\tVase\nRooms\tAttic\tPorch",
		"Suspects,Cook,Dr. Orchid\nWeapons,Saw,Vase\nRooms,Attic,Porch",
		"Our game,,\n,,\n" + columns, "#\tSuspects\tWeapons\tRooms\n1\tCook\tSaw\tAttic\n2\tDr. Orchid\tVase\tPorch",
	}
	for _, separator := range []string{",", ";", "\t", " | ", "    "} {
		layouts = append(layouts, strings.ReplaceAll(columns, ",", separator))
	}
	for _, card := range []string{
		"- [x] %s", "- [ ] %s", "[ ] %s", "☐ %s", "%s ☐", "✅%s", `"%s",`, "- %s.", "> %s", "| %s |",
	} {
		layouts = append(layouts, fmt.Sprintf(strings.ReplaceAll("Suspects\n_\n_\nWeapons\n_\n_\nRooms\n_\n_",
			"_", card), "Cook", "Dr. Orchid", "Saw", "Vase", "Attic", "Porch"))
	}
	for _, pasted := range layouts {
		wantDeck(t, pasted, "Suspect=Cook|Dr. Orchid Weapon=Saw|Vase *Room=Attic|Porch")
	}
}

//nolint:misspell // other languages
func TestPastedDecks(t *testing.T) {
	for pasted, want := range map[string]string{
		"Suspects: Cook, Maid and Crabbe & Goyle.\nWeapons: Bow and Arrow, Saw and Spade.\nRooms: Attic, Porch, " +
			"and Shed.": "Suspect=Cook|Maid|Crabbe & Goyle Weapon=Bow and Arrow|Saw|Spade *Room=Attic|Porch|Shed",

		"Who: Al, Bo & Cy\nWhere: Moon, Mars & Venus":                        "Who=Al|Bo|Cy *Where=Moon|Mars|Venus",
		"Who: \"Smith, Jr.\", R.O.B.\nWhat: Saw, \"Bow and Arrow\"":          "Who=Smith, Jr.|R.O.B. *What=Saw|Bow and Arrow",
		"Räume: Hof, Turm und Stall\nVerdächtige: Oma, Opa und Max":          "*Räume=Hof|Turm|Stall Verdächtige=Oma|Opa|Max",
		"Lieux\nPont\nQuai\nArmes\nScie\nVase":                               "*Lieux=Pont|Quai Armes=Scie|Vase",
		"Lugares: Playa, Faro y Puerto.\nSospechosos: Ana, Luis e Inés.":     "*Lugares=Playa|Faro|Puerto Sospechosos=Ana|Luis|Inés",
		"Rooms: Attic, Porch\nWeapons: Saw, Vase\nSuspects: Cook, Maid":      "*Room=Attic|Porch Weapon=Saw|Vase Suspect=Cook|Maid",
		"Kitchen, Attic\nCook, Maid\nRope, Saw":                              "*Room=Kitchen|Attic Suspect=Cook|Maid Weapon=Rope|Saw",
		"Map: Kitchen, Moat\nCast: Cook, Maid":                               "*Map=Kitchen|Moat Cast=Cook|Maid",
		"Crew: Al, Bo\nPlanets: Mars, Venus\nMotives: Greed, Envy":           "Crew=Al|Bo *Planets=Mars|Venus Motive=Greed|Envy",
		"Heroes\nAl\nBo\n\nPlanets\nMars\nVenus":                             "Heroes=Al|Bo *Planets=Mars|Venus",
		"Suspects\tRooms\nCook\tAttic\n\tPorch\nMaid\t":                      "Suspect=Cook|Maid *Room=Attic|Porch",
		"Who:\n- Smith, John\n- Tom and Jerry\n\nWhat:\n- Note: urgent\n- X": "Who=Smith, John|Tom and Jerry *What=Note: urgent|X",
	} {
		wantDeck(t, pasted, want)
	}
	wantDeck(t, `{"format": 1, "edition": "uk", "players": [{"name": "Ann"}]}`, outline(deckOf("uk")))
}

func TestDoubtfulDecksAreRefused(t *testing.T) {
	const lines = "Suspects: Cook, Maid\nWeapons: Saw, Vase\nRooms: Attic, Porch"
	for pasted, cause := range map[string]string{
		`{"suspects": ["Cook", "Maid"], "weapons": ["Saw"`:          "stops before",
		"{\n'suspects': ['Cook'],\n'rooms': ['Attic']\n}":           "Line 2",
		`{"suspects": [["Cook"]], "rooms": ["Attic"]}`:              "not one deck",
		"Suspects: Cook, Maid\nWeapons: Saw, Bow and Arrow":         "“Bow and Arrow” could be one card",
		"Suspects: Cook Maid Vicar\nWeapons: Saw Vase Brick":        "Put commas",
		"Suspects (3): Cook, Maid\nWeapons: Saw, Vase":              "counts 3 cards, but 2",
		"Cook\tSaw\tAttic\nMaid\tVase\tPorch":                       "rows or its columns",
		"Plum, Rope, Hall\nGreen, Knife, Study\nWhite, Gun, Lounge": "If they are columns",
		"Suspects\tRooms\nCook\tAttic\nThanks":                      "does not fit the table",
		lines + "\n\nHave fun!":                                     "where “Have fun!” belongs",
		lines + ".\nSee you on Friday":                              "where “See you on Friday” belongs",
		"Who:\n- Al\n- Bo\nWhat:\n- Saw\n- Vase\nBye now":           "where “Bye now” belongs",
		"Heroes,Gadgets\nAl,Saw\nBo,Vase":                           "a row of headings",
		lines + "\nPlayers: Ann, Bo":                                "where “Players” belongs",
		lines + ", etc.":                                            "does not look like a name",
		"Suspects: <b>Cook</b>, Maid\nRooms: Attic, Porch":          "does not look like a name",
	} {
		refusedTyping(t, pasted, errOf(clue.ParseDeck(pasted)), cause)
	}
}

func TestAnyPasteIsReadOrRefused(t *testing.T) {
	pieces := strings.Split("Suspects~Rooms~Type~Cook~Saw~Attic~\n~\n~\n~\n\n~:~: "+
		"~, ~,~;~\t~|~  ~- ~1. ~[~]~{~}~\"~'~**~ and ~.~?~(2)~---~cards:~☐~\xff~\x01", "~")
	rng := rand.New(rand.NewPCG(3, 3))
	for range 2000 {
		var pasted strings.Builder
		for range rng.IntN(24) {
			pasted.WriteString(pieces[rng.IntN(len(pieces))])
		}
		if _, err := clue.ParseDeck(pasted.String()); err != nil && !i18n.IsRefusal(err) {
			t.Fatalf("%q: %v", pasted.String(), err)
		}
	}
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
				must(clue.ParseDeck(string(exported))),
			} {
				if got := listed(deck, deck.Rooms()); got != strings.Join(c[2].Cards, ", ") {
					t.Errorf("%s under %q: the rooms are %s", e.ID, names, got)
				}
			}
		}
	}
}
