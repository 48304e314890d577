package advisor

import (
	"context"

	"cluebot/clue"
	"cluebot/reasoning/odds"
	"cluebot/reasoning/race"
	"cluebot/reasoning/rivals"
)

// A Verdict says whether to accuse.
type Verdict struct {
	Accuse bool
	// Certain is true when Cards are proved to be the envelope. With [Options.Slips], a proof that a
	// slip may well have spoilt is Shaky and not Certain, and is weighed like any gamble.
	Certain, Shaky bool
	// Conflicts is true when no deal fits the log as it stands. Chance is then the same as Tolerant.
	Conflicts bool
	// Cards are the envelope to name, and Chance their odds when every fitting deal weighs the same.
	Cards  clue.CardSet
	Chance float64
	// Tolerant is their chance allowing for slips. It is set with [Options.Slips].
	Tolerant float64
	// Hunch is their chance given how the rivals have played. It is set for a gamble.
	Hunch float64
	// Danger is the chance that a rival wins before the viewer's next turn, and
	// Threat the one likeliest to, or Nobody if none is close.
	Danger float64
	Threat clue.Holder
}

// Judge says whether the viewer should accuse now. Before suggesting, only
// certainty will do: the suggestion is free, and the gamble can follow it.
// Without [Options.Slips], a view that no deal fits gives solver.ErrContradiction.
func Judge(ctx context.Context, chances *odds.Service, v clue.View, o Options, afterSuggesting bool) (Verdict, error) {
	b, err := newBasis(ctx, chances, v, o)
	if err != nil || !afterSuggesting || !b.isWorthWeighing() {
		return b.verdict, err
	}
	end, err := odds.BeginReading(ctx, v)
	if err != nil {
		return Verdict{}, err
	}
	defer end()
	worlds, err := b.likelyWorlds(ctx, o, hintEffort)
	if err != nil || worlds.Likeliest().Probability < leastGamble {
		return b.verdict, err
	}
	danger, err := race.Danger(ctx, v, o.Board, worlds.sample, o.Seed.Split(dangerStream))
	if err != nil {
		return Verdict{}, err
	}
	return b.weigh(ctx, worlds, danger, true)
}

func isPlaying(v clue.View) bool { return !v.Eliminated().Has(v.Viewer) && v.Winner() == clue.Nobody }

func (b basis) isWorthWeighing() bool {
	return isPlaying(b.view) && !b.verdict.Accuse && b.verdict.Chance >= longShot
}

// unproved keeps an estimate from passing for certainty.
func unproved(chance float64) float64 { return min(chance, 0.999) }

// worlds are the ways that the game may stand, given how the rivals have played.
type worlds struct {
	*rivals.Reading
	sample []rivals.World
}

func (b basis) likelyWorlds(ctx context.Context, o Options, e effort) (worlds, error) {
	reading, err := rivals.Read(ctx, b.chances, b.view, rivals.Options{
		Seed: o.Seed.Split(dealStream), Deals: e.weighed, Plain: o.Plain, Walking: o.Board.Exists(), Logs: b.logs,
	})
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

// weigh adds the danger to the verdict, and turns it into a gamble if that beats waiting.
func (b basis) weigh(ctx context.Context, w worlds, danger race.Threat, mayGamble bool) (Verdict, error) {
	verdict := b.verdict
	verdict.Danger = unproved(danger.Next)
	if danger.Next >= closeCall {
		verdict.Threat = danger.From
	}
	best := w.Likeliest()
	hunch := unproved(best.Probability)
	if !mayGamble || !b.isWorthWeighing() || hunch < leastGamble ||
		hunch < waiting(hunch, danger.Next)+caution*(1-hunch) {
		return verdict, nil
	}
	verdict.Accuse, verdict.Hunch = true, hunch
	if best.Cards == verdict.Cards {
		return verdict, nil
	}
	verdict.Cards, verdict.Shaky = best.Cards, false
	return b.withChances(ctx, verdict)
}

// waiting is the chance of winning by not accusing: nobody finishes first, and the next turn then goes well.
func waiting(hunch, danger float64) float64 { return (1 - danger) * (hunch + patience*(1-hunch)) }
