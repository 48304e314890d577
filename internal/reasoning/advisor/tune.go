package advisor

// The weights of the advice, chosen in tournaments.
const (
	// weighedDeals are read for the rivals' tells, and hintDeals drawn from them by weight.
	weighedDeals = 1500
	hintDeals    = 800
	// dealsPerEnvelope is the fewest with which a sample tells envelopes apart.
	dealsPerEnvelope = 10
	// In bits: the price of one given away, the worth of settling the case, and that of winning within two turns.
	leakWeight   = 0.5
	settleWeight = 0.5
	winWeight    = 6

	// patience is the chance that one more turn removes the doubt that is left.
	patience = 0.75
	// caution is what a wrong accusation costs beyond the game, for nobody likes to sit out.
	caution = 0.05
	// leastGamble is the lowest chance worth an accusation, and longShot the plain odds below which that is not looked into.
	leastGamble = 0.35
	longShot    = 0.04
	// contenders is how many envelopes are searched for a gamble's plain odds.
	contenders = 16
	// closeCall is the danger from which a rival is named.
	closeCall = 0.25
)
