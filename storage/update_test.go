package storage

import (
	"errors"
	"fmt"
	"runtime"
	"sync"
	"testing"

	"cluebot/internal/ident"
)

func commits(t *testing.T, s *Store) (id int) {
	view(t, s, func(tx *Tx) { id = tx.bolt.ID() })
	return id
}

func TestUpdatesThatShareACommitFailAlone(t *testing.T) {
	const updates = 9
	s, errChanged := newStore(t), errors.New("changed my mind")
	first := add(t, s, "first")
	before, release := commits(t, s), s.holdUpdates()
	var group sync.WaitGroup
	for i := range updates {
		group.Go(func() {
			defer func() { _ = recover() }()
			err := s.Update(func(tx *Tx) error {
				g := sample(fmt.Sprint(i))
				g.Channel = ident.Channel(fmt.Sprint(i))
				if err := tx.Put(g); err != nil || i%3 == 0 {
					return err
				}
				if err := errors.Join(tx.Visit("cy", g.ID), tx.Delete(first.ID)); err != nil || i%3 == 1 {
					return errors.Join(err, errChanged)
				}
				panic("boom")
			})
			if (err == nil) != (i%3 == 0) {
				t.Errorf("update %d: %v", i, err)
			}
		})
	}
	for s.waiting.Load() < updates {
		runtime.Gosched()
	}
	release()
	group.Wait()
	same(t, "commits", commits(t, s), before+1)
	view(t, reopen(t, s), func(tx *Tx) {
		sameIDs(t, "games", tx.GamesOf("ann"), []GameID{1, 2, 3, 4})
		sameIDs(t, "visits", tx.Visited("cy"), nil)
		got, _ := tx.Game(first.ID)
		same(t, "the first game", got, *first)
		for i := range updates {
			same(t, fmt.Sprint("games of update ", i),
				len(tx.GamesAt(ident.Channel(fmt.Sprint(i)), "clue")) == 1, i%3 == 0)
		}
	})
}
