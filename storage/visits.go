package storage

import (
	"cmp"
	"encoding/binary"
	"slices"

	bolt "go.etcd.io/bbolt"

	"cluebot/internal/ident"
)

const rankSize = 8

type visit struct {
	game GameID
	rank uint64 // higher is newer
}

// Visit marks the game in which a user last ran a command, or returns
// [ErrNotFound]. Visiting the same game again writes nothing.
func (tx *Tx) Visit(user ident.User, id GameID) error {
	var newest visit
	if visits := tx.visits(user); len(visits) > 0 {
		newest = visits[0]
		if newest.game == id {
			return tx.err
		}
	}
	if tx.get(gamesBucket, idKey(id)) == nil {
		return cmp.Or(tx.err, ErrNotFound)
	}
	tx.put(visitsBucket, textKey(user)+idKey(id), binary.BigEndian.AppendUint64(nil, newest.rank+1))
	tx.put(visitorsBucket, idKey(id)+textKey(user), nil)
	return tx.err
}

// Visited lists the games that a user has visited and that still exist, the latest visit first.
func (tx *Tx) Visited(user ident.User) (ids []GameID) {
	for _, v := range tx.visits(user) {
		ids = append(ids, v.game)
	}
	return ids
}

// ForgetVisits removes every visit by a user.
func (tx *Tx) ForgetVisits(user ident.User) error {
	for _, v := range tx.visits(user) {
		tx.unvisit(textKey(user), v.game)
	}
	return tx.err
}

func (tx *Tx) forgetVisitors(id GameID) {
	for _, k := range tx.keys(visitorsBucket, idKey(id)) {
		tx.unvisit(k[idSize:], id)
	}
}

func (tx *Tx) unvisit(user key, id GameID) {
	tx.remove(visitsBucket, user+idKey(id))
	tx.remove(visitorsBucket, idKey(id)+user)
}

func (tx *Tx) visits(user ident.User) (visits []visit) {
	keys := tx.keys(visitsBucket, textKey(user))
	tx.with(visitsBucket, func(b *bolt.Bucket) error {
		for _, k := range keys {
			visits = append(visits, visit{k.id(), binary.BigEndian.Uint64(b.Get([]byte(k)))})
		}
		return nil
	})
	slices.SortFunc(visits, func(a, b visit) int { return cmp.Compare(b.rank, a.rank) })
	return visits
}
