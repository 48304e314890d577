package advisor

// An effort is the deals that are read for the rivals' tells, and those drawn from them by weight.
type effort struct{ weighed, drawn int }

// A route only compares rooms, and is planned up to twice a turn.
var hintEffort, routeEffort = effort{1500, 800}, effort{500, 300}

// The weights of the advice, chosen in tournaments.
const (
	// dealsPerEnvelope is the fewest with which a sample tells envelopes apart.
	dealsPerEnvelope = 10
	// In bits: the price of one given away, the worth of settling the case, and that of winning within two turns.
	leakWeight   = 0.5
	settleWeight = 0.5
	winWeight    = 6
	// summonsWeight is the bits that it is worth to cost the only rival one suggestion.
	summonsWeight = 0.9
	// seenRoom is what a rival gets from a room whose card it has seen, as a share of one in doubt.
	seenRoom = 0.5
	// leastWorth makes any room better than a corridor, where a pawn could idle for ever.
	leastWorth = 0.01

	// patience is the chance that one more turn removes the doubt that is left.
	patience = 0.75
	// caution is what a wrong accusation costs beyond the game, for nobody likes to sit out.
	caution = 0.05
	// leastGamble is the lowest chance worth an accusation, and longShot the plain odds below which that is
	// not looked into.
	leastGamble = 0.35
	longShot    = 0.04
	// sureEnough is the chance, allowing for slips, from which a proof is taken at its word.
	sureEnough = 0.95
	// contenders is how many envelopes are searched for a gamble's plain odds.
	contenders = 16
	// closeCall is the danger from which a rival is named.
	closeCall = 0.25
)
