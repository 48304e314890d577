package race

import (
	"cmp"
	"context"
	"slices"

	"cluebot/clue"
	"cluebot/clue/mansion"
	"cluebot/internal/pool"
	"cluebot/internal/seeded"
	"cluebot/reasoning/rivals"
)

// A Threat is the chance that a rival wins soon, if the viewer does not.
type Threat struct {
	// Next is of a win in the round after the viewer's turn, and Later in the one after that, if the game gets so far.
	Next, Later float64
	// From is the rival likeliest to win in the first of them, or Nobody.
	From clue.Holder
}

const (
	dangerPlayouts = 120
	dangerBudget   = 1_500_000
)

// Danger plays two rounds of some worlds, in which the viewer keeps silent. The board may be none.
func Danger(
	ctx context.Context, v clue.View, board mansion.Board, worlds []rivals.World, seed seeded.Seed,
) (Threat, error) {
	var wins [2]int
	var winners [clue.MaxSeats]int
	played := 0
	err := pool.Do(ctx, func() error {
		p, starts := &playout{}, map[*clue.View]*start{}
		for work := 0; played < min(dangerPlayouts, len(worlds)) && work < dangerBudget; played++ {
			log := cmp.Or(worlds[played].Log, &v)
			if starts[log] == nil {
				starts[log] = newStart(*log, board)
			}
			p.start = starts[log]
			p.seat(&worlds[played], seed.Split(uint64(played)))
			for round := range wins {
				if winner := p.rivalsRound(); winner != clue.Nobody {
					wins[round]++
					winners[winner] += 1 - round
					break
				}
			}
			work += p.Work
		}
		return ctx.Err()
	})
	t := Threat{
		float64(wins[0]) / float64(max(1, played)), float64(wins[1]) / float64(max(1, played-wins[0])), clue.Nobody,
	}
	if wins[0] > 0 {
		t.From = clue.Holder(slices.Index(winners[:], slices.Max(winners[:])))
	}
	return t, err
}

func (p *playout) rivalsRound() (winner clue.Holder) {
	for seat := range p.start.After(p.start.Viewer) {
		if !p.start.out.Has(seat) && p.takeTurn(seat) {
			return seat
		}
	}
	return clue.Nobody
}
