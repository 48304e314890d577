package montecarlo_test

import (
	"context"
	"fmt"
	"log"

	"cluebot/clue"
	"cluebot/montecarlo"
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

func ExampleEstimate() {
	file, err := clue.ReadFile([]byte(gameFile))
	if err != nil {
		log.Fatal(err)
	}
	view := file.View()
	result, err := montecarlo.Estimate(context.Background(), view, montecarlo.Options{Deals: 20_000, Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	// What is certain is proved, and the rest is estimated.
	fmt.Println("In the envelope:", view.Deck.Names(result.Held(clue.Envelope)))
	for card := range (view.Deck.Groups()[1] & result.May(clue.Envelope)).All() {
		fmt.Printf("%s: %.0f%% ± %.1f\n", view.Deck.Names(card.Set())[0],
			100*result.Odds[card][clue.Envelope], 100*result.Margins[card][clue.Envelope])
	}
	// Output:
	// In the envelope: [Professor Plum]
	// Knife: 35% ± 0.7
	// Candlestick: 22% ± 0.6
	// Revolver: 22% ± 0.6
	// Lead Pipe: 22% ± 0.6
}
