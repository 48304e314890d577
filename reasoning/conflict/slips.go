package conflict

import (
	"math"
	"slices"

	"cluebot/clue"
)

// How common each kind of slip is, relative to the others. A kind's weight is
// shared among all the ways to make it.
const (
	wrongCard   = 0.5
	wrongAnswer = 0.4
	wrongHand   = 0.5
	wrongAsker  = 0.05
	wrongNote   = 0.1
	wrongResult = 0.1
	overlooked  = 0.05 // for each pass
	wrongShown  = 0.01
	neverWas    = 0.01
	// neverSeen is for voiding a shown card, which its viewer saw with their own eyes.
	neverSeen = 0.001
	// secondSlip scales a correction that needs something else to be mistaken too.
	secondSlip = 0.02
	// skipsTurn is the chance that a player's turn leaves no entry, and mostSkips how many such turns count.
	skipsTurn = 0.3
	mostSkips = 3
)

// Slips lists the ways in which the entries of one view could have been recorded wrongly.
type Slips struct {
	view   clue.View
	habits habits
}

// SlipsIn prepares that list.
func SlipsIn(v clue.View) Slips { return Slips{v, habitsOf(v)} }

// A suspect gathers the ways in which one entry could have been recorded wrongly.
type suspect struct {
	Slips
	entry clue.Entry
	shown []clue.Entry
	list  []Correction
}

// Of returns each correction of an entry once, whether it fits or not. Likelihood is the chance of
// its slip, on a scale where those of a turn add up to about 1.
func (all Slips) Of(e clue.Entry) []Correction {
	s := suspect{Slips: all, entry: e, shown: shownCards(all.view, e.ID)}
	invented := neverWas
	switch e.Kind {
	case clue.Suggestion:
		s.swapInCategory()
		s.changeAnswers()
		s.retractPasses()
		s.changeAsker()
		s.swapShownOfFile()
	case clue.Accusation:
		s.swapInCategory()
		s.flipResult()
	case clue.Shown:
		s.swapShown()
		invented = neverSeen
	case clue.Hand:
		s.swapInNote(wrongHand)
	default:
		s.swapInNote(wrongNote)
	}
	s.add(Correction{Void: true}, invented*s.TrueByLuck(e))
	return s.list
}

func shownCards(v clue.View, turn clue.EntryID) (shown []clue.Entry) {
	for _, e := range v.Entries {
		if shownIn(e, turn) {
			shown = append(shown, e)
		}
	}
	return shown
}

func (s *suspect) add(c Correction, chance float64) {
	for range len(s.shown) - len(c.Shown) {
		chance *= secondSlip
	}
	c.Entry, c.Likelihood = s.entry.ID, chance
	s.list = append(s.list, c)
}

// replace offers another event, with the shown cards that still suit it.
func (s *suspect) replace(event clue.Event, chance float64) {
	if s.view.CheckEvent(event) != nil {
		return
	}
	c := Correction{Event: event}
	for _, card := range s.shown {
		if s.view.Rule == clue.FirstAnswers && len(s.shown) == 1 && event.Shows.Len() == 1 {
			card.Holder = event.Shows.First()
		}
		if event.Shows.Has(card.Holder) && event.Cards&card.Cards != 0 {
			c.Shown = append(c.Shown, card)
		}
	}
	if s.entry.Shows != 0 { // No card can be noted under a turn in which nobody showed.
		chance *= s.habits.chanceUnnoted(event, c.Shown) / s.habits.chanceUnnoted(s.entry.Event, s.shown)
	}
	s.add(c, chance)
}

// swap offers each of some cards in place of one, and shares a chance among them.
func (s *suspect) swap(out clue.CardSet, others clue.CardSet, chance float64) {
	for in := range others.All() {
		event := s.entry.Event
		event.Cards ^= out | in.Set()
		s.replace(event, chance/float64(others.Len()))
	}
}

func (s *suspect) swapInCategory() {
	groups := s.view.Deck.Groups()
	for _, group := range groups {
		s.swap(s.entry.Cards&group, group&^s.entry.Cards, wrongCard/float64(len(groups)))
	}
}

// swapInNote takes a card to be mistaken for one of its own category as often as for all the others.
func (s *suspect) swapInNote(weight float64) {
	deck, cards := s.view.Deck, s.entry.Cards
	for out := range cards.All() {
		group, chance := deck.Groups()[deck.CategoryOf(out)], weight/float64(2*cards.Len())
		s.swap(out.Set(), group&^cards, chance)
		s.swap(out.Set(), deck.Cards()&^group&^cards, chance)
	}
}

