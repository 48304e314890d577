package storage

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/fnv"
	"math"
	"os"
)

// This file reads bbolt's pages without bbolt, which trusts them: its cursors
// and its own Check follow a bad page number round a loop until the stack
// overflows. Here no page is read twice and every offset is bounded. Reading
// with ReadAt also keeps the file out of the process's resident memory.

// bbolt's layout, in the machine's byte order.
const (
	pageHeaderSize   = 16 // id, kind, count, overflow
	elementSize      = 16 // leaf: flags, offset, key size, value size; branch: offset, key size, child
	bucketHeaderSize = 16 // root page, or 0 if the page follows inline; sequence
	metaSize         = 64 // the last 8 are a checksum of the rest

	branchPage   = 0x01
	leafPage     = 0x02
	freelistPage = 0x10
	bucketFlag   = 0x01

	noFreelist = math.MaxUint64
	maxDepth   = 64
)

var native = binary.NativeEndian

type pageID uint64

func damaged(format string, args ...any) error {
	return fmt.Errorf("%w (%w)", ErrDamaged, fmt.Errorf(format, args...))
}

// A pageFile is a bbolt file, as plain bytes.
type pageFile struct {
	file     *os.File
	pageSize int64
}

func (f pageFile) readAt(into []byte, id pageID) error {
	_, err := f.file.ReadAt(into, int64(id)*f.pageSize)
	if err != nil && !errors.Is(err, os.ErrClosed) {
		return damaged("page %d cannot be read: %w", id, err)
	}
	return err
}

// A snapshot is the file as one commit left it. Its pages stay as they are
// while nothing writes, or while a transaction from that commit is open.
type snapshot struct {
	pageFile
	root, freelist, end pageID
	commit              uint64
	// alone means that the other of the two meta pages is damaged. It may have been the newer.
	alone bool
}

// newest picks a meta page as bbolt does.
func (f pageFile) newest() (snapshot, error) {
	var newest snapshot
	valid := 0
	for id := range pageID(2) {
		var page [pageHeaderSize + metaSize]byte
		if err := f.readAt(page[:], id); err != nil {
			return snapshot{}, err
		}
		meta, sum := page[pageHeaderSize:], fnv.New64a()
		_, _ = sum.Write(meta[:metaSize-8])
		if sum.Sum64() != native.Uint64(meta[metaSize-8:]) {
			continue
		}
		field := func(at int) pageID { return pageID(native.Uint64(meta[at:])) }
		if commit := native.Uint64(meta[48:]); valid == 0 || commit > newest.commit {
			newest = snapshot{pageFile: f, root: field(16), freelist: field(32), end: field(40), commit: commit}
		}
		valid++
	}
	if valid == 0 {
		return snapshot{}, damaged("both meta pages are spoilt")
	}
	newest.alone = valid == 1
	return newest, nil
}

// A visitor is given a bucket's keys in order. The bytes are valid only during the call.
type visitor func(k, v []byte) error

// A walk is one pass over a snapshot.
type walk struct {
	snapshot
	seen []bool
	// spare holds buffers to use again.
	spare [][]byte
}

func (s snapshot) walk() (*walk, error) {
	info, err := s.file.Stat()
	if err != nil {
		return nil, err
	}
	if s.end < 2 || s.end > pageID(info.Size()/s.pageSize) {
		return nil, damaged("it is cut short")
	}
	w := &walk{snapshot: s, seen: make([]bool, s.end)}
	w.seen[0], w.seen[1] = true, true
	return w, nil
}

func (w *walk) claim(id pageID) error {
	if id >= w.end || w.seen[id] {
		return damaged("page %d is out of range or used twice", id)
	}
	w.seen[id] = true
	return nil
}

// read claims a page with its overflow, and returns their bytes.
func (w *walk) read(id pageID) ([]byte, error) {
	if err := w.claim(id); err != nil {
		return nil, err
	}
	var page []byte
	if last := len(w.spare) - 1; last >= 0 {
		page, w.spare = w.spare[last][:w.pageSize], w.spare[:last]
	} else {
		page = make([]byte, w.pageSize)
	}
	if err := w.readAt(page, id); err != nil {
		return nil, err
	}
	if pageID(native.Uint64(page)) != id {
		return nil, damaged("page %d is blank or out of place", id)
	}
	overflow := pageID(native.Uint32(page[12:]))
	for i := range overflow {
		if err := w.claim(id + 1 + i); err != nil {
			return nil, err
		}
	}
	page = append(page, make([]byte, int64(overflow)*w.pageSize)...)
	return page, w.readAt(page[w.pageSize:], id+1)
}

