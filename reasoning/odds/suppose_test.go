package odds

import (
	"math"
	"slices"
	"testing"

	"cluebot/clue"
	"cluebot/internal/seeded"
	"cluebot/solver/solvertest"
)

// everyDeal tries each card with each holder.
func everyDeal(v clue.View) (deals []clue.Deal) {
	var deal clue.Deal
	var place func(clue.CardSet)
	place = func(left clue.CardSet) {
		if left == 0 {
			fits := !slices.ContainsFunc(v.Entries, func(e clue.Entry) bool { return !e.Fits(&deal) })
			for h := range v.Holders().All() {
				least, _ := v.Size(h)
				fits = fits && deal[h].Len() >= least
			}
			if fits && !slices.ContainsFunc(v.Deck.Groups(),
				func(g clue.CardSet) bool { return (g & deal[clue.Envelope]).Len() != 1 }) {
				deals = append(deals, deal)
			}
			return
		}
		card := left.First().Set()
		for h := range v.Holders().All() {
			if _, most := v.Size(h); deal[h].Len() < most {
				deal[h] |= card
				place(left &^ card)
				deal[h] &^= card
			}
		}
	}
	place(v.Deck.Cards())
	return deals
}

func fitting(deals []clue.Deal, s Supposition) []clue.Deal {
	return slices.DeleteFunc(slices.Clone(deals), func(d clue.Deal) bool { return d[s.Holder].Has(s.Card) != s.Has })
}

func TestSuppositionsAgreeWithBruteForce(t *testing.T) {
	service, met := NewService(8), map[Standing]bool{}
	for seed := range 80 {
		rng := seeded.Seed(seed).Rand()
		setup := solvertest.Setup(solvertest.Deck(4, 4), 3, clue.FirstAnswers)
		setup.FaceDown = seed % 2
		v := solvertest.Play(rng, setup, seed%3).View([]clue.Holder{0, clue.Nobody}[seed/2%2])
		holders := slices.Collect(v.Holders().All())
		all := everyDeal(v)
		left := all
		var asked []Supposition
		var want []Weighed
		for range 1 + seed%5 {
			s := Supposition{holders[rng.IntN(len(holders))], solvertest.Pick(rng, v.Deck.Cards()), rng.IntN(2) == 0}
			standing := Open
			switch alone, stacked := fitting(all, s), fitting(left, s); {
			case len(alone) == len(all):
				standing = Known
			case len(alone) == 0:
				standing = Impossible
			case len(stacked) == len(left):
				standing = Implied
			case len(stacked) == 0:
				standing = Excluded
			default:
				left = stacked
			}
			asked, want, met[standing] = append(asked, s), append(want, Weighed{s, standing}), true
		}
		got := must(service.Suppose(t.Context(), v, asked))
		if chance := float64(len(left)) / float64(len(all)); !slices.Equal(got.Weighed, want) ||
			math.Abs(got.Chance-chance) > 1e-9 || got.Estimated {
			t.Fatalf("seed %d: got %v at %v, want %v at %v", seed, got.Weighed, got.Chance, want, chance)
		}
		for card := range v.Deck.Cards().All() {
			for _, h := range holders {
				share := float64(len(fitting(left, Supposition{h, card, true}))) / float64(len(left))
				if math.Abs(got.After.Odds[card][h]-share) > 1e-9 || got.After.Possible[card].Has(h) != (share > 0) {
					t.Fatalf("seed %d: card %d with holder %d is %v, want %v",
						seed, card, h, got.After.Odds[card][h], share)
				}
			}
		}
		if after := must(service.Odds(t.Context(), Query{View: v})); after.Deals != float64(len(all)) {
			t.Fatalf("seed %d: supposing left the view with %v deals of %d", seed, after.Deals, len(all))
		}
	}
	if len(met) != int(Excluded)+1 {
		t.Errorf("met only the standings %v", met)
	}
}
