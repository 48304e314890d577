package odds

import (
	"context"

	"cluebot/clue"
	"cluebot/internal/pool"
	"cluebot/solver"
)

// Exact answers questions without sampling or caching, and with the solver's own errors.
type Exact struct {
	ctx  context.Context
	slot *pool.Slot
}

// Exactly runs a batch of exact questions as one pool task, which pauses
// only when it is long. The batch must not call the service itself.
func (*Service) Exactly(ctx context.Context, batch func(Exact) error) error {
	return pool.Steps(ctx, func(slot *pool.Slot) error { return batch(Exact{ctx, slot}) })
}

func ask[T any](e Exact, v clue.View, question func(context.Context, clue.View) (T, error)) (answer T, err error) {
	announce(e.ctx, v)
	err = e.slot.Step(e.ctx, func(ctx context.Context) (err error) {
		answer, err = question(ctx, v)
		return err
	})
	return answer, err
}

// Table is [solver.Solve].
func (e Exact) Table(v clue.View) (*solver.Table, error) { return ask(e, v, solver.Solve) }

// Count is [solver.Count].
func (e Exact) Count(v clue.View) (float64, error) { return ask(e, v, solver.Count) }

// Witness is [solver.Witness].
func (e Exact) Witness(v clue.View) (deal clue.Deal, found bool, err error) {
	found, err = ask(e, v, func(ctx context.Context, v clue.View) (found bool, err error) {
		deal, found, err = solver.Witness(ctx, v)
		return found, err
	})
	return deal, found, err
}

// Contradicts is true only when it is proved that no deal fits.
func (s *Service) Contradicts(ctx context.Context, v clue.View) bool {
	announce(ctx, v)
	var fits bool
	err := s.Exactly(ctx, func(exact Exact) (err error) {
		_, fits, err = exact.Witness(v)
		return err
	})
	return err == nil && !fits
}
