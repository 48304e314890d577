package advisor

import (
	"math/rand/v2"
	"slices"

	"cluebot/clue"
)

// imagine returns what a rival would know if the cards lay as in a deal, in the order of learning it.
func imagine(v clue.View, rival clue.Holder, deal *clue.Deal, rng *rand.Rand) clue.View {
	var entries []clue.Entry
	learn := func(kind clue.Kind, holder clue.Holder, cards clue.CardSet) {
		entries = append(entries, clue.Entry{Event: clue.Event{Kind: kind, Holder: holder, Cards: cards}})
	}
	learn(clue.Hand, rival, deal[rival])
	seen := v.SeenBy(rival)
	for _, e := range turns(v) {
		if entries = append(entries, e); e.Holder != rival {
			continue
		}
		for seat := range e.Shows.All() {
			matches := e.Cards & deal[seat]
			if matches&seen != 0 {
				matches &= seen
			}
			learn(clue.Has, seat, slices.Collect(matches.All())[rng.IntN(matches.Len())].Set())
		}
	}
	v.Viewer = rival
	return v.With(entries)
}
