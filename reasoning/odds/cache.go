package odds

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"slices"

	"cluebot/clue"
	"cluebot/solver"
)

// A cache remembers the most recently used reports.
//
// A report is a function of the key, and the key of the view, so sharing a
// cache among viewers shows none of them anything that another knows. A private
// view's key names its owner, or a quick answer would confirm a guess at it.
type cache struct {
	*memo[Report]
	workOut func(context.Context, clue.View, int) (Report, error)
}

func newCache(size int) *cache { return &cache{newMemo[Report](size), workOut} }

func (c *cache) report(ctx context.Context, v clue.View, solutions int) (Report, error) {
	return c.get(ctx, keyOf(v, solutions), func() (Report, error) { return c.workOut(ctx, v, solutions) })
}

// Remember works a finding out once for a view, names and history included, while it is in use.
// The finding must depend on the view alone, and have a type of its own. It is shared, so nobody may change it.
func Remember[F any](ctx context.Context, s *Service, v clue.View, find func() (F, error)) (finding F, err error) {
	if s.findings == nil {
		return find()
	}
	hash := sha256.New()
	_, _ = fmt.Fprintf(hash, "%T %d %x", finding, v.Viewer, keyOf(v, 0))
	if err := json.NewEncoder(hash).Encode([]any{v.Players, v.Rule, v.Entries, v.History}); err != nil {
		return finding, err
	}
	found, err := s.findings.get(ctx, key(hash.Sum(nil)), func() (any, error) { return find() })
	if err != nil {
		return finding, err
	}
	return found.(F), nil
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
