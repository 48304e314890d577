package mansion

import "math"

// Worth is what a suggestion in each room would bring. None is negative.
type Worth [Rooms]float64

const (
	// horizon is how many turns are planned after the one at hand.
	horizon = 3
	// discount is what is left of a gain that comes a turn later: by then a rival may have won, or summoned the pawn.
	discount = 0.6
	// tieBreak scales what should count only when all else is equal.
	tieBreak = 1e-6
)

// An Outlook values a turn by the suggestion that it earns, and by those that the best walk from there would.
type Outlook struct {
	worth Worth
	// later is the value of the next turn, from each spot of an empty board. Only those asked for are worked out.
	later *Outlook
	known [Spots]float64
}

// NewOutlook plans for rooms of some worth.
func NewOutlook(worth Worth) (o *Outlook) {
	for range horizon + 1 {
		o = &Outlook{worth: worth, later: o}
	}
	return o
}

// Opening values a turn that begins at a spot, with nobody in the way.
func (o *Outlook) Opening(at Spot, summoned bool) float64 {
	if summoned {
		return max(o.ending(at), o.Opening(at, false))
	}
	if o.known[at] == 0 {
		o.known[at], _ = o.rolling(at, func(r Room) int { return Distance(at, r) })
		if here, inside := at.Room(); inside {
			if end, found := here.Passage(); found {
				o.known[at] = max(o.known[at], o.ending(end.Spot()))
			}
		}
	}
	return o.known[at]
}

// ending values a turn whose move ends at a spot. It is never 0, which marks what is not known.
func (o *Outlook) ending(at Spot) float64 {
	value := 1e-9
	if r, inside := at.Room(); inside {
		value += o.worth[r]
	}
	if o.later != nil {
		value += discount * o.later.Opening(at, false)
	}
	return value
}

// rolling values a roll before it is made, and names the room to hope for.
func (o *Outlook) rolling(from Spot, steps func(Room) int) (value float64, aim Room) {
	var best [MaxRoll + 1]float64
	var goals [MaxRoll + 1]Room
	for r := range Room(Rooms) {
		need := steps(r)
		if need == 0 {
			continue
		}
		entered := o.ending(r.Spot())
		for roll := 2; roll <= MaxRoll; roll++ {
			gain := entered
			if roll < need {
				// A pawn in the way leaves it a step short, at best.
				gain = o.ending(Stride(from, r, min(roll, Distance(from, r)-1)))
			}
			if gain > best[roll] {
				best[roll], goals[roll] = gain, r
			}
		}
	}
	var shares Worth
	for roll := 2; roll <= MaxRoll; roll++ {
		share := best[roll] * float64(min(roll-1, 13-roll)) / 36
		value += share
		if roll < steps(goals[roll]) {
			// The way to a far room may serve only a near one, so a room that is entered has first claim.
			share *= tieBreak
		}
		shares[goals[roll]] += share
		if shares[goals[roll]] > shares[aim] {
			aim = goals[roll]
		}
	}
	return value, aim
}

// A Step is the next thing to do with a pawn.
type Step uint8

// The steps.
const (
	// Suggest is in the room where the pawn stands.
	Suggest Step = iota
	// Wait is all that is left to a pawn that is hemmed in.
	Wait
	TakePassage
	Roll
	// Enter and Approach use a roll: to go into the room, or to end in a corridor on the way.
	Enter
	Approach
)

// EndsInRoom reports whether a step is sure to earn a suggestion.
func (s Step) EndsInRoom() bool { return s == Suggest || s == TakePassage || s == Enter }

// A Route is a step, and the room that it is for.
type Route struct {
	Step Step
	Room Room
	// Steps is how far that is on foot.
	Steps int
}

// From picks between a passage and a roll, where the other pawns are not known.
func (o *Outlook) From(here Room) Route {
	return o.open(here.Spot(), false, true, func(r Room) int { return Distance(here.Spot(), r) })
}

// Open picks how a pawn begins its turn.
func (o *Outlook) Open(pawn *Pawn, w *Walker) Route {
	return o.open(pawn.At, pawn.Summoned, !w.HemmedIn(), w.Steps)
}

func (o *Outlook) open(at Spot, mayStay, mayRoll bool, steps func(Room) int) Route {
	best, most := Route{Step: Wait}, 0.0
	offer := func(step Step, r Room, value float64) {
		if value > most {
			best, most = Route{step, r, Distance(at, r)}, value
		}
	}
	here, inside := at.Room()
	if mayStay {
		offer(Suggest, here, o.ending(at))
	}
	if end, found := here.Passage(); inside && found {
		offer(TakePassage, end, o.ending(end.Spot()))
	}
	if mayRoll {
		value, aim := o.rolling(at, steps)
		offer(Roll, aim, value)
	}
	return best
}

// Walk picks the use of a roll, among the pawns as they stand.
func (o *Outlook) Walk(from Spot, w *Walker, roll int) (best Route) {
	most := math.Inf(-1)
	for r := range AllRooms.All() {
		path, found := w.Toward(r, roll)
		if !found {
			continue
		}
		route, end := Route{Approach, r, Distance(from, r)}, path.End()
		if end == r.Spot() {
			route.Step = Enter
		}
		// Ways to several rooms may share a square. The one to name is the likeliest to follow.
		if value := o.ending(end) + tieBreak*o.ending(r.Spot())/float64(1+Distance(end, r)); value > most {
			best, most = route, value
		}
	}
	return best
}
