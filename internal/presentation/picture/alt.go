package picture

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cluebot/clue"
	"cluebot/internal/presentation/render"
)

const (
	maxAlt = 1024
	// altCut ends a description that had no room for all of its sentences.
	altCut = " Some details are left out."
)

// describe joins whole sentences, the most important first, as far as they fit.
func describe(sentences []string) string {
	text := strings.Join(sentences, " ")
	if render.Length(text) <= maxAlt {
		return text
	}
	text = sentences[0]
	for _, sentence := range sentences[1:] {
		if render.Length(text)+1+render.Length(sentence)+len(altCut) <= maxAlt {
			text += " " + sentence
		}
	}
	return text + altCut
}

// likeliest orders cards by falling odds, and equals in deck order.
func likeliest(cards clue.CardSet, odds *[clue.MaxCards]float64) []clue.Card {
	return slices.SortedStableFunc(cards.All(), func(a, b clue.Card) int {
		return cmp.Compare(rounded(odds[b]), rounded(odds[a]))
	})
}

// rounded makes odds equal that differ only by floating-point error.
func rounded(p float64) int { return int(p*1e6 + 0.5) }

// leaders returns the cards that share the best odds in a ranking.
func leaders(ranked []clue.Card, odds *[clue.MaxCards]float64) []clue.Card {
	n := 0
	for n < len(ranked) && rounded(odds[ranked[n]]) == rounded(odds[ranked[0]]) {
		n++
	}
	return ranked[:n]
}

// verdict says what the envelope most likely holds of a category.
func verdict(deck *clue.Deck, category int, odds *[clue.MaxCards]float64) string {
	best := leaders(likeliest(deck.Groups()[category], odds), odds)
	title, name, p := deck.Categories()[category].Name, deck.Name(best[0]), odds[best[0]]
	switch {
	case p >= 1:
		return fmt.Sprintf("%s: %s, certain.", title, name)
	case len(best) == 1:
		return fmt.Sprintf("%s: %s leads at %s.", title, name, render.Percent(p))
	case len(best) == 2:
		return fmt.Sprintf("%s: %s and %s tie at %s.", title, name, deck.Name(best[1]), render.Percent(p))
	}
	return fmt.Sprintf("%s: %d cards tie at %s.", title, len(best), render.Percent(p))
}

// numbered says what the numbers among some cards' labels stand for.
func numbered(deck *clue.Deck, labels []label, cards clue.CardSet) (sentences []string) {
	for c := range cards.All() {
		if labels[c].number != "" {
			sentences = append(sentences, labels[c].number+" is "+deck.Name(c)+".")
		}
	}
	return sentences
}

func (m *heatMap) alt() string {
	v, deck := m.view, m.view.Deck
	var odds [clue.MaxCards]float64
	for c := range deck.Cards().All() {
		odds[c] = m.table.Odds[c][clue.Envelope]
	}
	sentences := []string{"Heat map of where each card may be. In the envelope:"}
	for i := range deck.Groups() {
		sentences = append(sentences, verdict(deck, i, &odds))
	}
	if m.table.Sampled {
		sentences = append(sentences, m.marginNote())
	}
	for seat, l := range m.seats {
		if l.number != "" {
			sentences = append(sentences, l.number+" is "+v.Players[seat].Name+".")
		}
	}
	for h := range (v.Holders() &^ clue.Envelope.Set()).All() {
		if held := m.table.Held(h); held != 0 {
			sentences = append(sentences, holds(&v.Setup, h)+render.List(deck.Names(held), "and")+".")
		}
	}
	return describe(append(sentences, numbered(deck, m.cards, deck.Cards())...))
}

func holds(s *clue.Setup, h clue.Holder) string {
	switch h {
	case clue.FaceUp:
		return "Face up: "
	case clue.FaceDown:
		return "Face down: "
	}
	return s.HolderName(h) + " holds "
}

func (ch *chart) alt() string {
	last := ch.last()
	when := "At the start:"
	if last.After != 0 {
		when = "After entry " + last.After.String() + ":"
	}
	sentences := []string{"Chart of each card's chance of being in the envelope, turn by turn. " + when}
	var named clue.CardSet
	for i := range ch.deck.Groups() {
		sentences = append(sentences, verdict(ch.deck, i, &last.Envelope))
		for _, c := range ch.named(i) {
			named |= c.Set()
		}
	}
	for c := range named.All() {
		if p := ch.history[0].Envelope[c]; len(ch.history) > 1 && last.Envelope[c] >= 0.5 && p < last.Envelope[c] {
			sentences = append(sentences, ch.deck.Name(c)+" started at "+render.Percent(p)+".")
		}
	}
	return describe(append(sentences, numbered(ch.deck, ch.cards, named)...))
}
