package montecarlo

import (
	"math/rand/v2"
	"slices"

	"cluebot/clue"
	"cluebot/solver/solvertest"
)

func fits(v clue.View, deal *clue.Deal) bool {
	return !slices.ContainsFunc(v.Entries, func(e clue.Entry) bool { return !e.Fits(deal) })
}

// blind shuffles, deals, and keeps what fits. It shares no code with the sampler.
func blind(rng *rand.Rand, v clue.View, draws int) (kept []clue.Deal) {
	for range draws {
		if deal := solvertest.Shuffle(rng, v.Setup); fits(v, &deal) {
			kept = append(kept, deal)
		}
	}
	return kept
}

func shares(deals []clue.Deal) (odds [clue.MaxCards][clue.MaxHolders]float64) {
	for _, deal := range deals {
		for h, cards := range deal {
			for c := range cards.All() {
				odds[c][h] += 1 / float64(len(deals))
			}
		}
	}
	return odds
}
