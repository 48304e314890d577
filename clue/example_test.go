package clue_test

import (
	"fmt"
	"log"

	"cluebot/clue"
	"cluebot/internal/ident"
)

// A turn is public, and the card shown in it is known only to whoever noted it.
func Example() {
	const ann, bo, cy clue.Holder = 0, 1, 2
	box, err := clue.FindEdition("classic")
	if err != nil {
		log.Fatal(err)
	}
	game, err := clue.NewGame(box.Setup([]clue.Player{
		{Name: "Ann", User: "ann", HandSize: 6}, {Name: "Bo", User: "bo", HandSize: 6}, {Name: "Cy", HandSize: 6},
	}))
	if err != nil {
		log.Fatal(err)
	}
	cards, _ := game.Deck.ReadOneOfEach("plum knife hall")
	turn, err := game.Record(clue.Event{
		Kind: clue.Suggestion, Holder: ann, Cards: cards, Passes: bo.Set(), Shows: cy.Set(),
	})
	if err != nil {
		log.Fatal(err)
	}
	knife, _ := game.Deck.Read("knife")
	if _, err := game.Note("ann", clue.Event{Kind: clue.Shown, Holder: cy, Cards: knife}, turn); err != nil {
		log.Fatal(err)
	}

	for _, user := range []ident.User{"ann", "bo"} {
		for _, e := range game.View(user).Entries {
			fmt.Printf("%s sees %s: %s, %s, %q\n", user, e.ID, e.Kind,
				game.HolderName(e.Holder), game.Deck.Names(e.Cards))
		}
	}
	// Output:
	// ann sees 1: suggestion, Ann, ["Professor Plum" "Knife" "Hall"]
	// ann sees P1: shown, Cy, ["Knife"]
	// bo sees 1: suggestion, Ann, ["Professor Plum" "Knife" "Hall"]
}

func ExampleDeckForm() {
	deck, _, err := clue.DeckForm{Suspects: "Cook, Maid, Vicar", Weapons: "Saw, Vase, Brick"}.Read()
	if err != nil {
		log.Fatal(err)
	}
	cards, err := deck.ReadOneOfEach("brick, the vicar")
	fmt.Println(deck.Names(cards), err)
	// Output: [Vicar Brick] <nil>
}
