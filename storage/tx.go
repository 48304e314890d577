package storage

import (
	"bytes"

	bolt "go.etcd.io/bbolt"
)

type bucket string

const (
	metaBucket     bucket = "meta"
	gamesBucket    bucket = "games"    // id → record
	indexBucket    bucket = "index"    // tag, fields, id → nothing
	visitsBucket   bucket = "visits"   // user, id → rank among that user's visits
	visitorsBucket bucket = "visitors" // id, user → nothing
	decksBucket    bucket = "decks"    // owner → record
	recordsBucket  bucket = "records"  // tag, fields → record or nothing
)

func allBuckets() []bucket {
	return []bucket{metaBucket, gamesBucket, indexBucket, visitsBucket, visitorsBucket, decksBucket, recordsBucket}
}

// A Tx is a transaction, valid only inside the function that was given it and
// on that goroutine. What its methods return is the caller's to keep. If the
// file fails under any of them, View or Update returns that failure.
type Tx struct {
	bolt *bolt.Tx
	err  error // the first failure; later steps do nothing
	// changed stays false if nothing was written, which saves a commit.
	changed bool
	// numbered lists the games that got their ids in this transaction.
	numbered []*Game
	flaws    *flaws
}

func (tx *Tx) run(fn func(*Tx) error) error {
	err := fn(tx)
	if tx.err != nil {
		return tx.err
	}
	return err
}

func (tx *Tx) with(name bucket, fn func(*bolt.Bucket) error) {
	if tx.err == nil {
		tx.fail(guard(func() error { return fn(tx.bolt.Bucket([]byte(name))) }))
	}
}

func (tx *Tx) fail(err error) {
	tx.err = err
	if tx.flaws != nil {
		_ = tx.flaws.note(err)
	}
}

// get returns a copy of a value, or nil.
func (tx *Tx) get(name bucket, k key) (value []byte) {
	tx.with(name, func(b *bolt.Bucket) error {
		value = bytes.Clone(b.Get([]byte(k)))
		return nil
	})
	return value
}

func (tx *Tx) put(name bucket, k key, value []byte) {
	tx.changed = true
	tx.with(name, func(b *bolt.Bucket) error { return b.Put([]byte(k), value) })
}

func (tx *Tx) remove(name bucket, k key) {
	tx.changed = true
	tx.with(name, func(b *bolt.Bucket) error { return b.Delete([]byte(k)) })
}

// scan visits the keys that start with prefix, in order, until visit returns
// false. visit must not write: that would make the cursor skip keys.
func (tx *Tx) scan(name bucket, prefix key, visit func(key) bool) {
	tx.with(name, func(b *bolt.Bucket) error {
		c, start := b.Cursor(), []byte(prefix)
		for k, _ := c.Seek(start); k != nil && bytes.HasPrefix(k, start); k, _ = c.Next() {
			if !visit(key(k)) {
				break
			}
		}
		return nil
	})
}

func (tx *Tx) keys(name bucket, prefix key) (keys []key) {
	tx.scan(name, prefix, func(k key) bool {
		keys = append(keys, k)
		return true
	})
	return keys
}
