package advisor

import (
	"context"
	"errors"
	"slices"

	"cluebot/clue"
	"cluebot/internal/plumbing/streams"
	"cluebot/internal/reasoning/analysis"
	"cluebot/solver"
)

const (
	// rivalDeals is how many deals of a small deck are seen through each opponent's eyes.
	rivalDeals = 6
	smallDeck  = 30
	// turnsJudged is how many of an opponent's latest suggestions are looked at for signs of deduction.
	turnsJudged = 3
	// slackThreat is the share of a sharp opponent's danger that is put down to one who shows none.
	slackThreat = 0.1
)

// danger estimates the chance that an opponent wins within a round, by working out what each would know in some of the deals.
func danger(ctx context.Context, odds *analysis.Service, v clue.View, deals []clue.Deal, seed streams.Seed) (float64, error) {
	n, rng := rivalDeals, seed.Split(rivalStream).Rand()
	if v.Deck.Len() > smallDeck {
		n = 1
	}
	safe := slices.Repeat([]float64{1}, n)
	for rival := range (v.Seats() &^ v.Eliminated() &^ v.Viewer.Set()).All() {
		threats, weight := make([]float64, n), slackThreat
		for i := range n {
			deal := &deals[i*len(deals)/n]
			imagined := imagine(v, rival, deal, rng)
			err := odds.Exactly(ctx, func(exact analysis.Exact) error {
				table, err := exact.Table(imagined)
				if err != nil {
					return err
				}
				threats[i] = finishing(v.Deck, table.May(clue.Envelope))
				if weight < 1 && !wastedQuestion(exact, imagined, deal[rival]) {
					weight = 1
				}
				return nil
			})
			if errors.Is(err, solver.ErrTooLarge) {
				return 0, nil // With so much still open, everyone is taken to be far off.
			} else if err != nil {
				return 0, err
			}
		}
		for i, threat := range threats {
			safe[i] *= 1 - weight*threat
		}
	}
	total := 0.0
	for _, chance := range safe {
		total += 1 - chance
	}
	return total / float64(n), nil
}

// wastedQuestion reports whether the viewer lately named somebody else's card that they could have ruled out.
// Rooms do not count, since on a board a player has little choice of them.
func wastedQuestion(exact analysis.Exact, v clue.View, hand clue.CardSet) bool {
	groups, judged := v.Deck.Groups(), 0
	for i, e := range slices.Backward(v.Entries) {
		if e.Kind != clue.Suggestion || e.Holder != v.Viewer {
			continue
		}
		if judged++; judged > turnsJudged {
			break
		}
		table, err := exact.Table(v.With(v.Entries[:i]))
		if err != nil {
			return false
		}
		if e.Cards&^groups[len(groups)-1]&^hand&^table.May(clue.Envelope) != 0 {
			return true
		}
	}
	return false
}

// finishing is a rule of thumb for the chance that a player with these suspects left wins on their next turn.
func finishing(deck *clue.Deck, suspects clue.CardSet) float64 {
	envelopes := 1.0
	for _, group := range deck.Groups() {
		envelopes *= float64((suspects & group).Len())
	}
	return min(0.9, 1.7/envelopes)
}
