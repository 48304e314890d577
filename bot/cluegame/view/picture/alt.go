package picture

import (
	"cmp"
	"slices"
	"strings"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/view/render"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/solver"
)

const (
	// maxAlt is about four lines of a console. Discord would take 1,024.
	maxAlt = 320
	// altCut ends a description that had no room for all of its sentences.
	altCut i18n.Sentence = "Some details are left out."
)

// describe joins whole sentences, the most important first, as far as they fit.
func describe(p *i18n.Printer, sentences []string) string {
	alt, cut := strings.Join(sentences, " "), " "+p.Say(altCut)
	if chat.Length(alt) <= maxAlt {
		return alt
	}
	alt = sentences[0]
	for _, sentence := range sentences[1:] {
		if chat.Length(alt)+1+chat.Length(sentence)+chat.Length(cut) <= maxAlt {
			alt += " " + sentence
		}
	}
	return alt + cut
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
func verdict(p *i18n.Printer, deck *clue.Deck, category int, odds *[clue.MaxCards]float64) string {
	best := leaders(likeliest(deck.Groups()[category], odds), odds)
	title, name, chance := p.Category(deck.Categories()[category].Name), deck.Name(best[0]), odds[best[0]]
	switch {
	case chance >= 1:
		return p.Say("{category}: {card}, certain.", title, name)
	case len(best) == 1:
		return p.Say("{category}: {card} leads at {chance}.", title, name, p.Percent(chance))
	case len(best) == 2:
		return p.Say("{category}: {card} and {other} tie at {chance}.",
			title, name, deck.Name(best[1]), p.Percent(chance))
	}
	return p.Say("{category}: {n} cards tie at {chance}.", title, len(best), p.Percent(chance))
}

// numbered says what the numbers among some cards' labels stand for.
func numbered(p *i18n.Printer, deck *clue.Deck, labels []label, cards clue.CardSet) (sentences []string) {
	for c := range cards.All() {
		if labels[c].number != "" {
			sentences = append(sentences, p.Say("{number} is {name}.", labels[c].number, deck.Name(c)))
		}
	}
	return sentences
}

func (m *heatMap) alt() string {
	v, deck := m.View, m.View.Deck
	sentences := []string{m.Say("A table of where each card may be.")}
	if m.Detail != NoOdds {
		sentences = append(sentences, envelopeVerdicts(m.Printer, deck, m.Table)...)
	} else if held := m.Table.Held(clue.Envelope); held != 0 {
		sentences = append(sentences, m.Say("In the envelope:"), m.And(render.ShortNames(deck, held))+".")
	}
	for seat, l := range m.seats {
		if l.number != "" {
			sentences = append(sentences, m.Say("{number} is {name}.", l.number, v.Players[seat].Name))
		}
	}
	for h := range (v.Holders() &^ clue.Envelope.Set()).All() {
		if held := m.Table.Held(h); held != 0 {
			sentences = append(sentences, m.holds(h, m.And(render.ShortNames(deck, held))))
		}
	}
	return describe(m.Printer, append(sentences, numbered(m.Printer, deck, m.cards, deck.Cards())...))
}

func envelopeOdds(t *solver.Table) (odds [clue.MaxCards]float64) {
	for c := range odds {
		odds[c] = t.Odds[c][clue.Envelope]
	}
	return odds
}

func envelopeVerdicts(p *i18n.Printer, deck *clue.Deck, t *solver.Table) []string {
	sentences := []string{p.Say("In the envelope:")}
	for i := range deck.Groups() {
		sentences = append(sentences, verdict(p, deck, i, new(envelopeOdds(t))))
	}
	if t.Sampled {
		sentences = append(sentences,
			p.Say("Estimated from sampled deals, {margin}.", render.Words{Printer: p}.Points(t.Margin)))
	}
	return sentences
}

func (m *heatMap) holds(h clue.Holder, cards string) string {
	switch h {
	case clue.FaceUp:
		return m.Say("Face up: {cards}.", cards)
	case clue.FaceDown:
		return m.Say("Face down: {cards}.", cards)
	case m.View.Viewer:
		return m.Say("Your hand: {cards}.", cards)
	}
	return m.Say("{who} holds {cards}.", m.View.Players[h].Name, cards)
}

func (ch *chart) alt() string {
	last := ch.last()
	when := ch.Say("At the start:")
	if last.After != 0 {
		when = ch.Say("After entry {entry}:", last.After)
	}
	sentences := []string{ch.Say("Chart of each card's chance of being in the envelope, turn by turn.") + " " + when}
	var named clue.CardSet
	for i := range ch.deck.Groups() {
		sentences = append(sentences, verdict(ch.Printer, ch.deck, i, &last.Envelope))
		for _, c := range ch.named(i) {
			named |= c.Set()
		}
	}
	for c := range named.All() {
		if p := ch.history[0].Envelope[c]; len(ch.history) > 1 && last.Envelope[c] >= 0.5 && p < last.Envelope[c] {
			sentences = append(sentences, ch.Say("{card} started at {chance}.", ch.deck.Name(c), ch.Percent(p)))
		}
	}
	return describe(ch.Printer, append(sentences, numbered(ch.Printer, ch.deck, ch.cards, named)...))
}
