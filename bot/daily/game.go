// Package daily is the daily case: each person's attempt at it, and a server's post of it.
package daily

import (
	"cmp"
	"context"
	"time"

	"cluebot/bot/cluegame/stored"
	"cluebot/bot/engine"
	"cluebot/bot/live"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/internal/ident"
	"cluebot/storage"
)

// Contest is where the results are kept.
var Contest = engine.Contest{Name: "daily", Title: "Daily case"}

const (
	tries = 3
	// grace lets someone finish the case that they opened just before midnight.
	grace = time.Hour
)

// A Game is one person's attempt at one day's case.
type Game struct {
	engine.Game
	Attempt *Attempt `json:"daily"`
}

// An Attempt holds nothing of the case, which comes from its date.
type Attempt struct {
	Date   Date           `json:"date"`
	Name   string         `json:"name"`
	Wrong  []clue.CardSet `json:"wrong,omitempty"`
	Solved bool           `json:"solved,omitempty"`
	// Steps counts those of the proof that were asked for.
	Steps int `json:"steps,omitempty"`
	// Ends is the latest end of its date in the places where it was opened. Without it, that is UTC's.
	Ends time.Time `json:"ends,omitzero"`
	// Unranked is set if it was last played after that.
	Unranked bool               `json:"unranked,omitempty"`
	Shared   bool               `json:"shared,omitempty"`
	Marks    []stored.Pencilled `json:"marks,omitempty"`
}

func roundOn(d Date) storage.Round { return storage.Round{At: d.Start()} }

func (a *Attempt) ends() time.Time { return cmp.Or(a.Ends, a.Date.EndIn(time.UTC)) }

// isPast reports whether it is too late for a result.
func (g *Game) isPast() bool { return g.Now().After(g.Attempt.ends().Add(grace)) }

func (a *Attempt) result() storage.Result {
	return storage.Result{Won: a.Solved, Feat: storage.Feat{Tries: len(a.Wrong) + 1, Steps: a.Steps}}
}

// IsWhole is part of [engine.State], as are the methods below.
func (g *Game) IsWhole() bool { return g.Attempt != nil }

// Seats has the solver's.
func (g *Game) Seats() []engine.Seat { return []engine.Seat{{Name: g.Attempt.Name, User: g.Host}} }

// Head names no game, since a case has its date for a title.
func (*Game) Head() ui.Head { return ui.Head{} }

// Public is how far the attempt has got.
func (g *Game) Public() live.Stamp { return live.StampOf([]int{len(g.Attempt.Wrong), g.Attempt.Steps}) }

// Admits the solver alone.
func (g *Game) Admits(user ident.User) error {
	if user != g.Host {
		return i18n.ToDaily.Refuse("That is someone else's attempt.")
	}
	return nil
}

// Surfaces are none: the case lives in private replies.
func (*Game) Surfaces() []live.Surface { return nil }

// Due is never.
func (*Game) Due() time.Time { return time.Time{} }

// Think is never called for.
func (*Game) Think(context.Context) (engine.Commit, error) { return nil, engine.ErrOvertaken }

// Forget is never called for, since a solo game is deleted whole.
func (*Game) Forget(ident.User, []string) bool { return false }

// SpentUntil its date is over everywhere, once the attempt has taught its solver anything.
func (g *Game) SpentUntil() time.Time {
	a := g.Attempt
	if len(a.Wrong) == 0 && a.Steps == 0 && !a.Solved {
		return time.Time{}
	}
	const lastZone = 12 * time.Hour
	return a.Date.EndIn(time.UTC).Add(lastZone)
}

// CanReopen is never.
func (*Game) CanReopen() bool { return false }

// IsAbandoned once it can bring no result.
func (g *Game) IsAbandoned() bool { return g.isPast() }

// Result is decided by the right answer, or by the last wrong one.
func (g *Game) Result() (engine.Result, bool) {
	a := g.Attempt
	result := engine.Result{Day: a.Date.Start(), Feat: a.result().Feat}
	if !a.Unranked {
		result.Contest = Contest.Key(false)
	}
	if a.Solved {
		result.Winners = []int{0}
	}
	return result, a.Solved || len(a.Wrong) >= tries
}
