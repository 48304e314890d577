package advisor

import (
	"context"

	"cluebot/clue"
	"cluebot/reasoning/odds"
	"cluebot/reasoning/race"
	"cluebot/reasoning/rivals"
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
	// Hunch is their chance given how the rivals have played. It is set for a gamble.
	Hunch float64
	// Danger is the chance that a rival wins before the viewer's next turn, and
	// Threat the one likeliest to, or Nobody if none is close.
	Danger float64
	Threat clue.Holder
}

// Judge says whether the viewer should accuse now. Before suggesting, only
// certainty will do: the suggestion is free, and the gamble can follow it.
// A view that no deal fits gives solver.ErrContradiction.
func Judge(ctx context.Context, chances *odds.Service, v clue.View, o Options, afterSuggesting bool) (Verdict, error) {
	verdict, err := plainVerdict(ctx, chances, v)
	if err != nil || !afterSuggesting || !verdict.isWorthWeighing(v) {
		return verdict, err
	}
	end, err := odds.BeginReading(ctx, v)
	if err != nil {
		return Verdict{}, err
	}
	defer end()
	worlds, err := likelyWorlds(ctx, chances, v, o, hintEffort)
	if err != nil || worlds.Likeliest().Probability < leastGamble {
		return verdict, err
	}
	danger, err := race.Danger(ctx, v, o.Board, worlds.sample, o.Seed.Split(dangerStream))
	if err != nil {
		return Verdict{}, err
	}
	return worlds.weigh(ctx, chances, v, verdict, danger, true)
}

func isPlaying(v clue.View) bool { return !v.Eliminated().Has(v.Viewer) && v.Winner() == clue.Nobody }

func (verdict Verdict) isWorthWeighing(v clue.View) bool {
	return isPlaying(v) && !verdict.Certain && verdict.Chance >= longShot
}

// plainVerdict accuses at certainty alone.
func plainVerdict(ctx context.Context, chances *odds.Service, v clue.View) (Verdict, error) {
	if !v.Viewer.IsSeat() {
		return Verdict{}, errNoSeat
	}
	report, err := chances.Odds(ctx, odds.Query{View: v, Solutions: 1, Transient: true})
	verdict := Verdict{Threat: clue.Nobody}
	switch {
	case err != nil:
		return Verdict{}, err
	case !report.Consistent:
		return Verdict{}, solver.ErrContradiction
	case report.Held(clue.Envelope).Len() == len(v.Deck.Groups()):
		verdict.Accuse, verdict.Certain, verdict.Cards, verdict.Chance = isPlaying(v),
			true, report.Held(clue.Envelope), 1
	case len(report.Solutions) > 0:
		verdict.Cards, verdict.Chance = report.Solutions[0].Cards, unproved(report.Solutions[0].Probability)
	}
	return verdict, nil
}

// unproved keeps an estimate from passing for certainty.
func unproved(chance float64) float64 { return min(chance, 0.999) }

// worlds are the ways that the game may stand, given how the rivals have played.
type worlds struct {
	*rivals.Reading
	sample []rivals.World
}

func likelyWorlds(ctx context.Context, odds *odds.Service, v clue.View, o Options, e effort) (worlds, error) {
	reading, err := rivals.Read(ctx, odds, v,
		rivals.Options{Seed: o.Seed.Split(dealStream), Deals: e.weighed, Plain: o.Plain, Walking: o.Board.Exists()})
	if err != nil {
		return worlds{}, err
	}
	return worlds{reading, reading.Worlds(e.drawn)}, nil
}

func (w worlds) deals() []clue.Deal {
	deals := make([]clue.Deal, len(w.sample))
	for i := range deals {
		deals[i] = w.sample[i].Deal
	}
	return deals
}

// weigh adds the danger to a verdict, and turns it into a gamble if that beats waiting.
func (w worlds) weigh(
	ctx context.Context, chances *odds.Service, v clue.View, verdict Verdict, danger race.Threat, mayGamble bool,
) (Verdict, error) {
	verdict.Danger = unproved(danger.Next)
	if danger.Next >= closeCall {
		verdict.Threat = danger.From
	}
	best := w.Likeliest()
	hunch := unproved(best.Probability)
	if !mayGamble || !verdict.isWorthWeighing(v) || hunch < leastGamble ||
		hunch < waiting(hunch, danger.Next)+caution*(1-hunch) {
		return verdict, nil
	}
	verdict.Accuse, verdict.Cards, verdict.Hunch = true, best.Cards, hunch
	report, err := chances.Odds(ctx, odds.Query{View: v, Solutions: contenders, Transient: true})
	for _, s := range report.Solutions {
		// Past the last that is listed, its chance is an upper bound.
		verdict.Chance = unproved(s.Probability)
		if s.Cards == best.Cards {
			break
		}
	}
	return verdict, err
}

// waiting is the chance of winning by not accusing: nobody finishes first, and the next turn then goes well.
func waiting(hunch, danger float64) float64 { return (1 - danger) * (hunch + patience*(1-hunch)) }
