package daily

import (
	"slices"

	"cluebot/clue"
	"cluebot/internal/plumbing/streams"
)

// you is the seat of whoever solves the case.
const you clue.Holder = 0

// names has one for your seat too, as a setup must. A case is told without it.
var names = []string{"You", "Ada", "Bo", "Cy"}

// A table is one true deal, and the dice that play it.
type table struct {
	setup clue.Setup
	deal  clue.Deal
	dice  streams.Fast
}

// A turn is a suggestion, and the card that you were shown if it was yours.
type turn struct {
	clue.Event
	seen clue.CardSet
}

func newTable(seed streams.Seed, seats int) *table {
	classic := clue.Editions()[0]
	t := &table{setup: clue.Setup{Edition: classic.ID, Deck: classic.Deck, Rule: classic.Rule}, dice: seed.Fast()}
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
	return t
}

func (t *table) pick(cards clue.CardSet) clue.CardSet { return streams.Bit(&t.dice, cards) }

// roll returns a number below n. It avoids math/rand, whose methods may change with Go.
func (t *table) roll(n int) int { return int(t.dice.Uint64() % uint64(n)) }

// play has a seat suggest at random, and the others answer truly.
func (t *table) play(asker clue.Holder) turn {
	played := turn{Event: clue.Event{Kind: clue.Suggestion, Holder: asker}}
	// Naming the whole envelope would give it away, or at least invite a guess.
	for played.Cards == 0 || played.Cards == t.deal[clue.Envelope] {
		played.Cards = 0
		for _, group := range t.setup.Deck.Groups() {
			played.Cards |= t.pick(group)
		}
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

// view is what you know from your hand and these turns, which it numbers from 1.
func (t *table) view(turns []turn) clue.View {
	entries := make([]clue.Entry, 0, 2*len(turns)+2)
	private := clue.EntryID(-1)
	entries = append(entries, clue.Entry{ID: private, Event: clue.Event{Kind: clue.Hand, Holder: you, Cards: t.deal[you]}})
	for i, played := range turns {
		id := clue.EntryID(i + 1)
		entries = append(entries, clue.Entry{ID: id, Event: played.Event})
		if played.seen != 0 {
			private--
			entries = append(entries, clue.Entry{ID: private, After: id, Event: clue.Event{Kind: clue.Shown, Holder: played.Shows.First(), Cards: played.seen}})
		}
	}
	return clue.View{Setup: t.setup, Viewer: you, Entries: entries, History: slices.Clip(entries)}
}
