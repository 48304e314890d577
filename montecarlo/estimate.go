package montecarlo

import (
	"context"
	"errors"

	"cluebot/clue"
	"cluebot/solver"
)

// MaxDeals is the most deals that one simulation draws.
const MaxDeals = 20_000_000

// Options say how much to draw.
type Options struct {
	Deals     int
	Seed      uint64
	Margin    float64
	Solutions int
	Progress  func(done, total int)
}

// A Result is a table of estimates.
type Result struct {
	solver.Table
	Margins   [clue.MaxCards][clue.MaxHolders]float64
	Effective float64
	Solutions []solver.Solution
}

// Estimate is not built yet.
func Estimate(context.Context, clue.View, Options) (*Result, error) { return nil, errors.ErrUnsupported }

// Draw is not built yet.
func Draw(context.Context, clue.View, uint64, []clue.Deal) error { return errors.ErrUnsupported }
