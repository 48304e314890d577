package dealer

import (
	"context"

	"cluebot/clue"
	"cluebot/internal/seeded"
	"cluebot/reasoning/slips"
)

// slipStream is the label of a game's slips, clear of the seats'.
const slipStream = 1 << 16

// MostSlips is how many a tournament can plant: one in each turn of the smallest table's first two rounds.
const MostSlips = 2 * clue.MinSeats

// misrecorded plants the same slips in a game's view whenever it is asked.
func misrecorded(v clue.View, count int, game seeded.Seed) clue.View {
	seed := game.Split(slipStream)
	for _, turn := range seed.Rand().Perm(2 * len(v.Players))[:count] {
		v, _ = slips.Plant(v, turn, seed.Split(uint64(turn)))
	}
	return v
}

// chooseInConflict has a player who gets no odds from their log go on with pencil and paper. Nobody mends it.
func (s seat) chooseInConflict(ctx context.Context, v clue.View, p Progress) (Move, error) {
	if s.Player == TableAdvisor {
		return s.choose(ctx, v, p)
	}
	unseen := unseenBy(v)
	for _, group := range v.Deck.Groups() {
		if group&unseen == 0 { // A slip has ticked off the envelope's card.
			unseen |= group
		}
	}
	return pursue(v, p, unseen, s.options(p).Seed), nil
}
