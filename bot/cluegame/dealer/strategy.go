package dealer

import (
	"context"

	"cluebot/clue"
	"cluebot/internal/seeded"
	"cluebot/reasoning/advisor"
	"cluebot/reasoning/odds"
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
func (s Strategy) Choose(
	ctx context.Context, chances *odds.Service, v clue.View, p Progress, seed seeded.Seed,
) (Move, error) {
	switch {
	case s == Advisor:
		return Advised(ctx, chances, v, p, advisor.Options{Seed: seed})
	case s == Paper || p.Phase == Answering:
		return PaperMove(v, p, seed), nil
	}
	report, err := chances.Odds(ctx, odds.Query{View: v, Transient: true})
	if err != nil {
		return Move{}, err
	}
	return pursue(v, p, report.May(clue.Envelope), seed), nil
}

// PaperMove is the choice of [Paper], which takes no time and cannot fail.
func PaperMove(v clue.View, p Progress, seed seeded.Seed) Move {
	if p.Phase == Answering {
		hand, _ := v.Hand()
		return Move{Show, v.Viewer, pick(seed.Rand(), hand&p.Asked.Cards).Set()}
	}
	return pursue(v, p, unseenBy(v), seed)
}

func unseenBy(v clue.View) clue.CardSet {
	unseen := v.Deck.Cards() &^ v.FaceUp
	for _, e := range v.Entries {
		if e.ID.IsPrivate() && e.Holder != clue.Envelope {
			unseen &^= e.Cards
		}
	}
	return unseen
}

// pursue plays a turn, given the cards that may be in the envelope.
func pursue(v clue.View, p Progress, suspects clue.CardSet, seed seeded.Seed) Move {
	switch {
	case suspects.Len() == len(v.Deck.Groups()):
		return Move{Accuse, v.Viewer, suspects}
	case p.Phase == Closing:
		return Move{Act: EndTurn, Seat: v.Viewer}
	}
	if move, moves := Seek(v, p, suspects); moves {
		return move
	}
	move, rng := Move{Act: Suggest, Seat: v.Viewer}, seed.Rand()
	if p.Board.Exists() {
		suspects = suspects&^v.Deck.Rooms() | p.Board.Here(v.Viewer)
	}
	for _, group := range v.Deck.Groups() {
		move.Cards |= pick(rng, suspects&group).Set()
	}
	return move
}

// Advised is the choice of [Advisor], with any options.
func Advised(ctx context.Context, odds *odds.Service, v clue.View, p Progress, o advisor.Options) (Move, error) {
	v = p.Mark(v)
	if p.Phase == Answering {
		choice, err := advisor.Show(ctx, v, p.Asked)
		return Move{Show, v.Viewer, choice.Card.Set()}, err
	}
	o.Board = p.Board
	if o.Board.Exists() {
		return guided(ctx, odds, v, p, o)
	}
	verdict, err := advisor.Judge(ctx, odds, v, o, p.Phase == Closing)
	switch {
	case err != nil:
		return Move{}, err
	case verdict.Accuse:
		return Move{Accuse, v.Viewer, verdict.Cards}, nil
	case p.Phase == Closing:
		return Move{Act: EndTurn, Seat: v.Viewer}, nil
	}
	advice, err := advisor.Advise(ctx, odds, v, o)
	if err != nil {
		return Move{}, err
	}
	return Move{Suggest, v.Viewer, advice.Suggestions[0].Cards}, nil
}
