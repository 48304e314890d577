package storage

import (
	"encoding/binary"
	"fmt"
	"time"

	"cluebot/internal/ident"
)

// A Contest is what wins are counted in, like Pentago against the bot.
type Contest string

// A Round is one playing of a contest. Rounds sort by time.
type Round struct {
	// At is when a game ended, to the second, or when a day began.
	At time.Time `json:"at"`
	// Game is 0 for a day's puzzle, which everybody plays apart.
	Game GameID `json:"game,omitempty"`
}

const day = 24 * time.Hour

func (r Round) key() key { return idKey(GameID(r.At.Unix())) + idKey(r.Game) }

const roundSize = 2 * idSize

func roundOf(k key) Round {
	return Round{time.Unix(int64(k[:idSize].id()), 0).UTC(), k[:roundSize].id()}
}

// A Book holds one person's results in one contest: those in a server or, without one, all of them.
type Book struct {
	User    ident.User
	Guild   ident.Guild
	Contest Contest
}

// A Result is how one person did in one round.
type Result struct {
	Name string `json:"name"`
	Won  bool   `json:"won,omitempty"`
	Feat
}

// A Feat is what some contests keep besides the win.
type Feat struct {
	// Late counts the turns that the winner let pass when they could have won.
	Late  *int `json:"late,omitempty"`
	Tries int  `json:"tries,omitempty"`
	Steps int  `json:"steps,omitempty"`
}

// FullPoints are for a puzzle solved at the first try, with no help.
const FullPoints = 10

// Points are what a puzzle's result is worth. A wrong try costs 3, and a step of the proof 2.
func (r Result) Points() int {
	if !r.Won || r.Tries == 0 {
		return 0
	}
	return max(1, FullPoints-3*(r.Tries-1)-2*r.Steps)
}

// Records share one bucket, told apart by their first byte.
const (
	resultsTag   key = "r" // book, round → result
	talliesTag   key = "t" // book → tally
	entrantsTag  key = "e" // server, contest, round, won, user → nothing
	leadersTag   key = "l" // server, contest, rank, user → nothing
	roundsTag    key = "n" // server, contest → number of rounds
	daysWonTag   key = "d" // server, contest, day from the latest → nothing
	bulletinsTag key = "b" // server → bulletin
)

func (b Book) key() key    { return textKey(b.User) + textKey(b.Guild) + textKey(b.Contest) }
func (b Book) league() key { return textKey(b.Guild) + textKey(b.Contest) }

func (b Book) entrant(r Round, won bool) key {
	return entrantsTag + b.league() + r.key() + wonKey(won) + key(b.User)
}

// wonKey puts the winners first.
func wonKey(won bool) key {
	if won {
		return "0"
	}
	return "1"
}

// cutText reverses textKey.
func cutText[S ~string](k key) (S, key) {
	length, size := binary.Uvarint([]byte(k))
	k = k[max(size, 0):]
	length = min(length, uint64(len(k)))
	return S(k[:length]), k[length:]
}

func readRecord[T any](tx *Tx, k key) (value T, ok bool) {
	record := tx.get(recordsBucket, k)
	value, _, ok = unseal[T](record)
	if !ok && record != nil {
		tx.flaws.noteUnreadable(place{recordsBucket, k})
	}
	return value, ok
}

func writeRecord[T any](tx *Tx, k key, value T) {
	record, err := seal(value, nil)
	if err != nil {
		tx.fail(fmt.Errorf("encoding a record: %w", err))
	}
	tx.put(recordsBucket, k, record)
}

func (tx *Tx) firstRecord(prefix key) (first key, found bool) {
	tx.scan(recordsBucket, prefix, func(k key) bool {
		first, found = k, true
		return false
	})
	return first, found
}

// ResultOf returns a book's result for a round, if it has one.
func (tx *Tx) ResultOf(b Book, r Round) (Result, bool) {
	return readRecord[Result](tx, resultsTag+b.key()+r.key())
}

// Record enters a result, unless the book has one for that round.
func (tx *Tx) Record(b Book, r Round, result Result) error {
	if _, has := tx.ResultOf(b, r); has {
		return nil
	}
	old := tx.Tally(b)
	writeRecord(tx, resultsTag+b.key()+r.key(), result)
	if b.Guild != "" {
		tx.countingRounds(b, r, func() { tx.put(recordsBucket, b.entrant(r, result.Won), nil) })
	}
	if r.key() > old.Last.key() || old.Games == 0 {
		tx.putTally(b, old, old.with(r, result))
	} else {
		tx.putTally(b, old, tx.recount(b))
	}
	return tx.err
}

// Retract takes a round's result out of a book, if it is there.
func (tx *Tx) Retract(b Book, r Round) error {
	if tx.get(recordsBucket, resultsTag+b.key()+r.key()) != nil {
		tx.erase(b, []Round{r})
	}
	return tx.err
}

func (tx *Tx) erase(b Book, rounds []Round) {
	old := tx.Tally(b)
	for _, r := range rounds {
		tx.remove(recordsBucket, resultsTag+b.key()+r.key())
		if b.Guild != "" {
			tx.countingRounds(b, r, func() {
				tx.remove(recordsBucket, b.entrant(r, true))
				tx.remove(recordsBucket, b.entrant(r, false))
			})
		}
	}
	tx.putTally(b, old, tx.recount(b))
}

func (tx *Tx) roundsIn(b Book) (rounds []Round) {
	prefix := resultsTag + b.key()
	for _, k := range tx.keys(recordsBucket, prefix) {
		if len(k) == len(prefix)+roundSize {
			rounds = append(rounds, roundOf(k[len(prefix):]))
		}
	}
	return rounds
}

// ForgetResults deletes all of a user's books.
func (tx *Tx) ForgetResults(user ident.User) error {
	prefix := talliesTag + textKey(user)
	for _, k := range tx.keys(recordsBucket, prefix) {
		b := Book{User: user}
		b.Guild, k = cutText[ident.Guild](k[len(prefix):])
		b.Contest, _ = cutText[Contest](k)
		tx.erase(b, tx.roundsIn(b))
	}
	return tx.err
}

// ForgetBookIn deletes one of a server's books, and reports whether it had any left.
// Its games leave their player's own book too. A day's puzzle was not the server's, and stays there.
func (tx *Tx) ForgetBookIn(guild ident.Guild) (found bool, err error) {
	prefix := leadersTag + textKey(guild)
	leader, found := tx.firstRecord(prefix)
	if !found {
		return false, tx.err
	}
	contest, rest := cutText[Contest](leader[len(prefix):])
	b := Book{ident.User(rest[min(rankKeySize, len(rest)):]), guild, contest}
	rounds := tx.roundsIn(b)
	tx.erase(b, rounds)
	tx.remove(recordsBucket, leader) // even if damage has parted it from its tally
	b.Guild = ""
	if len(rounds) > 0 && rounds[0].Game != 0 {
		tx.erase(b, rounds)
	}
	return true, tx.err
}
