package advisor

import (
	"math"
	"slices"
	"testing"

	"cluebot/clue"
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
	return !slices.ContainsFunc(v.Deck.Groups(), func(g clue.CardSet) bool { return (g & deal[clue.Envelope]).Len() != 1 }) &&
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
			if answers = longer; v.Rule == clue.FirstAnswers {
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
			if bits, unanswered := exactBits(v, deals, got.Cards); !near(got.Bits, bits, 0.04) || !near(got.Unanswered, unanswered, 0.02) {
				t.Errorf("seed %d: %+v, want %.3f bits and %.3f unanswered", seed, got, bits, unanswered)
			}
		}
	}
}

func TestLikelyDealsFitAndFollowTheirWeights(t *testing.T) {
	const n = 5000
	for seed := range 6 {
		p := play(seed, 3, 2+seed, clue.FirstAnswers, 3, 3, 3)
		v := p.View(clue.Nobody)
		v.Viewer = 0
		h, want, total := newHabits(v), map[clue.Deal]float64{}, 0.0
		for _, deal := range everyDeal(v) {
			want[deal] = math.Pow(unusual, float64(h.oddities(0, deal[0])+h.oddities(1, deal[1])+h.oddities(2, deal[2])))
			total += want[deal]
		}
		got := map[clue.Deal]float64{}
		for _, deal := range must(likelyDeals(t.Context(), uncached, v, 1, n)) {
			if got[deal]++; want[deal] == 0 {
				t.Fatalf("seed %d: a deal does not fit", seed)
			}
		}
		for deal, weight := range want {
			if !near(got[deal]/n, weight/total, 0.03) {
				t.Errorf("seed %d: a deal of weight %.3f has a share of %.3f", seed, weight/total, got[deal]/n)
			}
		}
	}
}

func TestOwnCardsHideWhatAnAnswerMeans(t *testing.T) {
	v := with(clue.View{Setup: play(1, 3, 0, clue.FirstAnswers, 6, 6, 9).Game.Setup}, clue.Event{Kind: clue.Hand, Cards: set(0, 1, 6, 7, 12, 13)})
	o := must(newOnlooker(t.Context(), uncached, v, must(likelyDeals(t.Context(), uncached, v, 1, 2000)), 1))
	if open, covered := o.learns(set(2, 8, 14)), o.learns(set(0, 6, 12)); open <= covered || covered != 0 {
		t.Errorf("three unknown cards leak %v bits, and three of the viewer's own %v", open, covered)
	}
}
