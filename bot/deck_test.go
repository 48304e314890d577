package bot

import (
	"fmt"
	"strings"
	"testing"
)

func (p player) fillDeck(name, suspects, weapons, rooms string) screen {
	p.w.t.Helper()
	return p.fill(p.press(p.run("clue deck"), "New deck"),
		"name", name, "suspects", suspects, "weapons", weapons, "rooms", rooms)
}

func (p player) saveDeck(name, suspects, weapons, rooms string) screen {
	p.w.t.Helper()
	return p.press(p.fillDeck(name, suspects, weapons, rooms), "Save")
}

func (p player) hasSavedDecks() bool { return len(p.run("clue deck").menus()) > 0 }

func TestACustomDeckIsShownSavedSharedAndPlayed(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	ann, bo := w.player("Ann"), w.player("Bo")
	shown := ann.fillDeck("Home", "\ufeffWho:  Al ,Bea\r\n", "Axe, Bat, Cup", "Attic, Barn, Den").
		has("Who, 2 cards", "Al · Bea")
	if ann.hasSavedDecks() {
		t.Fatal("the deck is kept before Save")
	}
	bo.press(shown, "Save").has("no longer held")
	saved := ann.press(shown, "Save")
	ann.press(ann.fill(ann.press(saved, "Edit"), "others", "Motives: Greed, Love"), "Save").
		has("Axe · Bat · Cup", "Motive, 2 cards")
	bo.run("clue new", "edition", "home", "players", "me, Cy").lacks("New game")
	ann.press(saved, "Save for this server")
	bo.press(bo.choose(bo.run("clue deck"), "Home (this server's)"), "Delete").has("someone else's")
	bo.run("clue new", "edition", "home", "players", "me, Cy")
	bo.turn("den axe bea love cy")
	if got := bo.logged(); got != "1 Bo suggestion [Bea Axe Den Love] passed [] showed [Cy]" {
		t.Error(got)
	}
}

func TestADecksFormComesBackFilledIn(t *testing.T) {
	t.Parallel()
	ann := newWorld(t).player("Ann")
	refused := ann.fillDeck("Home", "Al, Al", "Axe, Bat", "").has("twice")
	shown := ann.fill(ann.press(refused, "Try again").has("Home", "Al, Al", "Axe, Bat"), "suspects", "Al, Bea")
	ann.press(shown, "Edit").has("Home", "Al, Bea", "Axe, Bat")
	saved := ann.press(shown, "Save")
	taken := ann.saveDeck("home", "Cy, Di", "Cup, Dart", "").has("already a deck")
	ann.press(taken, "Try again").has("Cy, Di")
	deleted := ann.press(saved, "Delete")
	ann.press(deleted, "Edit").has("Home", "Al, Bea")
	ann.press(ann.run("clue forget"), "Delete my data")
	ann.press(deleted, "Edit").has("no longer held")
}

func TestOnlyTheLatestUnsavedFormsAreHeld(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	ann, bo := w.player("Ann"), w.player("Bo")
	first, bos := ann.fillDeck("Home", "Al, Bea", "Axe, Bat", ""), bo.fillDeck("Home", "Al, Bea", "Axe, Bat", "")
	for i := range 3 {
		ann.fillDeck(fmt.Sprint(i), "Al, Bea", "Axe, Bat", "")
	}
	ann.press(first, "Save").has("no longer held")
	bo.press(bos, "Save").has("Saved")
}

//nolint:misspell // other languages
func TestADeckIsReadRightlyOrAskedAbout(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ suspects, weapons, rooms, asked, want string }{
		{
			"SUSPECTS\nMario\nLuigi\nPeach", "WEAPONS\nShell\nBanana\nBomb\nPage 2",
			"ROOMS\nCastle\nDesert\nBeach\n© 2019 Hasbro", "**Page 2**|**© 2019 Hasbro**", "",
		},
		{
			"people - gran, grandad, pete", "weapons - baster, tinsel, cracker", "rooms - kitchen, loft, garage",
			"**people - gran**|**weapons - baster**|**rooms - kitchen**", "",
		},
		{
			"Villains\nJoker\nPenguin\nRiddler", "Gadgets\nBatarang\nGrapple\nSmoke Bomb",
			"Locations\nArkham\nBatcave\nWayne Manor", "Villains · Gadgets", "",
		},
		{
			"Suspects: Draco, Lucius, Dolores\nUmbridge, Peter", "Items: Portkey, Mandrake, Cabinet",
			"Rooms: Owlery, Library, Hall", "**Dolores** · **Umbridge**", "",
		},
		{
			"Sospettati\nGreen\nMustard\nOrchid", "Armi\nCandeliere\nPugnale", "Stanze\nSala da ballo\nSerra",
			"Sospettati · Armi · Stanze", "",
		},
		{"Unit 1, Unit 2, Unit 3, Unit 4", "Saw 1, Saw 2, Saw 3", "Attic, Den and Loft", "**Den and Loft**", ""},
		{
			"Holmes\nWatson\nAdler", "Scissors\nRope\nAxe", "Gardens\nHall\nAttic", "",
			"[{Suspect [Holmes Watson Adler]} {Weapon [Scissors Rope Axe]} {Room [Gardens Hall Attic]}]",
		},
		{
			"Personagens: Bigode, Marinho", "Armas: Faca, Tesoura", "Locais: Banco, Boate", "",
			"[{Personagens [Bigode Marinho]} {Armas [Faca Tesoura]} {Locais [Banco Boate]}]",
		},
	} {
		w := newWorld(t)
		ann := w.player("Ann")
		shown := ann.fillDeck("d", c.suspects, c.weapons, c.rooms)
		if c.asked != "" {
			text := strings.ReplaceAll(shown.has("?").text(), `\`, "")
			for piece := range strings.SplitSeq(c.asked, "|") {
				if !strings.Contains(text, piece) {
					t.Errorf("%s is not asked about in:\n%s", piece, shown)
				}
			}
			continue
		}
		ann.press(shown, "Save")
		ann.run("clue new", "players", "me, Bo, Cy", "edition", "d")
		deck := w.game().Clue.Deck
		if got := fmt.Sprint(deck.Categories()); got != c.want || deck.Rooms() != deck.Groups()[2] {
			t.Errorf("got %s, with the rooms %q, want %s", got, deck.Names(deck.Rooms()), c.want)
		}
	}
}

func TestANameWithASlashNeedsNoSpace(t *testing.T) {
	t.Parallel()
	ann := newWorld(t).player("Ann")
	ann.saveDeck("d", "Cook/ Maid, Vicar, Nurse", "Saw, Vase, Brick", "Attic, Cellar, Porch")
	ann.run("clue new", "players", "me, Bo, Cy", "edition", "d")
	ann.turn("Cook/Maid saw attic bo")
	if got := ann.logged(); got != "1 Ann suggestion [Cook/ Maid Saw Attic] passed [] showed [Bo]" {
		t.Error(got)
	}
}
