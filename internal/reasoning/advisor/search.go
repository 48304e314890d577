package advisor

import (
	"context"
	"maps"
	"slices"

	"cluebot/clue"
	"cluebot/internal/plumbing/pool"
	"cluebot/internal/plumbing/streams"
	"cluebot/internal/reasoning/analysis"
)

const (
	// mostCandidates is how many suggestions are scored one and all. Past it they are searched.
	mostCandidates = 10_000
	// sweeps is how often a search reconsiders each category.
	sweeps = 3
)

// rank scores the suggestions for each of some rooms, best first.
func rank(ctx context.Context, odds *analysis.Service, v clue.View, rooms clue.CardSet, seed streams.Seed) ([][]Suggestion, error) {
	deals, err := likelyDeals(ctx, odds, v, seed, hintDeals)
	if err != nil {
		return nil, err
	}
	watcher, err := newOnlooker(ctx, odds, v, deals, seed)
	if err != nil {
		return nil, err
	}
	sample := newSample(v, deals, seed)
	groups := v.Deck.Groups()
	others, candidates := groups[:len(groups)-1], rooms.Len()
	for _, group := range others {
		candidates *= group.Len()
	}
	each := slices.Collect(rooms.All())
	byRoom := make([][]Suggestion, len(each))
	return byRoom, pool.Each(ctx, len(each), func(i int) error {
		tally := newTally(sample)
		score := func(cards clue.CardSet) Suggestion {
			s := tally.measure(cards)
			s.Leak = watcher.learns(cards)
			s.Score = s.Bits + settleWeight*s.Settles - leakWeight*min(s.Leak, s.Bits)
			if v.FaceDown > 0 {
				s.Score += peekWeight * s.Unanswered
			}
			return s
		}
		if candidates <= mostCandidates {
			byRoom[i] = scoreAll(nil, each[i].Set(), others, score)
		} else {
			byRoom[i] = climb(each[i].Set(), others, score)
		}
		slices.SortFunc(byRoom[i], bestFirst)
		return ctx.Err()
	})
}

// peekWeight values the look at a face-down card that an unanswered suggestion earns.
const peekWeight = 0.3

// scoreAll appends every way to complete some cards with one from each group.
func scoreAll(scored []Suggestion, cards clue.CardSet, groups []clue.CardSet, score func(clue.CardSet) Suggestion) []Suggestion {
	if len(groups) == 0 {
		return append(scored, score(cards))
	}
	for card := range groups[0].All() {
		scored = scoreAll(scored, cards|card.Set(), groups[1:], score)
	}
	return scored
}

// climb improves a suggestion one category at a time, and returns all that it tried.
func climb(room clue.CardSet, groups []clue.CardSet, score func(clue.CardSet) Suggestion) []Suggestion {
	start := room
	for _, group := range groups {
		start |= group.First().Set()
	}
	best := score(start)
	tried := map[clue.CardSet]Suggestion{start: best}
	for range sweeps {
		for _, group := range groups {
			for card := range group.All() {
				cards := best.Cards&^group | card.Set()
				if _, done := tried[cards]; done {
					continue
				}
				if tried[cards] = score(cards); tried[cards].Score > best.Score {
					best = tried[cards]
				}
			}
		}
	}
	return slices.Collect(maps.Values(tried))
}
