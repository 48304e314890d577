package rivals

import (
	"cmp"
	"math"
	"slices"

	"cluebot/clue"
	"cluebot/internal/seeded"
	"cluebot/solver"
)

const (
	// turnsRead is how many of a rival's latest suggestions count.
	turnsRead = 10
	// careful is the chance that a player shows a card again when they can.
	careful = 0.5
	// dawdles is the chance that a player who could prove the envelope lets a turn go by.
	dawdles = 0.05
)

// Public keeps what every seat has heard. A game file numbers its hand and shown cards like public entries.
func Public(v clue.View) clue.View {
	return v.With(slices.DeleteFunc(slices.Clone(v.Entries), func(e clue.Entry) bool {
		return e.ID.IsPrivate() || e.Kind == clue.Hand && e.Holder == v.Viewer || e.Kind == clue.Shown
	}))
}

// A show is a card that changed hands.
type show struct {
	by, to clue.Holder
	asked  clue.CardSet
	// card is set if the view has it.
	card clue.CardSet
}

// A moment is one at which a rival asked for some cards or, if there are none, let the chance to accuse go by.
type moment struct {
	public solver.Notebook
	cards  clue.CardSet
	// shows counts those that came before.
	shows int
}

// evidence is what the rivals have done, laid out for weighing deals.
type evidence struct {
	clue.View
	limits  *solver.Limits
	walking bool
	shows   []show
	moments [clue.MaxSeats][]moment
	// fits remembers each rival's fit for a hand and the cards shown to it.
	fits map[knowledge]*fit
}

// knowledge is a hash of a seat, its hand, and the cards shown to it in order.
type knowledge = seeded.Seed

// A fit is how well each style explains one rival's turns in one deal, scaled so that its mean under the prior is 1.
type fit struct {
	byStyle  [styles]float32
	logScale float64
}

func newEvidence(v clue.View, o Options) *evidence {
	e, public := &evidence{View: v, walking: o.Walking, fits: map[knowledge]*fit{}}, Public(v)
	var left [clue.MaxSeats]int
	for _, turn := range public.Entries {
		if turn.Kind == clue.Suggestion {
			left[turn.Holder]++
		}
	}
	note := func(seat clue.Holder, entries int, cards clue.CardSet) {
		if !o.Plain && seat != v.Viewer && left[seat] < turnsRead {
			m := moment{cards: cards, shows: len(e.shows)}
			m.public, e.limits = solver.NewNotebook(public.With(public.Entries[:entries]))
			e.moments[seat] = append(e.moments[seat], m)
		}
	}
	for i, turn := range public.Entries {
		if turn.Kind != clue.Suggestion {
			continue
		}
		left[turn.Holder]--
		note(turn.Holder, i, turn.Cards)
		for seat := range turn.Shows.All() {
			e.shows = append(e.shows, show{seat, turn.Holder, turn.Cards, cardShown(v, turn, seat)})
		}
		// An earlier turn's chance to accuse is covered by the next suggestion, and the very last may yet be taken.
		later := slices.IndexFunc(public.Entries[i+1:], clue.Entry.IsTurn)
		if left[turn.Holder] == 0 && later >= 0 && public.Entries[i+1+later].Holder != turn.Holder {
			note(turn.Holder, i+1, 0)
		}
	}
	return e
}

// byLuck is the logarithm of the chance of the suggestions read, had their cards been named at random.
func (e *evidence) byLuck() (logChance float64) {
	each := 0.0
	for _, group := range e.Deck.Groups() {
		each -= math.Log(float64(group.Len()))
	}
	for _, moments := range &e.moments {
		for i := range moments {
			if moments[i].cards != 0 {
				logChance += each
			}
		}
	}
	return logChance
}

func cardShown(v clue.View, turn clue.Entry, by clue.Holder) clue.CardSet {
	for _, e := range v.Entries {
		if e.Kind == clue.Shown && e.After == turn.ID && e.Holder == by {
			return e.Cards & turn.Cards
		}
	}
	return 0
}

// A candidate is a deal, with a guess at each card shown in it.
type candidate struct {
	log  *clue.View
	seen [clue.MaxSeats]clue.CardSet
	fits [clue.MaxSeats]*fit
}

