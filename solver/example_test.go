package solver_test

import (
	"context"
	"fmt"
	"log"

	"cluebot/clue"
	"cluebot/solver"
)

const gameFile = `{
	"format": 1, "edition": "classic", "viewer": "Ann",
	"players": [{"name": "Ann"}, {"name": "Bo"}, {"name": "Cy"}],
	"events": [
		{"type": "hand", "player": "Ann", "cards": ["Green", "White", "Rope", "Wrench", "Study", "Lounge"]},
		{"type": "suggestion", "player": "Ann", "cards": ["Plum", "Rope", "Study"], "passes": ["Bo", "Cy"]},
		{"type": "suggestion", "player": "Ann", "cards": ["Green", "Knife", "Hall"], "passes": ["Bo"], "shows": [{"player": "Cy"}]}
	]
}`

func ExampleSolve() {
	file, err := clue.ReadFile([]byte(gameFile))
	if err != nil {
		log.Fatal(err)
	}
	view := file.View()
	table, err := solver.Solve(context.Background(), view)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("In the envelope:", view.Deck.Names(table.Held(clue.Envelope)))
	for card := range (view.Deck.Groups()[1] & table.May(clue.Envelope)).All() {
		fmt.Printf("%s: %.0f%%\n", view.Deck.Names(card.Set())[0], 100*table.Odds[card][clue.Envelope])
	}
	// Output:
	// In the envelope: [Professor Plum]
	// Knife: 35%
	// Candlestick: 22%
	// Revolver: 22%
	// Lead Pipe: 22%
}

func ExampleWitness() {
	file, err := clue.ReadFile([]byte(gameFile))
	if err != nil {
		log.Fatal(err)
	}
	view := file.View()
	deal, found, err := solver.Witness(context.Background(), view)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(found, view.Deck.Names(deal[clue.Envelope]&view.Deck.Groups()[0]))
	// Output: true [Professor Plum]
}
