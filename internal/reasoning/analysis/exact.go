package analysis

import (
	"context"

	"cluebot/clue"
	"cluebot/internal/plumbing/pool"
	"cluebot/solver"
)

// Exact answers questions without sampling or caching, and with the solver's own errors.
type Exact struct{ ctx context.Context }

// Exactly runs a batch of exact questions as one pool task, so that they queue
// only once. The batch must not call the service itself.
func (*Service) Exactly(ctx context.Context, batch func(Exact) error) error {
	return pool.Do(ctx, func() error { return batch(Exact{ctx}) })
}

// Table is [solver.Solve].
func (e Exact) Table(v clue.View) (*solver.Table, error) { return solver.Solve(e.ctx, v) }

// Count is [solver.Count].
func (e Exact) Count(v clue.View) (float64, error) { return solver.Count(e.ctx, v) }

// Witness is [solver.Witness].
func (e Exact) Witness(v clue.View) (clue.Deal, bool, error) { return solver.Witness(e.ctx, v) }

// Contradicts is true only when it is proved that no deal fits.
func (s *Service) Contradicts(ctx context.Context, v clue.View) bool {
	var fits bool
	err := s.Exactly(ctx, func(exact Exact) (err error) {
		_, fits, err = exact.Witness(v)
		return err
	})
	return err == nil && !fits
}
