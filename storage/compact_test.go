package storage

import (
	"errors"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"

	"cluebot/internal/ident"
)

func TestCompactionBesideWritersMatchesTheModel(t *testing.T) {
	s, rng := newStore(t), rand.New(rand.NewPCG(7, 0))
	m := model{0, map[GameID]Game{}, map[ident.User][]GameID{}, map[Owner][]Deck{}}
	var (
		group     sync.WaitGroup
		done      atomic.Bool
		journaled int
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
					if tx.journal != nil {
						journaled++
					}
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
	for range 15 {
		wantErr(t, s.Compact(), nil)
		update(t, s, func(tx *Tx) error { m.compare(t, tx); return nil })
	}
	stop()
	view(t, reopen(t, s), func(tx *Tx) { m.compare(t, tx) })
	if journaled == 0 {
		t.Error("no update ran during a compaction")
	}
}

func TestWhatIsDeletedDuringACompactionLeavesNoBytes(t *testing.T) {
	s := newStore(t)
	branchOfGames(t, s)
	gone := add(t, s, string(make([]byte, 50_000))+secret)
	fresh, err := newFiller(s.path+partSuffix, 0)
	wantErr(t, err, nil)
	defer fresh.discard()
	later := &journal{written: map[place]bool{}}
	wantErr(t, s.copyInto(fresh, later), nil)
	same(t, "copied", holdsSecret(t, s.path+partSuffix), true)
	update(t, s, func(tx *Tx) error { return tx.Delete(gone.ID) })
	wantErr(t, s.catchUp(fresh, later.take()), nil)
	same(t, "left", holdsSecret(t, s.path+partSuffix), false)
	wantErr(t, fresh.verify(), nil)
}
