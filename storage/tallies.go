package storage

import (
	"slices"
	"time"

	"cluebot/internal/ident"
)

// A Tally sums up a book. It is kept as results come, so reading it costs the same however many there are.
type Tally struct {
	// Name is the one in the latest result.
	Name  string `json:"name"`
	Games int    `json:"games"`
	Wins  int    `json:"wins"`
	// Streak counts the wins in a row up to the round Last. A day that was missed breaks it.
	Streak int   `json:"streak"`
	Best   int   `json:"best"`
	Last   Round `json:"last"`
	// Late sums the lateness of the Timed wins that have one.
	Late  int `json:"late,omitempty"`
	Timed int `json:"timed,omitempty"`
	// Points sums those of a puzzle's results.
	Points int `json:"points,omitempty"`
}

// StreakAt is 0 once a whole day's puzzle has been missed.
func (t Tally) StreakAt(now time.Time) int {
	if t.Last.Game == 0 && now.Sub(t.Last.At) >= 2*day {
		return 0
	}
	return t.Streak
}

func (t Tally) with(r Round, result Result) Tally {
	t.Streak = t.StreakAt(r.At) + 1
	if result.Won {
		t.Wins++
	} else {
		t.Streak = 0
	}
	if result.Late != nil {
		t.Late, t.Timed = t.Late+*result.Late, t.Timed+1
	}
	t.Points += result.Points()
	t.Name, t.Games, t.Best, t.Last = result.Name, t.Games+1, max(t.Best, t.Streak), r
	return t
}

// Tally is zero for an empty book. One that is damaged, or was stored without its points, is counted again.
func (tx *Tx) Tally(b Book) Tally {
	t, ok := readRecord[Tally](tx, talliesTag+b.key())
	if !ok || t.Last.Game == 0 && t.Wins > 0 && t.Points == 0 {
		return tx.recount(b)
	}
	return t
}

func (tx *Tx) recount(b Book) (t Tally) {
	for _, r := range tx.roundsIn(b) {
		if result, ok := tx.ResultOf(b, r); ok {
			t = t.with(r, result)
		}
	}
	return t
}

const rankKeySize = 2 * idSize

// leader sorts by most wins, then by fewest games.
func (b Book) leader(t Tally) key {
	return leadersTag + b.league() + idKey(^GameID(t.Wins)) + idKey(GameID(t.Games)) + key(b.User)
}

func (tx *Tx) putTally(b Book, old, t Tally) {
	if b.Guild != "" {
		tx.remove(recordsBucket, b.leader(old))
	}
	if t.Games == 0 {
		tx.remove(recordsBucket, talliesTag+b.key())
		return
	}
	writeRecord(tx, talliesTag+b.key(), t)
	if b.Guild != "" {
		tx.put(recordsBucket, b.leader(t), nil)
	}
}

// Leaders lists the first few tallies of a server: most wins first, then fewest games.
func (tx *Tx) Leaders(guild ident.Guild, contest Contest, most int) (leaders []Tally) {
	b := Book{Guild: guild, Contest: contest}
	for _, k := range tx.firstKeys(leadersTag+b.league(), rankKeySize, most) {
		b.User = ident.User(k[rankKeySize:])
		leaders = append(leaders, tx.Tally(b))
	}
	return leaders
}

// TopScorers is [Tx.Leaders] with the most points first. It reads on until nobody with fewer wins could catch up.
func (tx *Tx) TopScorers(guild ident.Guild, contest Contest, most int) []Tally {
	for read := most; ; read *= 4 {
		tallies := tx.Leaders(guild, contest, read)
		if len(tallies) == 0 {
			return nil
		}
		ceiling := tallies[len(tallies)-1].Wins * FullPoints
		slices.SortStableFunc(tallies, func(a, b Tally) int { return b.Points - a.Points })
		top := tallies[:min(most, len(tallies))]
		if len(tallies) < read || top[len(top)-1].Points >= ceiling {
			return top
		}
	}
}

// firstKeys returns what follows the prefix in the first few records' keys, where that is longer than least.
func (tx *Tx) firstKeys(prefix key, least, most int) (rests []key) {
	tx.scan(recordsBucket, prefix, func(k key) bool {
		if len(k) > len(prefix)+least {
			rests = append(rests, k[len(prefix):])
		}
		return len(rests) < most
	})
	return rests
}

// Rounds counts those of a server in which somebody has a result.
func (tx *Tx) Rounds(guild ident.Guild, contest Contest) int {
	n, _ := readRecord[int](tx, roundsTag+Book{Guild: guild, Contest: contest}.league())
	return n
}

// countingRounds keeps that count, and the list of days won, through a change to a round's entrants.
func (tx *Tx) countingRounds(b Book, r Round, change func()) {
	entrants := entrantsTag + b.league() + r.key()
	_, had := tx.firstRecord(entrants)
	change()
	if r.Game == 0 {
		tx.remove(recordsBucket, daysWonTag+b.league()+dayKey(r.At))
		if _, won := tx.firstRecord(entrants + wonKey(true)); won {
			tx.put(recordsBucket, daysWonTag+b.league()+dayKey(r.At), nil)
		}
	}
	switch _, has := tx.firstRecord(entrants); {
	case has == had:
	case has:
		writeRecord(tx, roundsTag+b.league(), tx.Rounds(b.Guild, b.Contest)+1)
	case tx.Rounds(b.Guild, b.Contest) > 1:
		writeRecord(tx, roundsTag+b.league(), tx.Rounds(b.Guild, b.Contest)-1)
	default:
		tx.remove(recordsBucket, roundsTag+b.league())
	}
}

// ResultsIn lists a server's results of one round, the winners first.
func (tx *Tx) ResultsIn(guild ident.Guild, contest Contest, r Round) (results []Result) {
	b := Book{Guild: guild, Contest: contest}
	prefix := entrantsTag + b.league() + r.key()
	for _, won := range []bool{true, false} {
		for _, k := range tx.keys(recordsBucket, prefix+wonKey(won)) {
			b.User = ident.User(k[len(prefix+wonKey(won)):])
			if result, ok := tx.ResultOf(b, r); ok {
				results = append(results, result)
			}
		}
	}
	return results
}

// dayKey puts later days first.
func dayKey(start time.Time) key { return idKey(^GameID(start.Unix())) }

// DaysWon counts the days in a row on which somebody in a server won, up to today or, if nobody has yet, yesterday.
func (tx *Tx) DaysWon(guild ident.Guild, contest Contest, today Round) (days int) {
	prefix, wanted := daysWonTag+Book{Guild: guild, Contest: contest}.league(), today.At.Add(-day)
	tx.scan(recordsBucket, prefix, func(k key) bool {
		switch k[len(prefix):] {
		case dayKey(today.At):
		case dayKey(wanted):
			wanted = wanted.Add(-day)
		default:
			return false
		}
		days++
		return true
	})
	return days
}
