package advisor

import (
	"os"
	"strconv"
)

func env(name string, d float64) float64 {
	if v, err := strconv.ParseFloat(os.Getenv(name), 64); err == nil {
		return v
	}
	return d
}

// The weights of the advice, chosen in tournaments.
var (
	// weighedDeals are read for the rivals' tells, and hintDeals drawn from them by weight.
	weighedDeals = int(env("WD", 1500))
	hintDeals    = 800
	// dealsPerEnvelope is the fewest with which a sample tells envelopes apart.
	dealsPerEnvelope = 10
	// leakWeight is the price of a bit given away, and settleWeight the worth in bits of settling the case.
	leakWeight   = env("LEAK", 0.5)
	settleWeight = env("SETTLE", 0.5)

	// patience is the chance that one more turn removes the doubt that is left.
	patience = env("PAT", 0.85)
	// caution is what a wrong accusation costs beyond the game, for nobody likes to sit out.
	caution = env("CAUT", 0.05)
	// leastGamble is the lowest chance worth an accusation, and longShot the plain odds below which that is not looked into.
	leastGamble = env("LEAST", 0.35)
	longShot    = 0.04
	// contenders is how many envelopes are searched for a gamble's plain odds.
	contenders = 16
	// closeCall is the danger from which a rival is named.
	closeCall = 0.25

	lookWeight = env("LOOK", 3)
)
