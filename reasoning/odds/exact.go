package odds

import (
	"context"

	"cluebot/clue"
	"cluebot/solver"
)

// Exact answers questions without sampling or caching, and with the solver's own errors.
type Exact struct{ ctx context.Context }

// Exactly runs a batch of exact questions.
func (*Service) Exactly(ctx context.Context, batch func(Exact) error) error { return batch(Exact{ctx}) }

// Table is [solver.Solve].
func (e Exact) Table(v clue.View) (*solver.Table, error) { return ask(e.ctx, v, solver.Solve) }

// TableIn is [solver.Batch.Solve].
func (e Exact) TableIn(b *solver.Batch, v clue.View) (*solver.Table, error) {
	return ask(e.ctx, v, b.Solve)
}

// Count is [solver.Count].
func (e Exact) Count(v clue.View) (float64, error) { return ask(e.ctx, v, solver.Count) }

// Witness is [solver.Witness].
func (e Exact) Witness(v clue.View) (deal clue.Deal, found bool, err error) {
	found, err = ask(e.ctx, v, func(ctx context.Context, v clue.View) (found bool, err error) {
		deal, found, err = solver.Witness(ctx, v)
		return found, err
	})
	return deal, found, err
}

// Contradicts is true only when it is proved that no deal fits.
func (*Service) Contradicts(ctx context.Context, v clue.View) bool {
	_, fits, err := Exact{ctx}.Witness(v)
	return err == nil && !fits
}
