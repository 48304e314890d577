package daily

import (
	"slices"

	"cluebot/clue"
	"cluebot/internal/seeded"
)

// you is the seat of whoever solves the case.
const you clue.Holder = 0

// names has one for your seat too, as a setup must. A case is told without it.
var names = []string{"You", "Ada", "Bo", "Cy"}

// A table is one true deal, and the dice that play it.
type table struct {
	setup clue.Setup
	deal  clue.Deal
	dice  seeded.Fast
	// scratch holds the entries of a trial, of which a case takes thousands.
	scratch []clue.Entry
}

// A turn is a suggestion, and the card that you were shown if it was yours.
type turn struct {
	clue.Event
	seen clue.CardSet
}

// redeal starts afresh from a seed.
func (t *table) redeal(seed seeded.Seed, seats int) {
	classic := clue.Editions()[0]
	*t = table{
		setup: clue.Setup{Edition: classic.ID, Deck: classic.Deck, Rule: classic.Rule},
		dice:  seed.Fast(), scratch: t.scratch,
	}
	for _, group := range classic.Deck.Groups() {
		t.deal[clue.Envelope] |= t.pick(group)
	}
	seat := t.roll(seats)
	for left := classic.Deck.Cards() &^ t.deal[clue.Envelope]; left != 0; seat = (seat + 1) % seats {
		card := t.pick(left)
		t.deal[seat] |= card
		left &^= card
	}
	for seat, name := range names[:seats] {
		t.setup.Players = append(t.setup.Players, clue.Player{Name: name, HandSize: t.deal[seat].Len()})
	}
}

func (t *table) pick(cards clue.CardSet) clue.CardSet { return seeded.Bit(&t.dice, cards) }

// roll returns a number below n. It avoids math/rand, whose methods may change with Go.
func (t *table) roll(n int) int { return int(t.dice.Uint64() % uint64(n)) }

func (t *table) chance(percent int) bool { return t.roll(100) < percent }

// echoedCards is the percentage of its cards that an echo repeats.
const echoedCards = 80

// suggest picks a card of each category.
func (t *table) suggest(r recipe, earlier []turn) (cards clue.CardSet) {
	var echoed clue.CardSet
	if len(earlier) > 0 && t.chance(r.echo) {
		echoed = earlier[t.roll(len(earlier))].Cards
	}
	for _, group := range t.setup.Deck.Groups() {
		switch {
		case echoed != 0 && t.chance(echoedCards):
			group &= echoed
		case t.chance(r.warm):
			group &= t.deal[clue.Envelope]
		}
		cards |= t.pick(group)
	}
	return cards
}

// play has a seat suggest, and the others answer truly.
func (t *table) play(r recipe, earlier []turn) turn {
	asker := you
	if !t.chance(r.yours) {
		asker = clue.Holder(1 + t.roll(r.seats-1))
	}
	played := turn{Event: clue.Event{Kind: clue.Suggestion, Holder: asker}}
	// Naming the whole envelope would give it away, or at least invite a guess.
	for played.Cards == 0 || played.Cards == t.deal[clue.Envelope] {
		played.Cards = t.suggest(r, earlier)
	}
	for seat := range t.setup.After(asker) {
		if matches := t.deal[seat] & played.Cards; matches != 0 {
			played.Shows = seat.Set()
			if asker == you {
				played.seen = t.pick(matches)
			}
			break
		}
		played.Passes |= seat.Set()
	}
	return played
}

// view is what you know from your hand and these turns.
func (t *table) view(turns []turn) clue.View {
	entries := slices.Clip(t.appendEntries(nil, turns))
	return clue.View{Setup: t.setup, Viewer: you, Entries: entries, History: entries}
}

// appendEntries adds your hand, and the turns numbered from 1.
func (t *table) appendEntries(entries []clue.Entry, turns []turn) []clue.Entry {
	private := clue.EntryID(-1)
	entries = append(entries,
		clue.Entry{ID: private, Event: clue.Event{Kind: clue.Hand, Holder: you, Cards: t.deal[you]}})
	for i, played := range turns {
		id := clue.EntryID(i + 1)
		entries = append(entries, clue.Entry{ID: id, Event: played.Event})
		if played.seen != 0 {
			private--
			entries = append(entries, clue.Entry{
				ID: private, After: id, Event: clue.Event{
					Kind: clue.Shown, Holder: played.Shows.First(), Cards: played.seen,
				},
			})
		}
	}
	return entries
}
