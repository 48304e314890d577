package review

import (
	"math/rand/v2"
	"testing"

	"cluebot/clue"
	"cluebot/solver/solvertest"
)

func TestALongGameIsShortlistedAndKeepsItsBestTurn(t *testing.T) {
	for _, deck := range []*clue.Deck{solvertest.Deck(4, 4, 5), solvertest.Deck(20, 20, 24)} {
		for _, extra := range []int{0, 1} {
			p := solvertest.Play(rand.New(rand.NewPCG(1, 1)), solvertest.Setup(deck, 3, clue.FirstAnswers), 0)
			// One dull turn again and again, and last of all one that nobody answers.
			dull := clue.Event{Kind: clue.Suggestion, Shows: 0b010}
			card := p.Deal[1].First()
			dull.Cards = p.Deal[clue.Envelope]&^deck.Groups()[deck.CategoryOf(card)] | card.Set()
			turns := weighed(p.View(clue.Nobody)) + extra
			for i := range turns {
				e := dull
				if i == turns-1 {
					e = clue.Event{Kind: clue.Suggestion, Cards: p.Deal[clue.Envelope], Passes: 0b110}
				}
				if _, err := p.Game.Record(e); err != nil {
					t.Fatal(err)
				}
			}
			r, err := Of(t.Context(), uncached, p.View(clue.Nobody), nil)
			if err != nil || r.Shortlisted != (extra > 0) || len(r.Best) == 0 ||
				r.Best[0].Turn.ID != clue.EntryID(turns) {
				t.Errorf("%d cards, %d turns: %+v, %v", deck.Len(), turns, r, err)
			}
		}
	}
}
