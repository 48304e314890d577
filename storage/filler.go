package storage

import (
	"bytes"
	"errors"
	"io/fs"
	"os"

	bolt "go.etcd.io/bbolt"
)

// A filler writes a copy. It commits every few megabytes, so that memory does
// not grow with the file, and no long sync delays those of the live one.
type filler struct {
	db      *database
	tx      *bolt.Tx
	pending int
	// fill is how full pages are left.
	fill float64
}

const bytesPerCommit = 4 << 20

func newFiller(path string, mapSize int) (*filler, error) {
	if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	db, err := lock(path, mapSize)
	if err != nil {
		_ = os.Remove(path)
		return nil, err
	}
	return &filler{db: db, fill: 1}, nil
}

func (f *filler) write(name bucket, size int, change func(*bolt.Bucket) error) (err error) {
	if f.tx == nil {
		f.tx, err = f.db.Begin(true)
		if err != nil {
			return err
		}
	}
	b := f.tx.Bucket([]byte(name))
	if b == nil {
		b, err = f.tx.CreateBucket([]byte(name))
		if err != nil {
			return err
		}
	}
	b.FillPercent = f.fill
	if err := change(b); err != nil {
		return err
	}
	const bookkeeping = 128 // what bbolt holds in memory beside each key
	f.pending += size + bookkeeping
	if f.pending >= bytesPerCommit {
		return f.commit()
	}
	return nil
}

func (f *filler) put(name bucket, k, v []byte) error {
	return f.write(name, len(k)+len(v), func(b *bolt.Bucket) error { return b.Put(k, bytes.Clone(v)) })
}

func (f *filler) remove(name bucket, k []byte) error {
	return f.write(name, len(k), func(b *bolt.Bucket) error { return b.Delete(k) })
}

func (f *filler) setSequence(name bucket, sequence uint64) error {
	return f.write(name, 0, func(b *bolt.Bucket) error { return b.SetSequence(sequence) })
}

func (f *filler) commit() error {
	tx := f.tx
	f.tx, f.pending = nil, 0
	if tx == nil {
		return nil
	}
	return tx.Commit()
}

// settle commits, and zeroes the free pages, which may hold what was deleted
// during the copy. An empty commit then makes both meta pages describe the
// whole copy, so that damage to either loses nothing.
func (f *filler) settle() error {
	if err := f.commit(); err != nil {
		return err
	}
	now, err := f.db.newest()
	if err != nil {
		return err
	}
	w, err := now.walk()
	if err != nil {
		return err
	}
	free, err := w.free()
	if err != nil {
		return err
	}
	page := make([]byte, now.pageSize)
	for _, id := range free {
		if err := now.readAt(page, id); err != nil {
			return err
		}
		if !isZero(page) {
			clear(page)
			if _, err := now.file.WriteAt(page, int64(id)*now.pageSize); err != nil {
				return err
			}
		}
	}
	return f.db.Update(func(*bolt.Tx) error { return nil })
}

// verify reads the copy back.
func (f *filler) verify() error {
	written, err := f.db.newest()
	if err == nil {
		err = written.check(newFlaws(), nil)
	}
	if err != nil {
		// Not wrapped, since the original is sound and needs no restoring.
		return errors.New("the copy did not read back as it was written: check the disk")
	}
	return nil
}

// discard removes the copy, which may be what filled the disk.
func (f *filler) discard() {
	if f.tx != nil {
		_ = f.tx.Rollback()
	}
	path := f.db.file.Name()
	_, _ = f.db.Close(), os.Remove(path)
}
