package pentago

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"cluebot/internal/pool"
	"cluebot/internal/seeded"
)

// Limits say how far a search goes. A zero is no limit, and the first ply is always searched.
type Limits struct {
	Depth int
	// Nodes counts the positions scored, those in playouts too.
	Nodes int64
	Time  time.Duration
	// Playouts is how many random games score a leaf. With none, its lines are counted.
	Playouts int
}

// A Result is the best move at the deepest ply that was searched in full.
type Result struct {
	Move  Move
	Score Score
	Depth int
	Nodes int64
}

// Search deepens a ply at a time. The seed picks among equal moves. Unless
// time runs out, the result is the same on any number of workers.
func Search(ctx context.Context, p Position, limits Limits, seed seeded.Seed) (Result, error) {
	if p.Outcome() != undecided {
		return Result{}, errOver
	}
	n := p.node()
	if cells := n.winningCells(); cells != 0 {
		return Result{Move: Move{Cell: cells.first()}, Score: n.winNow(), Depth: 1}, nil
	}
	timed := ctx
	if limits.Time > 0 {
		var cancel context.CancelFunc
		timed, cancel = context.WithTimeout(ctx, limits.Time)
		defer cancel()
	}
	r := newRoot(ctx, n, limits, seed)
	defer r.close()
	var result Result
	deepest := min(cmp.Or(limits.Depth, cellCount), n.empty().Len())
	for depth := 1; depth <= deepest && !result.Score.IsWin() && !result.Score.IsLoss() && r.deepen(depth); depth++ {
		result = Result{Move: r.moves[0].move(), Score: r.moves[0].score, Depth: depth}
		r.ctx, r.budget = timed, cmp.Or(limits.Nodes, r.budget)
	}
	result.Nodes = r.nodes.Load()
	return result, errors.Join(ctx.Err(), r.failure())
}

// batchSize moves are searched side by side, against the best score before them.
// It is fixed, so the work done does not depend on how many workers share it.
const batchSize = 8

// A root is the first ply of a search, which is where the work is shared out.
type root struct {
	ctx      context.Context
	turnings [twists]turning
	// moves is best first after each ply. Only the first score is sure to be exact.
	moves   []candidate
	workers []worker
	budget  int64
	nodes   atomic.Int64
	stopped atomic.Bool

	// The batch in hand.
	batch     []candidate
	depth     int
	alpha     Score
	allowance int64
	next      atomic.Int32
	start     chan struct{}
	working   sync.WaitGroup
}

type worker struct {
	searcher
	err error
}

func newRoot(ctx context.Context, n node, limits Limits, seed seeded.Seed) *root {
	slots := pool.Slots(ctx, batchSize)
	r := &root{ctx: ctx, budget: math.MaxInt64, workers: make([]worker, len(slots)), start: make(chan struct{})}
	r.moves = n.candidates(&r.turnings, make([]candidate, 0, maxMoves))
	seed.Rand().Shuffle(len(r.moves), func(i, j int) { r.moves[i], r.moves[j] = r.moves[j], r.moves[i] })
	for i := range slots {
		r.workers[i].searcher = searcher{slot: &slots[i], seed: seed, playouts: limits.Playouts}
		if i > 0 {
			go func() {
				for range r.start {
					r.work(&r.workers[i])
					r.working.Done()
				}
			}()
		}
	}
	return r
}

func (r *root) close() { close(r.start) }

// failure is a worker's panic. Running out of time is none.
func (r *root) failure() (err error) {
	for i := range r.workers {
		if !errors.Is(r.workers[i].err, context.DeadlineExceeded) {
			err = errors.Join(err, r.workers[i].err)
		}
	}
	return err
}

// deepen scores every move to a depth, and reports whether it finished.
func (r *root) deepen(depth int) bool {
	r.depth, r.alpha = depth, -infinity
	for first, size := 0, 1; first < len(r.moves); first, size = first+size, batchSize {
		r.batch = r.moves[first:min(first+size, len(r.moves))]
		r.allowance = (r.budget - r.nodes.Load()) / int64(len(r.batch))
		r.runBatch()
		if r.stopped.Load() {
			return false
		}
		for _, m := range r.batch {
			r.alpha = max(r.alpha, m.score)
		}
	}
	// A move that only ties with an earlier one may be worse, so the earlier stays ahead.
	slices.SortStableFunc(r.moves, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
	return true
}

func (r *root) runBatch() {
	// Below this depth, counting lines is quicker than waking a worker.
	const worthSharing = 3
	r.next.Store(0)
	if r.depth >= worthSharing || r.workers[0].playouts > 0 && r.depth > 1 {
		for range min(len(r.workers), len(r.batch)) - 1 {
			r.working.Add(1)
			r.start <- struct{}{}
		}
	}
	r.work(&r.workers[0])
	r.working.Wait()
}

func (r *root) work(w *worker) {
	err := w.slot.Run(r.ctx, func() error {
		for i := int(r.next.Add(1)) - 1; i < len(r.batch) && !r.stopped.Load(); i = int(r.next.Add(1)) - 1 {
			r.scoreMove(&w.searcher, &r.batch[i])
		}
		return nil
	})
	if err != nil {
		w.err = err
		r.stopped.Store(true)
	}
}

// scoreMove starts afresh, so that nothing carries over from whichever move the worker had before.
func (r *root) scoreMove(s *searcher, m *candidate) {
	*s = searcher{ctx: r.ctx, slot: s.slot, seed: s.seed, playouts: s.playouts, limit: r.allowance}
	m.score = s.probe(&r.turnings[m.twist], m.cell, r.depth, r.alpha, infinity)
	r.nodes.Add(s.nodes)
	if s.stopped {
		r.stopped.Store(true)
	}
}

// A Level is how well the engine plays.
type Level string

// The levels.
const (
	easy   Level = "easy"
	medium Level = "medium"
	hard   Level = "hard"
)

// Limits returns a level's search, and false if there is no such level.
func (l Level) Limits() (Limits, bool) {
	switch l {
	case easy:
		return Limits{Depth: 1, Playouts: 8}, true
	case medium:
		return Limits{Depth: 2}, true
	case hard:
		// The nodes usually run out first, and then the seed alone decides the move.
		return Limits{Nodes: 70_000_000, Time: 1900 * time.Millisecond}, true
	}
	return Limits{}, false
}
