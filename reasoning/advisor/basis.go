package advisor

import (
	"context"

	"cluebot/clue"
	"cluebot/reasoning/odds"
	"cluebot/reasoning/slips"
	"cluebot/solver"
)

// A basis is what the log says, before anything is read into how the rivals have played.
type basis struct {
	chances *odds.Service
	view    clue.View
	// verdict accuses only where nothing is worth waiting for.
	verdict Verdict
	// weighing and logs are set if slips are allowed for.
	weighing *slips.Weighing
	logs     []odds.Log
}

func newBasis(ctx context.Context, chances *odds.Service, v clue.View, o Options) (basis, error) {
	if !v.Viewer.IsSeat() {
		return basis{}, errNoSeat
	}
	report, err := chances.Odds(ctx, odds.Query{View: v, Solutions: 1, Transient: true})
	b := basis{chances: chances, view: v, verdict: Verdict{Threat: clue.Nobody}}
	switch {
	case err != nil:
		return basis{}, err
	case !report.Consistent && !o.Slips:
		return basis{}, solver.ErrContradiction
	case !report.Consistent:
		b.verdict.Conflicts = true
	case report.Held(clue.Envelope).Len() == len(v.Deck.Groups()):
		b.verdict.Accuse, b.verdict.Certain = isPlaying(v), true
		b.verdict.Cards, b.verdict.Chance = report.Held(clue.Envelope), 1
	case len(report.Solutions) > 0:
		b.verdict.Cards, b.verdict.Chance = report.Solutions[0].Cards, unproved(report.Solutions[0].Probability)
	}
	if o.Slips {
		err = b.allowForSlips(ctx)
	}
	return b, err
}

func (b *basis) allowForSlips(ctx context.Context) (err error) {
	b.weighing, err = slips.Weigh(ctx, b.chances, b.view)
	if err != nil {
		return err
	}
	b.logs = b.weighing.Logs()
	verdict := &b.verdict
	if verdict.Conflicts {
		verdict.Cards = likeliestOfEach(b.view.Deck, b.weighing.Table)
	}
	*verdict, err = b.withTolerance(ctx, *verdict)
	switch isSure := verdict.Tolerant >= sureEnough; {
	case verdict.Certain && !isSure:
		verdict.Accuse, verdict.Certain, verdict.Shaky = false, false, true
	case verdict.Conflicts && isSure && isPlaying(b.view):
		verdict.Accuse, verdict.Hunch = true, verdict.Tolerant
	}
	return err
}

// likeliestOfEach returns each category's likeliest card for the envelope.
func likeliestOfEach(deck *clue.Deck, t *solver.Table) (cards clue.CardSet) {
	for _, group := range deck.Groups() {
		best := group.First()
		for card := range group.All() {
			if t.Odds[card][clue.Envelope] > t.Odds[best][clue.Envelope] {
				best = card
			}
		}
		cards |= best.Set()
	}
	return cards
}

// likeliestLog is one that some deal fits.
func (b basis) likeliestLog() clue.View {
	if b.verdict.Conflicts {
		return b.logs[0].View
	}
	return b.view
}

// withChances works out a verdict's chances for other cards than the likeliest.
func (b basis) withChances(ctx context.Context, verdict Verdict) (Verdict, error) {
	report, err := b.chances.Odds(ctx, odds.Query{View: b.view, Solutions: contenders, Transient: true})
	if err != nil {
		return Verdict{}, err
	}
	verdict.Chance = 0
	for _, s := range report.Solutions {
		if s.Cards == verdict.Cards {
			verdict.Chance = unproved(s.Probability)
			break
		}
		if len(report.Solutions) == contenders || report.SolutionsSampled {
			verdict.Chance = unproved(s.Probability) // Past the last that is listed, this is an upper bound.
		}
	}
	return b.withTolerance(ctx, verdict)
}

func (b basis) withTolerance(ctx context.Context, verdict Verdict) (Verdict, error) {
	if b.weighing == nil || verdict.Cards == 0 {
		return verdict, nil
	}
	chance, err := b.weighing.Chance(ctx, b.chances, verdict.Cards)
	verdict.Tolerant = unproved(chance)
	if verdict.Conflicts {
		verdict.Chance = verdict.Tolerant
	}
	return verdict, err
}