// weigh fills in a candidate, and returns the logarithm of the chance of all that the rivals did.
// It uses shown as scratch space.
func (e *evidence) weigh(c *candidate, deal *clue.Deal, shown []clue.CardSet, rng *seeded.Fast) (logChance float64) {
	var keys [clue.MaxSeats]knowledge
	for i, s := range e.shows {
		matches := deal[s.by] & s.asked
		again := cmp.Or(matches&c.seen[s.to], matches)
		shown[i] = s.card
		switch {
		case s.card == 0 && rng.Unit() < careful:
			shown[i] = seeded.Bit(rng, again)
		case s.card == 0:
			shown[i] = seeded.Bit(rng, matches)
		case s.by != e.Viewer && matches != s.card:
			// A player with two of the cards would have shown this one only half the time.
			logChance += math.Log(careful*float64((again&s.card).Len())/float64(again.Len()) +
				(1-careful)/float64(matches.Len()))
		}
		c.seen[s.to] |= shown[i]
		keys[s.to] = keys[s.to].Split(uint64(shown[i]) + uint64(s.by)*0x9e3779b97f4a7c15)
	}
	for seat := range e.Seats().All() {
		if len(e.moments[seat]) == 0 {
			continue
		}
		key := keys[seat].Split(uint64(seat)).Split(uint64(deal[seat]))
		c.fits[seat] = e.fits[key]
		if c.fits[seat] == nil {
			c.fits[seat] = e.fit(seat, deal[seat], shown)
			e.fits[key] = c.fits[seat]
		}
		logChance += c.fits[seat].logScale
	}
	_, together := c.shared()
	return logChance + math.Log(1-alike+alike*together)
}

// shared weighs the styles as if every rival had the same one.
func (c *candidate) shared() (weights [styles]float64, total float64) {
	weights = priors
	for _, f := range c.fits {
		if f != nil {
			for s, p := range &f.byStyle {
				weights[s] *= float64(p)
			}
		}
	}
	for _, w := range &weights {
		total += w
	}
	return weights, total
}

// fit replays the game through one rival's eyes.
func (e *evidence) fit(seat clue.Holder, hand clue.CardSet, shown []clue.CardSet) *fit {
	chances, reasoner := priors, solver.Reasoner{Limits: e.limits}
	grid, unseen, next := e.moments[seat][0].public.May, e.Deck.Cards()&^e.FaceUp&^hand, 0
	grid.Take(seat, hand)
	for i := range e.moments[seat] {
		m := &e.moments[seat][i]
		for h, may := range &m.public.May {
			grid[h] &= may
		}
		for ; next < m.shows; next++ {
			if e.shows[next].to == seat {
				grid.Give(e.shows[next].by, shown[next])
				unseen &^= shown[next]
			}
		}
		reasoner.Propagate(&m.public, &grid)
		e.account(&chances, m.cards, hand, unseen, &grid)
	}
	f, total := new(fit), 0.0
	for _, p := range &chances {
		total += p
	}
	for s, p := range &chances {
		f.byStyle[s] = float32(p / total / priors[s])
	}
	f.logScale = math.Log(total)
	return f
}

// account multiplies each style's chance by that of one moment.
func (e *evidence) account(chances *[styles]float64, cards, hand, unseen clue.CardSet, deduced *solver.Grid) {
	sharp, slow := newAsk(e.Deck, cards, hand, deduced[clue.Envelope]), newAsk(e.Deck, cards, hand, unseen)
	narrow := newAsk(e.Deck, cards, hand, fewestHolders(e.Deck, deduced))
	for i := range manners {
		a, suspects, chosen, rolled := &sharp, sharp.suspects, 1.0, 1.0
		switch manners[i].habit {
		case Overlooks:
			a, suspects = &slow, unseen
		case ClosesIn:
			a = &narrow
		default:
		}
		if cards != 0 {
			chosen, rolled = a.chance(&manners[i])
		}
		if suspects.Len() == len(e.Deck.Groups()) {
			chosen, rolled = chosen*dawdles, rolled*dawdles
		}
		for j, d := range &dice {
			if e.walking {
				d.chance = walkedDice[j]
			}
			chances[i*len(dice)+j] *= chosen + d.chance*(rolled-chosen)
		}
	}
}
