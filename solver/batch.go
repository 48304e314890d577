package solver

import (
	"context"
	"encoding/binary"
	"slices"

	"cluebot/clue"
)

// A Batch solves many views of one setup that differ a little. Those that come down to the same rules
// get the same table, which nobody may change. The zero Batch is ready, and is not for concurrent use.
type Batch struct {
	// Work adds up what the answers have cost, in words of lattice. It is the same on every machine.
	Work   int
	tables map[string]*Table
	key    []byte
}

// The work, beside the lattice's own, of reading an entry and of planning a lattice.
const (
	entryWork = 12
	planWork  = 1500
)

var noDeal = &Table{}

// Solve is [Solve].
func (b *Batch) Solve(ctx context.Context, v clue.View) (*Table, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	w := borrow()
	defer w.release()
	b.Work += entryWork * len(v.Entries)
	if !w.load(v) {
		return noDeal, nil
	}
	b.key = w.appendRules(b.key[:0])
	if table, known := b.tables[string(b.key)]; known {
		return table, nil
	}
	c, err := w.countLoaded(ctx)
	b.Work += planWork + w.lattice.size
	table := noDeal
	if c != nil {
		table, err = tabulate(ctx, c, &w.root)
	}
	if err != nil {
		return nil, err
	}
	if b.tables == nil {
		b.tables = map[string]*Table{}
	}
	b.tables[string(b.key)] = table
	return table, nil
}

// appendRules spells out all that a loaded view leaves to count.
func (w *workspace) appendRules(key []byte) []byte {
	var sorted []clue.CardSet
	for h := range w.rules.holders.All() {
		key = binary.AppendUvarint(key, uint64(w.root.held[h]))
		key = binary.AppendUvarint(key, uint64(w.root.may[h]))
		sorted = append(sorted[:0], w.rules.clauses[h]...)
		slices.Sort(sorted)
		key = binary.AppendUvarint(key, uint64(len(sorted)))
		for _, clause := range sorted {
			key = binary.AppendUvarint(key, uint64(clause))
		}
	}
	return key
}
