package engine

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"

	jsonv2 "github.com/go-json-experiment/json"

	"cluebot/bot/live"
	"cluebot/internal/ident"
	"cluebot/storage"
)

func (e *Engine) blank(record storage.Game) State {
	s := e.kinds[record.Kind].blank()
	*s.game() = Game{
		Game: record, Env: &e.options.Env, state: s, People: map[ident.User]*Person{}, Names: map[ident.User][]string{},
	}
	return s
}

func (e *Engine) read(tx *storage.Tx, id storage.GameID) (State, error) {
	record, err := tx.Game(id)
	if err != nil {
		return nil, err
	}
	return e.decode(tx, record)
}

func (e *Engine) decode(tx *storage.Tx, record storage.Game) (State, error) {
	if _, known := e.kinds[record.Kind]; !known {
		return nil, fmt.Errorf("game %d: %w", record.ID, storage.ErrUnreadable)
	}
	s := e.blank(record)
	// The decoder's message could quote a secret, so it is dropped.
	if jsonv2.Unmarshal(record.State, s) != nil || !s.IsWhole() {
		return nil, fmt.Errorf("game %d: %w", record.ID, storage.ErrUnreadable)
	}
	s.game().noteSuccessor(tx)
	return s, nil
}

// reread gives a game as it is stored now. That is the same value, not decoded again, unless someone has changed it.
func (e *Engine) reread(tx *storage.Tx, known State) (State, error) {
	g := known.game()
	record, err := tx.Game(g.ID)
	if err != nil {
		return nil, err
	}
	if !bytes.Equal(record.State, g.State) {
		return e.decode(tx, record)
	}
	g.Game = record
	g.noteSuccessor(tx)
	return known, nil
}

func (g *Game) noteSuccessor(tx *storage.Tx) {
	isNewer := func(id storage.GameID) bool { return id > g.ID }
	g.Superseded = g.IsOver() && slices.ContainsFunc(tx.GamesAt(g.Channel, g.Kind), isNewer)
}

func save(tx *storage.Tx, s State) (err error) {
	g := s.game()
	for _, seat := range s.Seats() {
		if seat.User != "" && !slices.Contains(g.Names[seat.User], seat.Name) {
			g.Names[seat.User] = append(g.Names[seat.User], seat.Name)
		}
	}
	g.State, err = json.Marshal(s)
	if err != nil {
		return err
	}
	g.Members = users(s)
	if g.Payer != "" {
		g.Members = append(g.Members, g.Payer.account())
	}
	return tx.Put(&g.Game)
}

// Load reads a game.
func (e *Engine) Load(id storage.GameID) (g State, err error) {
	err = e.options.Store.View(func(tx *storage.Tx) error {
		g, err = e.read(tx, id)
		return err
	})
	return g, err
}

// Update commits a change to a game, then queues the live messages that it outdated.
func (e *Engine) Update(id storage.GameID, change func(State) error) (g State, err error) {
	err = e.transact(func(t *transaction) error {
		g, err = e.read(t.Tx, id)
		if err != nil {
			return err
		}
		return t.change(g, change)
	})
	if err != nil {
		return nil, err
	}
	return g, nil
}

// A transaction remembers the games that it changes, and how their surfaces were.
type transaction struct {
	*storage.Tx
	changed []changedGame
}

type changedGame struct {
	game   State
	before live.Stamps
}

func (e *Engine) transact(run func(*transaction) error) error {
	var t transaction
	err := e.options.Store.Update(func(tx *storage.Tx) error {
		t.Tx = tx
		return run(&t)
	})
	if err != nil {
		return err
	}
	for _, c := range t.changed {
		e.courier.Refresh(c.game, c.before)
		e.revisions.check(c.game.game().ID, c.game)
	}
	return nil
}

func (t *transaction) change(g State, apply func(State) error) error {
	before, wasDecided := live.StampsOf(g), g.game().Ending == ByPlay
	if err := apply(g); err != nil {
		return err
	}
	settle(g)
	if err := score(t.Tx, g, wasDecided); err != nil {
		return err
	}
	return t.put(g, before)
}

func (t *transaction) put(g State, before live.Stamps) error {
	t.changed = append(t.changed, changedGame{g, before})
	return save(t.Tx, g)
}

// subjects is the engine's side of delivery.
type subjects struct{ *Engine }

func (e subjects) Subject(id storage.GameID) (live.Subject, error) { return e.Load(id) }

func (e subjects) Note(id storage.GameID, change func(live.Subject)) error {
	return e.options.Store.Update(func(tx *storage.Tx) error {
		g, err := e.read(tx, id)
		if err != nil {
			return err
		}
		change(g)
		return save(tx, g)
	})
}

func (e subjects) ChannelGone(id storage.GameID) error {
	if g, err := e.Load(id); err != nil || !e.departure(g.game().Guild).IsZero() {
		return err // the channel may be there again when the bot is
	}
	_, err := e.Update(id, closeByHand)
	return err
}
