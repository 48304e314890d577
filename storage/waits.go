package storage

import "time"

// A Waiter stands for someone who may not start a game for a while.
type Waiter string

const waitKey key = "wait:"

// Wait is when a wait ends, or zero.
func (tx *Tx) Wait(w Waiter) time.Time { return tx.mark(waitKey + key(w)) }

// SetWait sets that time.
func (tx *Tx) SetWait(w Waiter, until time.Time) error { return tx.setMark(waitKey+key(w), until) }

// DropWaits deletes those that are over.
func (tx *Tx) DropWaits(now time.Time) error {
	for _, k := range tx.keys(metaBucket, waitKey) {
		if !tx.mark(k).After(now) {
			tx.remove(metaBucket, k)
		}
	}
	return tx.err
}
