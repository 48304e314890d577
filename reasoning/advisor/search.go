package advisor

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"cluebot/clue"
	"cluebot/internal/pool"
	"cluebot/reasoning/odds"
	"cluebot/reasoning/race"
)

const (
	// mostCandidates is how many suggestions are scored one and all. Past it they are searched.
	mostCandidates = 10_000
	// sweeps is how often a search reconsiders each category.
	sweeps = 3
)

// rank scores the suggestions for each room, best first. It leaves out the rooms not wanted.
func rank(
	ctx context.Context, odds *odds.Service, v clue.View, w worlds, danger race.Threat, o Options,
) ([][]Suggestion, error) {
	deals, wanted, seed := w.deals(), cmp.Or(o.Room, v.Deck.Rooms()), o.Seed
	summonses := newSummonses(v, &o.Board, w.sample)
	watcher, err := newOnlooker(ctx, odds, v, deals, seed)
	if err != nil {
		return nil, err
	}
	sample, rooms := newSample(v, deals, seed), v.Deck.Rooms()
	others := slices.DeleteFunc(slices.Clone(v.Deck.Groups()), func(group clue.CardSet) bool { return group == rooms })
	candidates := rooms.Len()
	for _, group := range others {
		candidates *= group.Len()
	}
	looksAhead := sample.classes > 1 && sample.classes <= mostEnvelopes
	each := slices.Collect(wanted.All())
	if looksAhead {
		each = slices.Collect(rooms.All()) // the second move may be in any
	}
	byRoom := make([][]Suggestion, len(each))
	err = pool.Each(ctx, len(each), func(i int) error {
		tally := newTally(sample)
		score := func(cards clue.CardSet) Suggestion {
			s := tally.measure(cards)
			s.Leak = watcher.learns(cards)
			s.Score = s.Bits + settleWeight*s.Settles - leakWeight*min(s.Leak, s.Bits)
			s.Setback = summonses.setback(cards)
			if s.Setback != 0 {
				s.Score += summonsWeight * s.Setback / float64(len(summonses.rivals))
			}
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
	if err != nil || !looksAhead {
		return byRoom, err
	}
	all := slices.Concat(byRoom...)
	byRoom = slices.DeleteFunc(byRoom, func(ranked []Suggestion) bool { return ranked[0].Cards&wanted == 0 })
	return byRoom, pool.Do(ctx, func() error {
		ahead, tally := newLookahead(sample, danger, all), newTally(sample)
		idle := winWeight * ahead.idles()
		for _, ranked := range byRoom {
			best := ranked[:min(firstMoves, len(ranked))]
			for i := range best {
				best[i].Score += winWeight * ahead.wins(tally, best[i].Cards)
				best[i].idle = idle
			}
			slices.SortFunc(best, bestFirst)
		}
		return nil
	})
}

// peekWeight values the look at a face-down card that an unanswered suggestion earns.
const peekWeight = 0.3

// scoreAll appends every way to complete some cards with one from each group.
func scoreAll(
	scored []Suggestion, cards clue.CardSet, groups []clue.CardSet, score func(clue.CardSet) Suggestion,
) []Suggestion {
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
				tried[cards] = score(cards)
				if tried[cards].Score > best.Score {
					best = tried[cards]
				}
			}
		}
	}
	return slices.Collect(maps.Values(tried))
}
