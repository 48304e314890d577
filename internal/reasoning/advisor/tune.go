package advisor

// The weights of the advice, chosen in tournaments against logicians.
const (
	// unusual is how much a deal's weight falls for each habit that it breaks.
	unusual = 0.15
	// shuffles is the swaps tried in each resampled deal, for each open card.
	shuffles = 3

	hintDeals = 800
	// dealsPerEnvelope is the fewest with which a sample tells envelopes apart.
	dealsPerEnvelope = 10
	// leakWeight is the price of a bit given away, and settleWeight the worth in bits of settling the case.
	leakWeight   = 0.5
	settleWeight = 0.5

	// patience is the chance that one more turn removes the doubt that is left.
	patience = 0.85
	// leastGamble is the lowest chance worth an accusation.
	leastGamble = 0.3
)
