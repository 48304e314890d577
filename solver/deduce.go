package solver

import (
	"context"
	"errors"

	"cluebot/clue"
)

// effortPerCard sets the budget of a deduction, its first witness included.
const effortPerCard = 4_000_000

// Deduce says where each card can be, without odds, for views that are too large
// to count. A cell that its budget cannot decide stays possible and is marked
// unsettled. If it cannot tell whether any deal fits, it returns [ErrUndecided].
func Deduce(ctx context.Context, v clue.View) (*Table, error) {
	w := borrow()
	defer w.release()
	return w.deduce(ctx, v, Budget(ctx, effortPerCard*v.Deck.Len()))
}

func (w *workspace) deduce(ctx context.Context, v clue.View, budget int) (*Table, error) {
	deal, found, err := w.witness(ctx, v)
	if err != nil {
		return nil, err
	}
	if !found {
		return &Table{}, nil
	}
	d := deduction{search: search{rules: &w.rules, deal: deal}, root: &w.root, budget: budget}
	d.note()
	for effort := firstTry; d.undecided() && w.rules.effort < budget; effort *= 4 {
		if err := d.sweep(ctx, effort); err != nil {
			return nil, err
		}
	}
	t := &Table{Consistent: true, Possible: w.root.cells()}
	for h := range w.rules.holders.All() {
		for c := range d.doubtful(h).All() {
			t.Unsettled[c] |= h.Set()
		}
	}
	return t, nil
}

// A deduction removes the impossible cells from a position that has a witness.
type deduction struct {
	search
	root   *position
	budget int
	// seen is the cards that each holder has in some fitting deal.
	seen clue.Deal
}

// doubtful returns the cards that are neither proved possible nor impossible for a holder.
func (d *deduction) doubtful(h clue.Holder) clue.CardSet { return d.root.may[h] &^ d.seen[h] }

func (d *deduction) undecided() bool {
	for h := range d.rules.holders.All() {
		if d.doubtful(h) != 0 {
			return true
		}
	}
	return false
}

// sweep spends up to some effort on each doubtful cell.
func (d *deduction) sweep(ctx context.Context, effort int) error {
	for h := range d.rules.holders.All() {
		for c := range d.doubtful(h).All() {
			if !d.doubtful(h).Has(c) || d.rules.effort >= d.budget {
				continue
			}
			if err := d.try(ctx, h, c, min(effort, d.budget-d.rules.effort)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (d *deduction) try(ctx context.Context, h clue.Holder, c clue.Card, effort int) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	p, witness := *d.root, d.deal
	p.give(h, c.Set())
	found, err := d.run(ctx, p, effort)
	if found {
		d.note()
		return nil
	}
	d.deal = witness
	if errors.Is(err, ErrUndecided) {
		return nil
	}
	if err == nil {
		// Neither step can fail, since the witness still fits.
		d.root.deny(h, c.Set())
		d.rules.propagate(d.root)
	}
	return err
}

// note marks the cells of the current witness, and of those one swap away from it.
func (d *deduction) note() {
	for h := range d.rules.holders.All() {
		d.seen[h] |= d.deal[h]
	}
	for h := range d.rules.holders.All() {
		for other := range (d.rules.holders &^ h.Set()).All() {
			for wanted := range (d.doubtful(h) & d.deal[other]).All() {
				d.swapFor(h, other, wanted)
			}
		}
	}
}

// swapFor looks for a card that h could hand to the other holder in return for the wanted one.
func (d *deduction) swapFor(h, other clue.Holder, wanted clue.Card) {
	for offered := range (d.deal[h] & d.root.may[other]).All() {
		both := wanted.Set() | offered.Set()
		if d.rules.meets(h, d.deal[h]^both) && d.rules.meets(other, d.deal[other]^both) {
			d.seen[h] |= wanted.Set()
			d.seen[other] |= offered.Set()
			return
		}
	}
}