func (s *suspect) swapShown() {
	if turn, ok := s.view.Entry(s.entry.After); ok {
		s.swap(s.entry.Cards, turn.Cards&^s.entry.Cards, wrongShown)
	}
}

// swapShownOfFile corrects the shown cards that have no ID of their own.
func (s *suspect) swapShownOfFile() {
	for i, card := range s.shown {
		if card.ID != s.entry.ID {
			continue
		}
		others := s.entry.Cards &^ card.Cards
		for in := range others.All() {
			shown := slices.Clone(s.shown)
			shown[i].Cards = in.Set()
			s.add(Correction{Event: s.entry.Event, Shown: shown}, wrongShown/float64(others.Len()))
		}
	}
}

func (s *suspect) changeAnswers() {
	turn := s.entry.Event
	chance := wrongAnswer / float64(len(s.view.Players)-1)
	if s.view.Rule == clue.AllAnswer {
		for seat := range (turn.Passes | turn.Shows).All() {
			flipped := turn
			flipped.Passes ^= seat.Set()
			flipped.Shows ^= seat.Set()
			s.replace(flipped, chance)
		}
		return
	}
	answer := func(shows clue.HolderSet) {
		if shows != s.entry.Shows {
			turn.Shows, turn.Passes = shows, s.view.Passes(turn.Holder, shows)
			s.replace(turn, chance)
		}
	}
	for seat := range s.view.After(turn.Holder) {
		answer(seat.Set())
	}
	answer(0)
}

// retractPasses allows for a player who overlooked a card.
func (s *suspect) retractPasses() {
	for seat := range s.entry.Passes.All() {
		turn := s.entry.Event
		turn.Passes &^= seat.Set()
		s.replace(turn, overlooked)
	}
}

// changeAsker gives the turn to another player, and favours one who keeps the order of play.
func (s *suspect) changeAsker() {
	turn := s.entry.Event
	if slices.ContainsFunc(s.shown, func(card clue.Entry) bool { return card.Holder != s.view.Viewer }) {
		return // Only the asker sees another's card.
	}
	for seat := range (s.view.Seats() &^ turn.Shows &^ turn.Holder.Set()).All() {
		turn.Holder, turn.Passes = seat, s.view.Passes(seat, turn.Shows)
		more := max(s.skipsAround(seat)-s.skipsAround(s.entry.Holder), -mostSkips)
		s.replace(turn, wrongAsker/float64(len(s.view.Players)-1)*math.Pow(skipsTurn, float64(more)))
	}
}

// skipsAround counts the players who were passed over just before and after the turn, if it was a seat's.
func (s *suspect) skipsAround(seat clue.Holder) (skips int) {
	seats := len(s.view.Players)
	between := func(from, to clue.Holder) int { return (int(to) - int(from) - 1 + seats) % seats }
	isPast := false
	for _, e := range s.view.Entries {
		switch {
		case e.ID == s.entry.ID:
			isPast = true
		case e.Kind != clue.Suggestion && e.Kind != clue.Skipped:
		case isPast:
			return skips + between(seat, e.Holder)
		default:
			skips = between(e.Holder, seat)
		}
	}
	return skips
}

func (s *suspect) flipResult() {
	flipped, chance := s.entry.Event, wrongResult
	flipped.Correct = !flipped.Correct
	for _, later := range slices.Backward(s.view.Entries) {
		if later.IsTurn() {
			if flipped.Correct && later.ID != s.entry.ID {
				chance *= secondSlip // Play would have ended.
			}
			break
		}
	}
	s.replace(flipped, chance)
}

// TrueByLuck is roughly the share of deals that an entry like this one fits.
// Without it, voiding would win by the many deals that it lets back in.
func (all Slips) TrueByLuck(e clue.Entry) float64 {
	cards := all.view.Deck.Len()
	_, size := all.view.Size(e.Holder)
	allAmong := func(some int) float64 {
		share := 1.0
		for i := range e.Cards.Len() {
			share *= float64(max(some-i, 1)) / float64(cards-i)
		}
		return share
	}
	switch e.Kind {
	case clue.Hand, clue.Has:
		return allAmong(size)
	case clue.Lacks:
		return allAmong(cards - size)
	case clue.Suggestion:
		if all.view.Rule == clue.AllAnswer {
			return 1 / float64(int(1)<<(e.Passes|e.Shows).Len())
		}
		return 1 / float64(len(all.view.Players))
	default:
		return 1 / float64(len(all.view.Deck.Groups()))
	}
}
