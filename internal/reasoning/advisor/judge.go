package advisor

import (
	"context"

	"cluebot/clue"
	"cluebot/internal/plumbing/streams"
	"cluebot/internal/reasoning/analysis"
	"cluebot/solver"
)

// A Verdict says whether to accuse.
type Verdict struct {
	Accuse bool
	// Certain is true when Cards are proved to be the envelope.
	Certain bool
	// Cards are the envelope to name, and Chance their odds when every fitting deal weighs the same.
	Cards  clue.CardSet
	Chance float64
	// Hunch is their odds given how people usually ask, and Danger the chance
	// that an opponent wins before the viewer's next turn. They are set for a gamble.
	Hunch, Danger float64
}

const (
	judgeDeals = 300
	// contenders is how many of the likeliest envelopes a gamble may name.
	contenders = 16
	// longShot is the odds below which the likeliest envelope is not worth weighing.
	longShot = 0.04
)

// Judge says whether the viewer should accuse now. Before suggesting, only
// certainty will do: the suggestion is free, and the gamble can follow it.
// A view that no deal fits gives solver.ErrContradiction.
func Judge(ctx context.Context, odds *analysis.Service, v clue.View, seed streams.Seed, afterSuggesting bool) (Verdict, error) {
	if !v.Viewer.IsSeat() {
		return Verdict{}, errNoSeat
	}
	report, err := odds.Odds(ctx, analysis.Query{View: v, Solutions: contenders, Transient: true})
	if err != nil {
		return Verdict{}, err
	}
	if !report.Consistent {
		return Verdict{}, solver.ErrContradiction
	}
	playing := !v.Eliminated().Has(v.Viewer) && v.Winner() == clue.Nobody
	if proved := report.Held(clue.Envelope); proved.Len() == len(v.Deck.Groups()) {
		return Verdict{Accuse: playing, Certain: true, Cards: proved, Chance: 1}, nil
	}
	if len(report.Solutions) == 0 {
		return Verdict{}, nil
	}
	wait := Verdict{Cards: report.Solutions[0].Cards, Chance: unproved(report.Solutions[0].Probability)}
	if !afterSuggesting || !playing || wait.Chance < longShot {
		return wait, nil
	}
	gamble, err := weighGamble(ctx, odds, v, report.Solutions, seed)
	if err != nil || gamble.Accuse {
		return gamble, err
	}
	return wait, nil
}

// unproved keeps an estimate from passing for certainty.
func unproved(chance float64) float64 { return min(chance, 0.999) }

func weighGamble(ctx context.Context, odds *analysis.Service, v clue.View, solutions []solver.Solution, seed streams.Seed) (Verdict, error) {
	deals, err := likelyDeals(ctx, odds, v, seed, judgeDeals)
	if err != nil {
		return Verdict{}, err
	}
	counts := map[clue.CardSet]float64{}
	for i := range deals {
		counts[deals[i][clue.Envelope]]++
	}
	var best Verdict
	for _, s := range solutions {
		if hunch := unproved(counts[s.Cards] / judgeDeals); hunch > best.Hunch {
			best = Verdict{Cards: s.Cards, Chance: unproved(s.Probability), Hunch: hunch}
		}
	}
	if best.Hunch < leastGamble {
		return best, nil
	}
	if best.Danger, err = danger(ctx, odds, v, deals, seed); err != nil {
		return Verdict{}, err
	}
	// Waiting wins if nobody finishes first, and the next turn then goes well.
	next := best.Hunch + patience*(1-best.Hunch)
	best.Accuse = best.Danger > 0 && best.Hunch > (1-best.Danger)*next
	return best, nil
}
