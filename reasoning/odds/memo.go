package odds

import (
	"context"
	"errors"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/singleflight"

	"cluebot/internal/pool"
)

// A memo keeps the most recently used answers. It is safe for concurrent use. A nil one keeps nothing.
type memo[V any] struct {
	recent  *lru.Cache[key, answer[V]]
	flights singleflight.Group
}

type answer[V any] struct {
	value V
	err   error
}

// lasts reports whether anyone else would get the same. A deadline, say, is only its asker's.
func (a answer[V]) lasts() bool { return a.err == nil || errors.Is(a.err, errUndecided) }

// newMemo returns nil unless size is positive.
func newMemo[V any](size int) *memo[V] {
	recent, err := lru.New[key, answer[V]](size)
	if err != nil {
		return nil
	}
	return &memo[V]{recent: recent}
}

// get computes once for requests that are alike. If that fails for the one who began it, the others try again.
func (m *memo[V]) get(ctx context.Context, k key, compute func() (V, error)) (none V, _ error) {
	if m == nil {
		return compute()
	}
	for ctx.Err() == nil {
		if a, kept := m.recent.Get(k); kept {
			return a.value, a.err
		}
		isOwn := false
		flight := m.flights.DoChan(string(k[:]), func() (any, error) {
			isOwn = true
			return m.fill(k, compute), nil
		})
		select {
		case <-ctx.Done():
		case landed := <-flight:
			a := landed.Val.(answer[V])
			if isOwn || a.lasts() {
				return a.value, a.err
			}
		}
	}
	return none, ctx.Err()
}

func (m *memo[V]) fill(k key, compute func() (V, error)) (a answer[V]) {
	defer pool.Recover(&a.err)                  // a panic in DoChan would end the process
	if earlier, kept := m.recent.Get(k); kept { // a flight ended since the caller looked
		return earlier
	}
	a.value, a.err = compute()
	if a.lasts() {
		m.recent.Add(k, a)
	}
	return a
}
