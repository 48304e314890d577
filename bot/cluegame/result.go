package cluegame

import (
	"context"
	"slices"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/dealer"
	"cluebot/bot/cluegame/stored"
	"cluebot/bot/cluegame/view"
	"cluebot/bot/engine"
	"cluebot/clue"
	"cluebot/internal/ident"
	"cluebot/reasoning/review"
	"cluebot/storage"
)

// The ways to play whose results are kept.
var (
	TableContest   = engine.Contest{Name: "table", Title: "Clue at a real board"}
	QuickContest   = engine.Contest{Name: "dealt", Title: "Quick Clue"}
	MansionContest = engine.Contest{Name: "mansion", Title: "Clue in the mansion"}
)

// unaided is the same ways with a plain sheet, whose results are kept apart.
var unaided = map[engine.Contest]engine.Contest{
	TableContest:   {Name: "table-unaided", Title: "Clue at a real board, without help"},
	QuickContest:   {Name: "dealt-unaided", Title: "Quick Clue, without help"},
	MansionContest: {Name: "mansion-unaided", Title: "Clue in the mansion, without help"},
}

// Contests lists them all, in the order of the records.
func Contests() (all []engine.Contest) {
	for _, contest := range []engine.Contest{TableContest, MansionContest, QuickContest} {
		all = append(all, unaided[contest], contest)
	}
	return all
}

// givesNoHelp is true while neither the notebooks nor the board conclude anything.
func (g *Game) givesNoHelp() bool {
	return g.ChannelSees == stored.PlainSheet && (g.Dealt != nil || g.PlayersSee == stored.PlainSheet)
}

// Result follows the public log, so taking back a right accusation reopens the game.
func (g *Game) Result() (engine.Result, bool) {
	if g.Clue == nil {
		return engine.Result{}, false
	}
	result := engine.Result{Contest: g.contest(), Quitters: g.Quitters}
	if g.IsDealt() {
		result.Feat.Late = g.Dealt.Lateness
	}
	winner := g.Clue.PublicView().Winner()
	if winner == clue.Nobody {
		return result, g.mode().isExhausted()
	}
	result.Winners = []int{int(winner)}
	return result, true
}

// contest is empty for a game that was dealt unfairly, whose result is not kept.
func (g *Game) contest() storage.Contest {
	contest := QuickContest
	switch {
	case !g.IsDealt():
		contest = TableContest
	case !g.isFairlyDealt():
		return ""
	case g.Dealt.Mansion:
		contest = MansionContest
	}
	if g.Unaided {
		contest = unaided[contest]
	}
	return contest.Key(g.IsDealt() && g.contestants() < 2)
}

// isFairlyDealt allows the one extra card that an uneven deal gives.
func (g *Game) isFairlyDealt() bool {
	var sizes []int
	for _, player := range g.Clue.Players {
		sizes = append(sizes, player.HandSize)
	}
	return slices.Min(sizes) > 0 && slices.Max(sizes)-slices.Min(sizes) <= 1
}

// contestants counts the people who get a result.
func (g *Game) contestants() int {
	people := map[ident.User]bool{}
	for _, seat := range slices.Concat(g.Seats(), g.Quitters) {
		if g.TakesPart(seat.User) {
			people[seat.User] = true
		}
	}
	return len(people)
}

// TakeBack voids the accusation that ended a game at a board.
func (g *Game) TakeBack(by chat.User) error {
	for _, e := range g.Clue.PublicView().Entries {
		if e.Kind != clue.Accusation || !e.Correct {
			continue
		}
		if err := g.Clue.Void(by.ID, e.ID); err != nil {
			return err
		}
		g.NoteRepair(e.ID, voided, by)
	}
	return nil
}

// NoteRepair keeps who last changed a public entry.
func (g *Game) NoteRepair(id clue.EntryID, verb Verb, by chat.User) {
	g.Repairs = slices.DeleteFunc(g.Repairs, func(r Repair) bool { return r.Entry == id })
	g.Repairs = append(g.Repairs, Repair{Entry: id, Verb: verb, User: by.ID, Name: g.NameOf(by)})
}

// noteTurnEnd keeps where the log stood if a person's turn has just ended, since a turn may leave no entry.
func (g *Game) noteTurnEnd(before dealer.Progress) {
	if d := g.Dealt; d.TurnEnds != nil && g.Progress().Opened != before.Opened && g.PeopleSeated().Has(before.Turn) {
		d.TurnEnds[before.Turn] = append(d.TurnEnds[before.Turn], view.LatestPublic(g.Clue.PublicView()))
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
