package race

import (
	"math"
	"slices"

	"cluebot/clue"
)

// An Estimate is a value and its 95% margin.
type Estimate struct{ Value, Margin float64 }

// A Result says how the game is likely to end.
type Result struct {
	// Over means that the game is won or everyone is out, so nothing was played.
	// Only Wins is set then: 1 for the winner, if there is one.
	Over bool
	// Playouts counts the games played.
	Playouts int
	// Wins is each seat's chance of solving first. Until the game is over it is
	// exactly 0 only for a seat that is out, and never exactly 1.
	Wins []Estimate
	// Turns is the mean number of turns left in the playouts that finished, with
	// every player's turns counted, and the winning one too. It is 0 if none did.
	Turns Estimate
	// Low and High are the quartiles of those turns.
	Low, High int
	// Unfinished is the share of playouts that reached [TurnCap].
	Unfinished float64
	// Walked is set if the players had to walk to their rooms.
	Walked bool
}

// Margin returns the widest margin of any seat's chance.
func (r Result) Margin() float64 {
	widest := 0.0
	for _, win := range r.Wins {
		widest = max(widest, win.Margin)
	}
	return widest
}

// z95 is the number of standard errors in a 95% margin.
const z95 = 1.96

func decided(v clue.View) Result {
	r := Result{Over: true, Wins: make([]Estimate, len(v.Players))}
	if winner := v.Winner(); winner != clue.Nobody {
		r.Wins[winner].Value = 1
	}
	return r
}

func summarize(v clue.View, outcomes []outcome) Result {
	var wins [clue.MaxSeats]int
	var turns []int
	for _, o := range outcomes {
		if o.winner != clue.Nobody {
			wins[o.winner]++
			turns = append(turns, o.turns)
		}
	}
	n := len(outcomes)
	r := Result{Playouts: n, Wins: make([]Estimate, len(v.Players)), Unfinished: float64(n-len(turns)) / float64(n)}
	for seat := range (v.Seats() &^ v.Eliminated()).All() {
		r.Wins[seat] = share(wins[seat], n)
	}
	if len(turns) > 0 {
		slices.Sort(turns)
		r.Turns, r.Low, r.High = mean(turns), turns[len(turns)/4], turns[len(turns)*3/4]
	}
	return r
}

// share stays half a playout away from 0 and 1, which no sample can prove. Its
// margin reaches the farther end of the Wilson interval.
func share(hits, trials int) Estimate {
	n := float64(trials)
	p := float64(hits) / n
	centre := (float64(hits) + z95*z95/2) / (n + z95*z95)
	half := z95 * math.Sqrt(n*p*(1-p)+z95*z95/4) / (n + z95*z95)
	value := min(max(p, 0.5/n), 1-0.5/n)
	return Estimate{value, half + math.Abs(centre-value)}
}

func mean(values []int) Estimate {
	var sum, squares float64
	for _, value := range values {
		sum += float64(value)
		squares += float64(value * value)
	}
	n := float64(len(values))
	variance := max(0, squares-sum*sum/n) / max(1, n-1)
	return Estimate{sum / n, z95 * math.Sqrt(variance/n)}
}
