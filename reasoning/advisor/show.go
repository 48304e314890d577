package advisor

import (
	"context"

	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/reasoning/rivals"
)

// A Reason says why a card is the one to show.
type Reason int

// The reasons, strongest first.
const (
	// OnlyMatch: the viewer holds no other.
	OnlyMatch Reason = iota
	// SeenByAll: the public log places it in the viewer's hand.
	SeenByAll
	// AlreadySeen: the asker has been shown it before.
	AlreadySeen
	// SeenByOthers: it has been shown to someone else, so the other matches stay secret.
	SeenByOthers
	// LeastTelling: it rules out the smallest share of the envelopes.
	LeastTelling
)

// A Choice is the card to show.
type Choice struct {
	Card   clue.Card
	Reason Reason
	// Among is the viewer's cards that were suggested.
	Among clue.CardSet
}

// ErrNoMatch means that the viewer is not known to hold any of the suggested cards.
var ErrNoMatch = i18n.ToHand.Refuse("None of those cards is noted in your hand. Enter your hand, or check the turn.")

// Show picks the viewer's card that gives least away in answer to a turn. It
// reads the log and counts no deals, so it does not notice a contradiction.
func Show(_ context.Context, v clue.View, turn clue.Entry) (Choice, error) {
	// The answer being chosen must not count as one already given.
	before := v.Without(turn.ID)
	best := Choice{Among: turn.Cards & held(v)}
	if best.Among == 0 {
		return Choice{}, ErrNoMatch
	}
	if best.Among.Len() == 1 {
		best.Card = best.Among.First()
		return best, nil
	}
	var shown clue.CardSet
	for seat := range v.After(v.Viewer) {
		shown |= before.SeenBy(seat)
	}
	cards := best.Among
	switch seen, public := before.SeenBy(turn.Holder), held(rivals.Public(before)); {
	case cards&public != 0:
		cards, best.Reason = cards&public, SeenByAll
	case cards&seen != 0:
		cards, best.Reason = cards&seen, AlreadySeen
	case cards&shown != 0 && cards&^shown != 0:
		cards, best.Reason = cards&shown, SeenByOthers
	default:
		best.Reason = LeastTelling
	}
	most := -1
	for card := range cards.All() {
		// Striking a card off a long list narrows the envelope less than off a short one.
		if n := (v.Deck.Groups()[v.Deck.CategoryOf(card)] &^ v.FaceUp).Len(); n > most {
			best.Card, most = card, n
		}
	}
	return best, nil
}

// held returns the cards noted as the viewer's.
func held(v clue.View) (cards clue.CardSet) {
	for _, e := range v.Entries {
		if e.Holder == v.Viewer && (e.Kind == clue.Hand || e.Kind == clue.Has || e.Kind == clue.Shown) {
			cards |= e.Cards
		}
	}
	return cards
}
