package analysis

import (
	"container/list"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"slices"
	"sync"

	"cluebot/clue"
	"cluebot/solver"
)

// A cache remembers the most recently used reports. It is safe for concurrent use.
//
// A report is a function of the key, and the key of the view, so sharing a
// cache among viewers shows none of them anything that another knows. A private
// view's key names its owner, or a quick answer would confirm a guess at it.
type cache struct {
	size    int
	analyze func(context.Context, clue.View, int) (Report, error)

	mu     sync.Mutex
	byKey  map[key]*list.Element
	recent list.List // of *answer, newest first
}

// An answer is a report that is ready or on its way.
type answer struct {
	key    key
	ready  chan struct{}
	report Report
	err    error
}

// errAbandoned stands for a failure that says nothing of the view, such as its asker's deadline.
var errAbandoned = errors.New("analysis abandoned")

func newCache(size int) *cache {
	return &cache{size: size, analyze: analyze, byKey: map[key]*list.Element{}}
}

// report analyzes once for requests that are alike.
func (c *cache) report(ctx context.Context, v clue.View, solutions int) (Report, error) {
	k := keyOf(v, solutions)
	for ctx.Err() == nil {
		a, isNew := c.claim(k)
		if isNew {
			return c.fill(ctx, a, v, solutions)
		}
		select {
		case <-ctx.Done():
			return Report{}, ctx.Err()
		case <-a.ready:
		}
		if !errors.Is(a.err, errAbandoned) {
			return a.report, a.err
		}
	}
	return Report{}, ctx.Err()
}

// claim finds the answer for a key, or adds one that the caller must fill.
func (c *cache) claim(k key) (a *answer, isNew bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if place, ok := c.byKey[k]; ok {
		c.recent.MoveToFront(place)
		return place.Value.(*answer), false
	}
	a = &answer{key: k, ready: make(chan struct{}), err: errAbandoned}
	c.byKey[k] = c.recent.PushFront(a)
	if c.recent.Len() > c.size {
		delete(c.byKey, c.recent.Remove(c.recent.Back()).(*answer).key)
	}
	return a, true
}

func (c *cache) fill(ctx context.Context, a *answer, v clue.View, solutions int) (Report, error) {
	defer c.finish(a)
	report, err := c.analyze(ctx, v, solutions)
	if err == nil || errors.Is(err, errUndecided) {
		a.report, a.err = report, err
	}
	return report, err
}

// finish wakes those who wait. An abandoned answer is dropped first, so that one of them tries again.
func (c *cache) finish(a *answer) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if place, ok := c.byKey[a.key]; ok && place.Value == a && errors.Is(a.err, errAbandoned) {
		c.recent.Remove(place)
		delete(c.byKey, a.key)
	}
	close(a.ready)
}

// A key is a hash of all that a report depends on. Display names are no part of it.
type key [sha256.Size]byte

func keyOf(v clue.View, solutions int) key {
	var k solver.Knowledge
	k.Learn(v)
	data := make([]byte, 0, 1024)
	put := func(words ...uint64) {
		for _, word := range words {
			data = binary.AppendUvarint(data, word)
		}
	}
	put(uint64(max(solutions, 0)), uint64(k.Holders), uint64(len(k.Groups)), uint64(len(k.Clauses)))
	for _, group := range k.Groups {
		put(uint64(group))
	}
	for h := range k.Holders.All() {
		put(uint64(k.Least[h]), uint64(k.Most[h]), uint64(k.May[h]))
	}
	for _, clause := range k.Clauses {
		put(uint64(clause.Holder), uint64(clause.Cards))
	}
	for _, wrong := range k.Wrong {
		put(uint64(wrong))
	}
	if v.Viewer != clue.Nobody && slices.ContainsFunc(v.Entries, func(e clue.Entry) bool { return e.ID.IsPrivate() }) {
		data = append(data, v.Players[v.Viewer].User...)
	}
	return sha256.Sum256(data)
}
