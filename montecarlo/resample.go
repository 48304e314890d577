package montecarlo

import (
	"context"
	"math"

	"cluebot/clue"
	"cluebot/internal/pool"
	"cluebot/internal/seeded"
	"cluebot/solver"
)

const (
	// oversample is how many effective draws are sought for each deal wanted.
	oversample = 4
	// spareChunks is how many more chunks may be drawn to make up for uneven weights.
	spareChunks = 256
	// batchChunks is how many are drawn between looks at the weights.
	batchChunks = 8
)

// Draw fills deals with equally weighted deals that fit a view, by picking among
// weighted draws. They are close to uniform, but repeat when a few draws carry
// most of the weight; [solver.Draw] is exact where it can be used. The error is
// [solver.ErrContradiction] if no deal fits, and [solver.ErrUndecided] if no draw did.
func Draw(ctx context.Context, v clue.View, seed uint64, deals []clue.Deal) error {
	s, err := newSampler(ctx, v, seeded.Seed(seed))
	if err != nil || len(deals) == 0 {
		return err
	}
	ends, err := s.weighChunks(ctx, oversample*len(deals))
	if err != nil {
		return err
	}
	total := ends[len(ends)-1]
	if total == 0 {
		return solver.ErrUndecided
	}
	// Lay the draws end to end, each as long as its weight, and pick at even
	// intervals. Repeating a chunk from its seed saves storing its draws.
	rng := s.seed.Split(resampleStream).Rand()
	offset := rng.Float64()
	picksBefore := func(length float64) int {
		return min(int(math.Floor(length/total*float64(len(deals))+offset)), len(deals))
	}
	err = pool.Each(ctx, len(ends)-1, func(chunk int) error {
		next, sum := picksBefore(ends[chunk]), 0.0
		s.eachDraw(chunk, func(d *draw) {
			sum += d.weight
			for end := picksBefore(ends[chunk] + sum); next < end; next++ {
				deals[next] = d.deal
			}
		})
		return nil
	})
	rng.Shuffle(len(deals), func(i, j int) { deals[i], deals[j] = deals[j], deals[i] })
	return err
}

// weighChunks draws chunks until they are worth enough, and returns their running total weight, from 0.
func (s *sampler) weighChunks(ctx context.Context, effective int) ([]float64, error) {
	var all moments
	ends := []float64{0}
	for first := 0; all.effective() < float64(effective) &&
		first < effective/chunkDraws+spareChunks; first += batchChunks {
		var batch [batchChunks]moments
		err := pool.Each(ctx, batchChunks, func(i int) error {
			var m moments
			s.eachDraw(first+i, func(d *draw) { m.add(d.weight) })
			batch[i] = m
			return nil
		})
		if err != nil {
			return nil, err
		}
		for _, m := range batch {
			all.merge(m)
			ends = append(ends, all.sum)
		}
	}
	return ends, nil
}

func (s *sampler) eachDraw(chunk int, visit func(*draw)) {
	var d draw
	rng := s.chunkSeed(chunk).Fast()
	for range chunkDraws {
		s.draw(&rng, &d)
		visit(&d)
	}
}
