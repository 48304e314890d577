package solver

import (
	"context"
	"errors"
	"math/rand/v2"

	"cluebot/clue"
)

// ErrTooLarge means that counting the deals would take too long. Whether it is
// returned depends on the view alone, and a deck of 21 cards never causes it.
var ErrTooLarge = errors.New("solver: too many states to count exactly")

// ErrContradiction means that no deal fits the view.
var ErrContradiction = errors.New("solver: no deal fits")

// almostOne is the highest probability of something that is not certain.
const almostOne = 1 - 0x1p-53

// Solve returns the exact odds of every card with every holder, or [ErrTooLarge].
// A contradiction is no error: it gives a table that is not consistent.
func Solve(ctx context.Context, v clue.View) (*Table, error) {
	w := borrow()
	defer w.release()
	c, err := w.count(ctx, v)
	if err != nil {
		return nil, err
	}
	if c == nil {
		return &Table{}, nil
	}
	return tabulate(ctx, c, &w.root)
}

func tabulate(ctx context.Context, c counter, p *position) (*Table, error) {
	t := &Table{Consistent: true, Deals: c.total(), Possible: p.cells()}
	if err := c.tally(ctx, &t.Odds); err != nil {
		return nil, err
	}
	for card := range p.open.All() {
		for h := range t.Possible[card].All() {
			if deals := t.Odds[card][h]; deals > 0 {
				t.Odds[card][h] = min(deals/t.Deals, almostOne)
			} else {
				t.Possible[card] &^= h.Set()
			}
		}
	}
	for card, holders := range &t.Possible {
		if holders.Len() == 1 {
			t.Odds[card][holders.First()] = 1
		}
	}
	return t, nil
}

// Count returns the number of deals that fit, or [ErrTooLarge].
func Count(ctx context.Context, v clue.View) (float64, error) {
	w := borrow()
	defer w.release()
	c, err := w.count(ctx, v)
	if c == nil {
		return 0, err
	}
	return c.total(), nil
}

// Draw fills deals with independent fitting deals, each as likely as any other.
// It may return [ErrTooLarge] or [ErrContradiction].
func Draw(ctx context.Context, v clue.View, rng *rand.Rand, deals []clue.Deal) error {
	w := borrow()
	defer w.release()
	c, err := w.count(ctx, v)
	if err != nil {
		return err
	}
	if c == nil {
		return ErrContradiction
	}
	if err := c.prepare(ctx); err != nil {
		return err
	}
	for i := range deals {
		if err := ctx.Err(); err != nil {
			return err
		}
		deals[i] = w.root.held
		c.draw(rng, &deals[i])
	}
	return nil
}
