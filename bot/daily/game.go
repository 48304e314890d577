// Package daily hosts the daily case: each person's attempt at it, and a server's post of it.
package daily

import (
	"context"
	"time"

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
}

func roundOn(d Date) storage.Round { return storage.Round{At: d.Start()} }

func (g *Game) isOutOfTime() bool { return g.Now().After((g.Attempt.Date + 1).Start().Add(grace)) }

// isOpen reports whether the case still takes answers.
func (g *Game) isOpen() bool { return !g.IsOver() && !g.isOutOfTime() }

// IsWhole is part of [engine.State], as are the methods below.
func (g *Game) IsWhole() bool { return g.Attempt != nil }

// Seats has the solver's.
func (g *Game) Seats() []engine.Seat { return []engine.Seat{{Name: g.Attempt.Name, User: g.Host}} }

// Head names no game, since a case has its date for a title.
func (*Game) Head() ui.Head { return ui.Head{} }

// Public is the attempt.
func (g *Game) Public() live.Stamp { return live.StampOf(g.Attempt) }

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

// SpentUntil the next case, once the attempt has taught its solver anything.
func (g *Game) SpentUntil() time.Time {
	a := g.Attempt
	if len(a.Wrong) == 0 && a.Steps == 0 && !a.Solved {
		return time.Time{}
	}
	return (a.Date + 1).Start()
}

// CanReopen is never.
func (*Game) CanReopen() bool { return false }

// IsAbandoned once there is a newer case.
func (g *Game) IsAbandoned() bool { return g.Attempt.Date < DateOf(g.Now()) }

// Result is decided by the right answer, or by the last wrong one.
func (g *Game) Result() (engine.Result, bool) {
	a := g.Attempt
	result := engine.Result{
		Contest: Contest.Key(false), Day: a.Date.Start(), Feat: storage.Feat{Tries: len(a.Wrong) + 1, Steps: a.Steps},
	}
	if a.Solved {
		result.Winners = []int{0}
	}
	return result, a.Solved || len(a.Wrong) >= tries
}