// buckets visits each bucket for which enter returns a visitor.
func (w *walk) buckets(enter func(name bucket, sequence uint64) (visitor, error)) error {
	root := tree{walk: w, flags: bucketFlag, visit: func(name, value []byte) error {
		if len(value) < bucketHeaderSize {
			return damaged("a bucket's header is cut short")
		}
		visit, err := enter(bucket(name), native.Uint64(value[8:]))
		if visit == nil || err != nil {
			return err
		}
		t, inline := tree{walk: w, visit: visit}, value[bucketHeaderSize:]
		switch id := pageID(native.Uint64(value)); {
		case id != 0 && len(inline) == 0:
			return t.descend(id, nil, 0)
		case id == 0 && len(inline) >= pageHeaderSize && native.Uint16(inline[8:]) == leafPage:
			return t.elements(0, inline, nil, 0)
		}
		return damaged("a bucket's header is spoilt")
	}}
	return root.descend(w.root, nil, 0)
}

// free claims the freelist and the pages on it, and returns those.
func (w *walk) free() (ids []pageID, err error) {
	page, err := w.read(w.freelist)
	if err != nil {
		return nil, err
	}
	count, list := uint64(native.Uint16(page[10:])), page[pageHeaderSize:]
	if count == math.MaxUint16 {
		count, list = native.Uint64(list), list[8:]
	}
	if native.Uint16(page[8:]) != freelistPage || count > uint64(len(list)/8) {
		return nil, damaged("the list of free pages is spoilt")
	}
	for i := range count {
		ids = append(ids, pageID(native.Uint64(list[8*i:])))
		if err := w.claim(ids[i]); err != nil {
			return nil, err
		}
	}
	return ids, nil
}

// finish checks, after every bucket was visited, that all other pages are free.
func (w *walk) finish() error {
	if w.freelist == noFreelist {
		return nil // bbolt's repair tool drops the list, and opening rebuilds it
	}
	if _, err := w.free(); err != nil {
		return err
	}
	for id, seen := range w.seen {
		if !seen {
			return damaged("page %d is neither in use nor free", id)
		}
	}
	return nil
}

// A tree is one bucket's part of a walk.
type tree struct {
	*walk
	flags uint32 // of every leaf element
	visit visitor
	last  []byte
}

// descend visits a page, which must begin with the key that its parent gives, if it has one.
func (t *tree) descend(id pageID, first []byte, depth int) error {
	page, err := t.read(id)
	if err != nil {
		return err
	}
	defer func() { t.spare = append(t.spare, page) }()
	return t.elements(id, page, first, depth)
}

// elements relies on bbolt packing keys and values straight after the elements,
// into a zeroed page. So a wrong count, offset or size shows as a gap.
func (t *tree) elements(id pageID, page, first []byte, depth int) error {
	spoilt := func() error { return damaged("page %d is spoilt", id) }
	kind, count := native.Uint16(page[8:]), int64(native.Uint16(page[10:]))
	next := pageHeaderSize + count*elementSize
	if kind != leafPage && (kind != branchPage || count == 0) || next > int64(len(page)) || depth > maxDepth ||
		count == 0 && !isZero(page[next:]) {
		return spoilt()
	}
	for i := range count {
		at := pageHeaderSize + i*elementSize
		field := func(n int64) int64 { return int64(native.Uint32(page[at+4*n:])) }
		offset, keySize, valueSize := field(0), field(1), int64(0)
		if kind == leafPage {
			offset, keySize, valueSize = field(1), field(2), field(3)
		}
		if at+offset != next || keySize == 0 || next+keySize+valueSize > int64(len(page)) {
			return spoilt()
		}
		k, v := page[next:][:keySize], page[next+keySize:][:valueSize]
		next += keySize + valueSize
		var err error
		switch {
		case i == 0 && first != nil && !bytes.Equal(k, first):
			err = spoilt()
		case kind == branchPage:
			err = t.descend(pageID(native.Uint64(page[at+8:])), k, depth+1)
		case field(0) != int64(t.flags) || bytes.Compare(t.last, k) >= 0:
			err = spoilt()
		default:
			t.last = append(t.last[:0], k...)
			err = t.visit(k, v)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func isZero(b []byte) bool { return bytes.Count(b, []byte{0}) == len(b) }
