package advisor

import (
	"math"
	"slices"
	"testing"

	"cluebot/clue"
	"cluebot/reasoning/race"
	"cluebot/solver/solvertest"
)

func near(a, b, within float64) bool { return math.Abs(a-b) <= within }

// everyDeal tries each card with each holder.
func everyDeal(v clue.View) (deals []clue.Deal) {
	var deal clue.Deal
	var place func(left clue.CardSet)
	place = func(left clue.CardSet) {
		if left == 0 {
			if fits(v, &deal) {
				deals = append(deals, deal)
			}
			return
		}
		for h := range v.Holders().All() {
			if _, most := v.Size(h); deal[h].Len() < most {
				deal[h] ^= left.First().Set()
				place(left & (left - 1))
				deal[h] ^= left.First().Set()
			}
		}
	}
	place(v.Deck.Cards())
	return deals
}

func fits(v clue.View, deal *clue.Deal) bool {
	return !slices.ContainsFunc(v.Deck.Groups(),
		func(g clue.CardSet) bool { return (g & deal[clue.Envelope]).Len() != 1 }) &&
		!slices.ContainsFunc(v.Entries, func(e clue.Entry) bool { return !e.Fits(deal) })
}

// possibleAnswers lists the equally likely ways in which a suggestion is answered, as the card that each seat shows.
func possibleAnswers(v clue.View, deal clue.Deal, cards clue.CardSet) []clue.Deal {
	answers := []clue.Deal{{}}
	for seat := range v.After(v.Viewer) {
		var longer []clue.Deal
		for card := range (deal[seat] & cards).All() {
			for _, answer := range answers {
				answer[seat] = card.Set()
				longer = append(longer, answer)
			}
		}
		if longer != nil {
			answers = longer
			if v.Rule == clue.FirstAnswers {
				break
			}
		}
	}
	return answers
}

func entropy[K comparable](odds map[K]float64) (bits float64) {
	for _, p := range odds {
		bits -= p * math.Log2(p)
	}
	return bits
}

func exactBits(v clue.View, deals []clue.Deal, cards clue.CardSet) (bits, unanswered float64) {
	envelopes, answers, both := map[clue.CardSet]float64{}, map[clue.Deal]float64{}, map[clue.Deal]float64{}
	for _, deal := range deals {
		ways := possibleAnswers(v, deal, cards)
		for _, answer := range ways {
			p := 1 / float64(len(deals)*len(ways))
			answers[answer] += p
			answer[clue.Envelope] = deal[clue.Envelope]
			both[answer] += p
			envelopes[deal[clue.Envelope]] += p
		}
	}
	return entropy(envelopes) + entropy(answers) - entropy(both), answers[clue.Deal{}]
}

func TestInformationMatchesBruteForce(t *testing.T) {
	for seed := range 6 {
		rule := []clue.Rule{clue.FirstAnswers, clue.AllAnswer}[seed%2]
		// The viewer has had no turn, so there is no card for anyone to show again.
		v := play(seed, 3, seed%3, rule, 3, 3, 3).View(2)
		deals := everyDeal(v)
		tally := newTally(newSample(v, must(uncached.Deals(t.Context(), v, 1, 10_000)), 1))
		for _, got := range scoreAll(nil, 0, v.Deck.Groups(), tally.measure) {
			if bits, unanswered := exactBits(v, deals, got.Cards); !near(got.Bits, bits, 0.04) ||
				!near(got.Unanswered, unanswered, 0.02) {
				t.Errorf("seed %d: %+v, want %.3f bits and %.3f unanswered", seed, got, bits, unanswered)
			}
		}
	}
}

func TestOwnCardsHideWhatAnAnswerMeans(t *testing.T) {
	v := with(clue.View{Setup: play(1, 3, 0, clue.FirstAnswers, 6, 6, 9).Game.Setup},
		clue.Event{Kind: clue.Hand, Cards: set(0, 1, 6, 7, 12, 13)})
	o := must(newOnlooker(t.Context(), uncached, v, must(uncached.Deals(t.Context(), v, 1, 2000)), 1))
	if open, covered := o.learns(set(2, 8, 14)), o.learns(set(0, 6, 12)); open <= covered || covered != 0 {
		t.Errorf("three unknown cards leak %v bits, and three of the viewer's own %v", open, covered)
	}
}

func TestLookingAheadCountsTheSecondAnswer(t *testing.T) {
	// Three rooms are left, two with seat 1. One answer settles it a third of the time, and two answers always.
	empty := clue.View{Setup: solvertest.Setup(solvertest.Deck(6, 6, 9), 3, clue.FirstAnswers)}
	v := with(empty,
		clue.Event{Kind: clue.Hand, Holder: 0, Cards: set(1, 2, 7, 8, 15, 16)},
		clue.Event{Kind: clue.Has, Holder: 1, Cards: set(3, 4, 9, 10)},
		clue.Event{Kind: clue.Has, Holder: 2, Cards: set(5, 11, 17, 18, 19, 20)})
	s := newSample(v, must(uncached.Deals(t.Context(), v, 1, 6000)), 1)
	tally := newTally(s)
	ranked := scoreAll(nil, 0, v.Deck.Groups(), tally.measure)
	for danger, want := range map[float64]float64{0: 1, 0.25: 1.0/3 + 2.0/3*0.75, 1: 2.0 / 3} {
		if got := newLookahead(s, race.Threat{Next: danger}, ranked).
			wins(tally, set(1, 7, 12)); !near(got, want, 0.02) {
			t.Errorf("at a danger of %v the chance is %.3f, want %.3f", danger, got, want)
		}
	}
}
