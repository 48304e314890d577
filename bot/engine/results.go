package engine

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"cluebot/internal/i18n"
	"cluebot/storage"
)

// A Contest is a way to play whose results are kept.
type Contest struct {
	// Name is stored with each result, so it never changes.
	Name  string
	Title i18n.Sentence
}

// Key names the contest in storage, where games against computers are apart.
func (c Contest) Key(againstComputers bool) storage.Contest {
	if againstComputers {
		return storage.Contest(c.Name + "/computers")
	}
	return storage.Contest(c.Name)
}

// A Result is how play decided a game.
type Result struct {
	// Winners lists the seats that won, of which there may be none. Feat is theirs.
	Winners []int
	Feat    storage.Feat
	// Quitters have lost, although they have no seat any more.
	Quitters []Seat
	// Contest is where the result is kept, if anywhere.
	Contest storage.Contest
	// Day is when the day began, if the game is that day's puzzle.
	Day time.Time
}

// scored says what a game has in the records, so that it can be taken back.
type scored struct {
	Contest storage.Contest `json:"contest"`
	Round   storage.Round   `json:"round"`
	Winners []int           `json:"winners,omitempty"`
}

// score follows a change, before which the game may have been decided already. A game
// that came in decided, by import or from a time without records, is left out of them.
func score(tx *storage.Tx, s State, wasDecided bool) (err error) {
	g := s.game()
	if g.Ending != ByPlay && g.Scored == nil {
		return nil
	}
	result, _ := s.Result()
	old := g.Scored
	if wasDecided && g.Ending == ByPlay && (old == nil || slices.Equal(old.Winners, result.Winners)) {
		return nil
	}
	g.Scored = nil
	if old != nil {
		for _, user := range users(s) {
			own := storage.Book{User: user, Contest: old.Contest}
			err = errors.Join(err, tx.Retract(own, old.Round),
				tx.Retract(storage.Book{User: user, Guild: g.Guild, Contest: old.Contest}, old.Round))
		}
	}
	if g.Ending != ByPlay || result.Contest == "" {
		return err
	}
	g.Scored = &scored{
		result.Contest, storage.Round{At: g.Since.UTC().Truncate(time.Second), Game: g.ID}, result.Winners,
	}
	if !result.Day.IsZero() {
		g.Scored.Round = storage.Round{At: result.Day}
	}
	return errors.Join(err, record(tx, s, result))
}

// record leaves out guests, who could never ask to be forgotten, and those who were only named.
func record(tx *storage.Tx, s State, result Result) (err error) {
	g := s.game()
	for i, seat := range slices.Concat(s.Seats(), result.Quitters) {
		if !g.TakesPart(seat.User) || g.IsSolo() && seat.User != g.Host {
			continue
		}
		r := storage.Result{Name: seat.Name, Won: slices.Contains(result.Winners, i)}
		if p := g.People[seat.User]; p != nil {
			r.Name = cmp.Or(p.Name, r.Name)
		}
		err = errors.Join(err,
			tx.Record(storage.Book{User: seat.User, Contest: result.Contest}, g.Scored.Round, withFeat(r, result)))
		if !g.IsSolo() {
			err = errors.Join(err,
				tx.Record(storage.Book{User: seat.User, Guild: g.Guild, Contest: result.Contest}, g.Scored.Round, r))
		}
	}
	return err
}

func withFeat(r storage.Result, result Result) storage.Result {
	if r.Won {
		r.Feat = result.Feat
	}
	return r
}
