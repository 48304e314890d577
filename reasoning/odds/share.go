package odds

import (
	"context"
	"errors"

	"cluebot/clue"
	"cluebot/internal/pool"
	"cluebot/solver"
)

// ordinaryCards is the size of the largest boxed edition.
const ordinaryCards = 30

func isLarge(v clue.View) bool { return v.Deck.Len() > ordinaryCards }

func queueFor(v clue.View) pool.Queue {
	if isLarge(v) {
		return pool.LargeDecks
	}
	return pool.OrdinaryDecks
}

// ask puts a question to the solver. Most are answered in a brief attempt. The others wait
// their turn as heavy work and begin again, so that they hold no memory while they wait.
func ask[T any](ctx context.Context, v clue.View, question func(context.Context, clue.View) (T, error)) (T, error) {
	var answer T
	attempt := func(ctx context.Context) (err error) {
		defer pool.Recover(&err)
		answer, err = question(ctx, v)
		return err
	}
	var err error
	if isLarge(v) { // even brief attempts add up on such a deck
		err = pool.Do(ctx, func() error { return attempt(solver.Briefly(ctx)) })
	} else {
		err = attempt(solver.Briefly(ctx))
	}
	if errors.Is(err, solver.ErrTooLarge) || errors.Is(err, solver.ErrUndecided) {
		err = pool.Heavy(ctx, queueFor(v), attempt)
	}
	return answer, err
}

// BeginReading waits for leave to hold many deals of a large deck. Unless it fails, call end once.
func BeginReading(ctx context.Context, v clue.View) (end func(), err error) {
	if !isLarge(v) {
		return func() {}, nil
	}
	return pool.Enter(ctx, pool.Readings)
}
