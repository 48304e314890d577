package odds

import (
	"container/list"
	"context"
	"errors"
	"sync"
)

// A memo keeps the most recently used values. It is safe for concurrent use.
type memo[V any] struct {
	size int

	mu     sync.Mutex
	byKey  map[key]*list.Element
	recent list.List // of *answer, newest first
}

// An answer is a value that is ready or on its way.
type answer[V any] struct {
	key   key
	ready chan struct{}
	value V
	err   error
}

// errAbandoned stands for a failure that says nothing of the view, such as its asker's deadline.
var errAbandoned = errors.New("analysis abandoned")

// get computes once for requests that are alike.
func (m *memo[V]) get(ctx context.Context, k key, compute func() (V, error)) (none V, _ error) {
	for ctx.Err() == nil {
		a, isNew := m.claim(k)
		if isNew {
			return m.fill(a, compute)
		}
		select {
		case <-ctx.Done():
			return none, ctx.Err()
		case <-a.ready:
		}
		if !errors.Is(a.err, errAbandoned) {
			return a.value, a.err
		}
	}
	return none, ctx.Err()
}

// claim finds the answer for a key, or adds one that the caller must fill.
func (m *memo[V]) claim(k key) (a *answer[V], isNew bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if place, ok := m.byKey[k]; ok {
		m.recent.MoveToFront(place)
		return place.Value.(*answer[V]), false
	}
	a = &answer[V]{key: k, ready: make(chan struct{}), err: errAbandoned}
	if m.byKey == nil {
		m.byKey = map[key]*list.Element{}
	}
	m.byKey[k] = m.recent.PushFront(a)
	if m.recent.Len() > m.size {
		delete(m.byKey, m.recent.Remove(m.recent.Back()).(*answer[V]).key)
	}
	return a, true
}

func (m *memo[V]) fill(a *answer[V], compute func() (V, error)) (V, error) {
	defer m.finish(a)
	value, err := compute()
	if err == nil || errors.Is(err, errUndecided) {
		a.value, a.err = value, err
	}
	return value, err
}

// finish wakes those who wait. An abandoned answer is dropped first, so that one of them tries again.
func (m *memo[V]) finish(a *answer[V]) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if place, ok := m.byKey[a.key]; ok && place.Value == a && errors.Is(a.err, errAbandoned) {
		m.recent.Remove(place)
		delete(m.byKey, a.key)
	}
	close(a.ready)
}
