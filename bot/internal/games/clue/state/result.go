package state

import (
	"context"
	"slices"

	"cluebot/bot/internal/games/clue/scene"
	"cluebot/bot/internal/host"
	"cluebot/clue"
	"cluebot/internal/reasoning/review"
	"cluebot/internal/rules/dealer"
)

// The ways to play whose results are kept.
var (
	TableContest   = host.Contest{Name: "table", Title: "Clue at a real board"}
	QuickContest   = host.Contest{Name: "dealt", Title: "Quick Clue"}
	MansionContest = host.Contest{Name: "mansion", Title: "Clue in the mansion"}
)

// Result follows the public log, so taking back a right accusation reopens the game.
func (g *Game) Result() (host.Result, bool) {
	if g.Clue == nil {
		return host.Result{}, false
	}
	result := host.Result{Contest: TableContest.Key(false)}
	if g.IsDealt() {
		contest := QuickContest
		if g.Dealt.Mansion {
			contest = MansionContest
		}
		result.Contest, result.Feat.Late = contest.Key(!g.Dealt.Company && g.PeopleSeated().Len() == 1), g.Dealt.Lateness
	}
	if winner := g.Clue.PublicView().Winner(); winner != clue.Nobody {
		result.Winners = []int{int(winner)}
		return result, true
	}
	return result, g.mode().isExhausted()
}

// noteTurnEnd keeps where the log stood if a person's turn has just ended, since a turn may leave no entry.
func (g *Game) noteTurnEnd(before dealer.Progress) {
	if d := g.Dealt; d.TurnEnds != nil && g.Progress().Opened != before.Opened && g.PeopleSeated().Has(before.Turn) {
		d.TurnEnds[before.Turn] = append(d.TurnEnds[before.Turn], scene.LatestPublic(g.Clue.PublicView()))
	}
}

// Lateness counts the turns that a seat has ended when it could have proved the envelope. It is nil where
// that cannot be told. It may have to solve, so it is not for use inside a change.
func (g *Game) Lateness(ctx context.Context, seat clue.Holder) *int {
	if g.Dealt.TurnEnds == nil {
		return nil
	}
	knew, sure, err := review.WhenSolved(ctx, g.Studio.Odds, g.Clue.SeatView(seat))
	if err != nil || !sure {
		return nil
	}
	ends := g.Dealt.TurnEnds[seat]
	if first, _ := slices.BinarySearch(ends, knew.After); knew.Solved {
		return new(len(ends) - first)
	}
	return new(0)
}
