package storage

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	bolt "go.etcd.io/bbolt"

	"cluebot/internal/ident"
)

// Why a record was not returned. Neither spoils the transaction.
var (
	ErrNotFound   = errors.New("no such game")
	ErrUnreadable = errors.New("the stored record is damaged")
)

// A GameID numbers a game, from 1. A number is used again only after a backup is restored.
type GameID uint64

// A Kind says which game is played, like "clue" or "pentago".
type Kind string

// A Stage is how far a game is on its way to deletion.
type Stage string

// The stages of a game.
const (
	Live   Stage = "live"
	Warned Stage = "warned"
	Ended  Stage = "ended"
)

// A Game is a game's state and what it is looked up by. Times come back in UTC.
type Game struct {
	ID      GameID        `json:"-"`
	Kind    Kind          `json:"kind"`
	Channel ident.Channel `json:"channel"`
	// Guild is empty in a direct message.
	Guild   ident.Guild  `json:"guild,omitempty"`
	Members []ident.User `json:"members,omitempty"`
	Stage   Stage        `json:"stage"`
	// Since is the last public activity, or when the game ended.
	Since time.Time `json:"since"`
	// Wake is when a move timer runs out, or zero.
	Wake time.Time `json:"wake,omitzero"`
	// State is stored byte for byte.
	State json.RawMessage `json:"-"`
}

// Game returns a game, [ErrNotFound] or [ErrUnreadable]. With the last, the ID is still set.
func (tx *Tx) Game(id GameID) (Game, error) {
	record := tx.get(gamesBucket, idKey(id))
	if record == nil {
		return Game{}, cmp.Or(tx.err, ErrNotFound)
	}
	g, state, ok := unseal[Game](record)
	if !ok {
		tx.flaws.noteUnreadable(place{gamesBucket, idKey(id)})
		return Game{ID: id}, fmt.Errorf("game %d: %w", id, ErrUnreadable)
	}
	g.ID = id
	if len(state) > 0 {
		g.State = state
	}
	return g, nil
}

// Current returns the newest game of a kind that a channel still has, ended or
// not. It fails as [Tx.Game] does.
func (tx *Tx) Current(channel ident.Channel, kind Kind) (Game, error) {
	ids := tx.GamesAt(channel, kind)
	if len(ids) == 0 {
		return Game{}, cmp.Or(tx.err, ErrNotFound)
	}
	id := ids[len(ids)-1]
	g, err := tx.Game(id)
	if errors.Is(err, ErrNotFound) && !mangled(channelIndex(channel, kind)+idKey(id)) {
		tx.fail(damaged("game %d is in the index but cannot be found", id))
		return g, tx.err
	}
	return g, err
}

// Put saves a game. With ID 0 it is given the next number, and so becomes its
// channel's current game. A deleted game stays deleted: Put returns [ErrNotFound].
func (tx *Tx) Put(g *Game) error {
	if g.Stage != Live && g.Stage != Warned && g.Stage != Ended {
		return fmt.Errorf("a game cannot be saved at stage %q", g.Stage)
	}
	head := *g
	head.Since, head.Wake = g.Since.UTC(), g.Wake.UTC()
	record, err := seal(head, g.State)
	if err != nil {
		return fmt.Errorf("encoding game %d: %w", g.ID, err)
	}
	var old []key
	if g.ID == 0 {
		tx.number(g)
	} else {
		old, err = tx.storedEntries(g.ID)
	}
	if err != nil {
		return err
	}
	tx.reindex(old, entries(g))
	tx.put(gamesBucket, idKey(g.ID), record)
	return tx.err
}

func (tx *Tx) number(g *Game) {
	tx.with(gamesBucket, func(b *bolt.Bucket) error {
		n, err := b.NextSequence()
		g.ID = GameID(n)
		return err
	})
	tx.numbered = append(tx.numbered, g)
}

// Delete removes a game, readable or not, with its index entries and visits.
// Deleting a game that is gone does nothing.
func (tx *Tx) Delete(id GameID) error {
	old, err := tx.storedEntries(id)
	if errors.Is(err, ErrNotFound) {
		return nil
	}
	tx.reindex(old, nil)
	tx.forgetVisitors(id)
	tx.remove(gamesBucket, idKey(id))
	return tx.err
}
