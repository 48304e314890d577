package dealer

import (
	"context"

	"cluebot/clue"
	"cluebot/internal/advisor"
	"cluebot/internal/analysis"
	"cluebot/internal/streams"
)

// A Strategy is how a computer plays.
type Strategy string

// The strategies, weakest first.
const (
	// Paper ticks off only the cards that it has seen.
	Paper Strategy = "paper"
	// Logician deduces perfectly, and suggests at random among the cards that may be in the envelope.
	Logician Strategy = "logician"
	// Advisor follows the hints.
	Advisor Strategy = "advisor"
)

// Strategies lists them all.
func Strategies() []Strategy { return []Strategy{Paper, Logician, Advisor} }

// Choose picks the viewer's move, from that seat's view and the public progress alone.
func (s Strategy) Choose(ctx context.Context, v clue.View, p Progress, seed streams.Seed) (Move, error) {
	switch {
	case p.Phase == Answering:
		card, err := s.answer(ctx, v, p.Asked, seed)
		return Move{Show, v.Viewer, card.Set()}, err
	case s == Advisor:
		return advised(ctx, v, p.Phase, seed)
	}
	suspects, err := s.suspects(ctx, v)
	switch {
	case err != nil:
		return Move{}, err
	case suspects.Len() == len(v.Deck.Groups()):
		return Move{Accuse, v.Viewer, suspects}, nil
	case p.Phase == Closing:
		return Move{Act: EndTurn, Seat: v.Viewer}, nil
	}
	move, rng := Move{Act: Suggest, Seat: v.Viewer}, seed.Rand()
	for _, group := range v.Deck.Groups() {
		move.Cards |= pick(rng, suspects&group).Set()
	}
	return move, nil
}

// suspects returns the cards that the player thinks may be in the envelope.
func (s Strategy) suspects(ctx context.Context, v clue.View) (clue.CardSet, error) {
	if s == Logician {
		report, err := analysis.Analyze(ctx, v, 0)
		if err != nil {
			return 0, err
		}
		return report.May(clue.Envelope), nil
	}
	unseen := v.Deck.Cards() &^ v.FaceUp
	for _, e := range v.Entries {
		if e.ID.IsPrivate() && e.Holder != clue.Envelope {
			unseen &^= e.Cards
		}
	}
	return unseen, nil
}

func (s Strategy) answer(ctx context.Context, v clue.View, asked clue.Entry, seed streams.Seed) (clue.Card, error) {
	if s == Advisor {
		choice, err := advisor.Show(ctx, v, asked)
		return choice.Card, err
	}
	hand, _ := v.Hand()
	return pick(seed.Rand(), hand&asked.Cards), nil
}

func advised(ctx context.Context, v clue.View, phase Phase, seed streams.Seed) (Move, error) {
	verdict, err := advisor.Judge(ctx, v, seed, phase == Closing)
	switch {
	case err != nil:
		return Move{}, err
	case verdict.Accuse:
		return Move{Accuse, v.Viewer, verdict.Cards}, nil
	case phase == Closing:
		return Move{Act: EndTurn, Seat: v.Viewer}, nil
	}
	advice, err := advisor.Advise(ctx, v, advisor.Options{Seed: seed})
	if err != nil {
		return Move{}, err
	}
	return Move{Suggest, v.Viewer, advice.Suggestions[0].Cards}, nil
}
