package solver

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync"

	"cluebot/clue"
)

// A workspace is the memory for one call. No answer depends on its earlier use.
type workspace struct {
	knowledge Knowledge
	rules     rules
	root      position
	lattice   lattice
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

// keptWords is the largest lattice whose memory is worth holding on to.
const keptWords = 2 << 20

func borrow() *workspace { return workspaces.Get().(*workspace) }

func (w *workspace) release() {
	if w.lattice.footprint() <= keptWords {
		workspaces.Put(w)
	}
}

// load reads a view, and reports false if it plainly contradicts itself.
func (w *workspace) load(v clue.View) bool {
	w.knowledge.Learn(v)
	return w.rules.load(&w.knowledge, &w.root)
}

// cellCounts is the number of deals that give each card to each holder.
type cellCounts = [clue.MaxCards][clue.MaxHolders]float64

// A counter has counted the ways to deal the open cards. It answers total, and
// then one of tally, envelopes, or prepare and any number of draws.
type counter interface {
	total() float64
	tally(ctx context.Context, counts *cellCounts) error
	// envelopes enters the ways to give the envelope its missing cards.
	envelopes(ctx context.Context, missing int, best *ranking) error
	prepare(ctx context.Context) error
	// draw adds the open cards to a deal.
	draw(rng *rand.Rand, deal *clue.Deal)
}

// count counts a view's deals. It returns nil if there are none, or with an error.
func (w *workspace) count(ctx context.Context, v clue.View) (counter, error) {
	if err := ctx.Err(); err != nil || !w.load(v) {
		return nil, err
	}
	return w.countLoaded(ctx)
}

func (w *workspace) countLoaded(ctx context.Context) (counter, error) {
	var c counter = &w.lattice
	err := w.lattice.build(ctx, &w.rules, &w.root)
	if errors.Is(err, ErrTooLarge) && w.root.open.Len() <= maxSubsetCards && !isBrief(ctx) {
		w.lattice = lattice{size: latticeBudget}
		c, err = countSubsets(ctx, &w.rules, &w.root)
	}
	if err != nil || c.total() == 0 {
		return nil, err
	}
	return c, nil
}
