package storage

import (
	"errors"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"

	"cluebot/internal/ident"
	"cluebot/internal/longrun"
)

func TestCompactionBesideWritersMatchesTheModel(t *testing.T) {
	s, rng := newStore(t), rand.New(rand.NewPCG(7, 0))
	m := model{0, map[GameID]Game{}, map[ident.User][]GameID{}, map[Owner][]Deck{}}
	var (
		group   sync.WaitGroup
		done    atomic.Bool
		updates atomic.Int64
	)
	errUndone := errors.New("roll back")
	for range 3 {
		group.Go(func() {
			for !done.Load() {
				// Updates run one at a time, which guards the model too.
				err := s.Update(func(tx *Tx) error {
					next := m.clone()
					next.step(t, rng, tx)
					if rng.IntN(5) == 0 {
						return errUndone
					}
					m = next
					updates.Add(1)
					return nil
				})
				if err != nil && !errors.Is(err, errUndone) {
					t.Error(err)
				}
			}
		})
	}
	stop := func() { done.Store(true); group.Wait() }
	defer stop()
	for range longrun.Count(3, 15) {
		wantErr(t, s.Compact(), nil)
		update(t, s, func(tx *Tx) error { m.compare(t, tx); return nil })
	}
	stop()
	view(t, reopen(t, s), func(tx *Tx) { m.compare(t, tx) })
	if updates.Load() == 0 {
		t.Error("no update ran beside the compactions")
	}
}
